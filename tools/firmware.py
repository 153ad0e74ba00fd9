#!/usr/bin/env python3
"""Cross-builds examples/firmware, runs it under QEMU, and prints what it costs beside its twin on plain arrays.

    firmware.py BUILD_FOLDER
"""

import ast
import configparser
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHIPS = ["cortex-m4", "cortex-m0"]
GAME, HOOKED, PLAIN, EMPTY = (f"examples/firmware/{name}" for name in ("game", "hooked", "plain", "empty"))
SNAPSHOT = "tests/firmware/snapshot"


class Failed(Exception):
    pass


def call(*command, check=True):
    command = [str(word) for word in command]
    # Meson would add the host's flags to the chip's.
    environment = {name: value for name, value in os.environ.items() if not name.endswith("FLAGS")}
    result = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            text=True, timeout=240, env=environment)
    if check and result.returncode != 0:
        raise Failed(f"{shlex.join(command)} exited with {result.returncode}\n{result.stdout}")
    return result


def missing_programs():
    return [name for name in ("arm-none-eabi-g++", "qemu-system-arm") if not shutil.which(name)]


def numbers_in(output):
    """What `board::print` wrote, by label."""
    return {label: int(digits, 16) for label, digits in re.findall(r"^(\S+) ([0-9a-f]{8})$", output, re.M)}


def result_on_host(program, folder):
    built = Path(folder).resolve() / "on-host"
    call("g++", "-std=c++20", f"-I{ROOT / 'include'}", ROOT / f"{program}.cpp",
         ROOT / "examples/firmware/board/host.cpp", "-o", built)
    return numbers_in(call(built).stdout)["result"]


@dataclass
class Cost:
    flash: int
    ram: int  # static data and the deepest stack
    instructions: int
    result: int


class Chip:
    """A build folder for one cross file. A program is named by the path of its source, without the suffix."""

    def __init__(self, name, parent):
        cross_file = ROOT / f"tools/cross/{name}.ini"
        settings = configparser.ConfigParser()
        settings.read(cross_file)
        self.emulator = ast.literal_eval(settings["binaries"]["exe_wrapper"])
        self.hertz = int(settings["properties"]["clock_hertz"])
        self.folder = Path(parent) / name
        if not (self.folder / "build.ninja").exists():
            call("meson", "setup", self.folder, ROOT, "--cross-file", cross_file, "-Ddebug=false", "-Dwerror=true")

    def image(self, program):
        call("ninja", "-C", self.folder, f"{program}.elf")
        return self.folder / f"{program}.elf"

    def run(self, program, check=True):
        return call(*self.emulator, self.image(program), check=check)

    def measure(self, program):
        text, data, bss = map(int, call("arm-none-eabi-size", self.image(program)).stdout.splitlines()[1].split()[:3])
        printed = numbers_in(self.run(program).stdout)
        instructions = printed["ticks"] * 10**9 // self.hertz
        return Cost(text + data, data + bss + printed["stack"], instructions, printed["result"])

    def cost(self, program):
        """Less that of an empty program."""
        whole, empty = self.measure(program), self.measure(EMPTY)
        return Cost(whole.flash - empty.flash, whole.ram - empty.ram, whole.instructions - empty.instructions,
                    whole.result)


def print_table(heading, rows):
    print("", *(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows]), sep="\n")


def main(folder):
    Path(folder).mkdir(parents=True, exist_ok=True)
    expected = result_on_host(GAME, folder)
    print(f"The game's checksum on this machine is {expected:08x}.")
    games, saves, results = [], [], set()
    stack_labels = ["checksum", "save", "load-span", "load-source"]
    for name in CHIPS:
        chip = Chip(name, folder)
        plain = chip.cost(PLAIN)
        for title, program in ("plain arrays", PLAIN), ("sloop", GAME), ("sloop, panic hook", HOOKED):
            cost = chip.cost(program)
            games.append([name, title, f"{cost.flash:,} B", f"{cost.ram:,} B ({cost.ram / plain.ram:.2f}×)",
                          f"{cost.instructions / 1e6:.2f} M ({cost.instructions / plain.instructions:.2f}×)",
                          f"{cost.result:08x}"])
            results.add(cost.result)
        printed = numbers_in(chip.run(SNAPSHOT).stdout)
        saves.append([name, *(f"{printed[label]:,} B" for label in stack_labels), f"{chip.cost(SNAPSHOT).flash:,} B"])
    print_table(["chip", "game on", "flash", "RAM", "instructions", "checksum"], games)
    print_table(["stack on", "checksum", "save to a sink", "load from a span", "load from a source", "program's flash"],
                saves)
    return 0 if results == {expected} else "The checksums differ."


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
    except Failed as reason:
        sys.exit(str(reason))
