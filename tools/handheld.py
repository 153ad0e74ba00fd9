#!/usr/bin/env python3
"""Builds examples/handheld as a Game Boy Advance ROM, and starts it in mGBA.

    handheld.py BUILD_FOLDER [MGBA_OPTION...]   builds it and starts the emulator
    handheld.py BUILD_FOLDER build              only builds it, and prints its path
    handheld.py BUILD_FOLDER test [PICTURE]     plays it with no window, prints its cycles, and writes a PNG
    handheld.py BUILD_FOLDER test --docs        writes those cycles into docs/handheld.md
"""

import os
import re
import shutil
import sys
from pathlib import Path

from firmware import ROOT, Failed, call, configure, handheld_on_host, markdown, numbers_in, rewrite_table

ROM = "examples/firmware/sky-sloop.gba"
CYCLES_PER_FRAME = 280896
KEYS = "Arrows steer, X fires, Z sends rockets, A rewinds, Enter starts and pauses, Backspace saves, S is a new game."


def build(parent):
    folder = configure("gba", parent)
    call("ninja", "-C", folder, ROM)
    return folder / ROM


def play_script(parent, *picture):
    """What tests/firmware/play_rom.cpp printed. It fails if a frame is late, or the checksum is not this machine's."""
    rom, player = build(parent), Path(parent).resolve() / "play_rom"
    address = re.search(r"^(\w+) \w last_frame$", call("arm-none-eabi-nm", rom.with_suffix(".elf")).stdout, re.M)[1]
    call("g++", "-std=c++20", ROOT / "tests/firmware/play_rom.cpp", "-lmgba", "-o", player)
    printed, expected = numbers_in(call(player, rom, address, *picture).stdout), handheld_on_host(parent)
    if printed["result"] != expected:
        raise Failed(f"The checksums differ: this machine gives {expected:08x}, and the ROM {printed['result']:08x}")
    return printed


def cycles_table(parent, *picture):
    printed = play_script(parent, *picture)
    frames = {"mean-cycles": "playing, on average", "playing": "playing, at worst", "idling": "not firing, at worst",
              "rewinding": "rewinding, at worst", "saving": "saving, at worst"}
    rows = [[f"a frame, {title}", f"{printed[label]:,} cycles ({printed[label] / CYCLES_PER_FRAME:.0%})"]
            for label, title in frames.items()]
    rows += [["the time to rewind 600 frames of play", f"{printed['frames-to-rewind-600']:,} frames"],
             ["the ROM", f"{build(parent).stat().st_size:,} B"], ["the checksum", f"{printed['result']:08x}"]]
    return markdown(["on the Game Boy Advance", "measured"], rows)


def start_emulator(parent, *options):
    # Debian puts it in a folder that root's PATH lacks.
    emulator = shutil.which("mgba") or shutil.which("mgba", path="/usr/games")
    if not emulator:
        raise Failed("mgba is not installed. Debian's package is mgba-sdl.")
    rom = build(parent)
    print(KEYS, flush=True)
    os.execv(emulator, [emulator, *(options or ["-4"]), str(rom)])


def main(parent=None, *words):
    if parent is None or words[:1] in [("-h",), ("--help",)]:
        sys.exit(__doc__)
    if words == ("build",):
        print(build(parent))
    elif words == ("test", "--docs"):
        rewrite_table(ROOT / "docs/handheld.md", cycles_table(parent))
    elif words[:1] == ("test",) and len(words) <= 2:
        print(cycles_table(parent, *words[1:]), end="")
    elif not words or words[0].startswith("-"):
        start_emulator(parent, *words)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Failed as reason:
        sys.exit(str(reason))
