"""The handheld game gives one checksum on every chip, keeps to its budget, and plays as a Game Boy Advance ROM."""

import re
import sys

from checks.firmware import UNWANTED, need_toolchain, on_chip, symbols_in
from harness import ROOT, Failure, Skip, cxx, expect, expect_equal, write

sys.path.append(str(ROOT / "tools"))
from firmware import CHIPS, RISCV, Failed, handheld, handheld_on_host, handheld_twin  # noqa: E402
from handheld import build, play_script  # noqa: E402

# These hold what has been reached, with a little room. docs/embedded.md has the figures.
MOST_FLASH = {"Os": 1.9, "O2": 2.5, "O3": 2.5, "Og": 2.5}  # times that of plain arrays
MOST_INSTRUCTIONS = 1.1  # at -Os
MOST_EXTRA_FLASH = {"checksum": 3000, "saves": 20500, "images": 2000, "parent": 2300, "link": 1050, "history": 2650,
                    "rewind": 19000}


def whole_game_matches_the_host(chip):
    """The linker script holds it to 16 KiB, and the board fails if the stack reaches the static data."""
    expect_equal(chip.measure(handheld("whole")).result, handheld_on_host("."))


def keeps_its_budget(chip):
    costs = {}
    for level, most in MOST_FLASH.items():
        game, plain = chip.cost(handheld(level)), chip.cost(handheld_twin(level))
        expect_equal(game.result, plain.result)
        expect(0 < game.flash <= most * plain.flash, f"at -{level}, {game} takes too much flash beside {plain}")
        costs[level] = game
        if level == "Os":
            expect(0 < game.instructions <= MOST_INSTRUCTIONS * plain.instructions, f"{game} is slow beside {plain}")
    expect(costs["O2"].instructions < costs["Os"].instructions, f"-O2 is no faster than -Os: {costs}")
    for extra, most in MOST_EXTRA_FLASH.items():
        added = chip.sizes(handheld(extra))[0] - chip.sizes(handheld("Os"))[0]
        expect(0 < added <= most, f"{extra} takes {added} bytes of flash, and its budget is {most}")
        expect_equal([name for name in symbols_in(chip.image(handheld(extra))) if re.search(UNWANTED, name)], [])
        if extra != "history":  # which does not fit in the chip's RAM
            expect_equal(chip.cost(handheld(extra)).result, costs["Os"].result)


def expect_header(rom):
    expect_equal(rom[4:0xA0], bytes(156))  # no logo
    expect_equal((rom[0xB2], (sum(rom[0xA0:0xBE]) + 0x19) % 256), (0x96, 0))
    expect(rom.find(b"SRAM_V") % 4 == 0, "the ROM does not name its save memory")


def rom_plays():
    need_toolchain()
    if cxx("g++", "-E", write("probe.cpp", "#include <mgba/flags.h>"), check=False).returncode != 0:
        raise Skip("libmgba-dev is not installed")
    try:
        expect_header(build(".").read_bytes())
        play_script(".")
    except Failed as reason:
        raise Failure(reason) from None


def cases():
    for name in *CHIPS, RISCV:
        yield name, on_chip, name, whole_game_matches_the_host
    yield "budget", on_chip, "cortex-m0", keeps_its_budget
    yield "rom", rom_plays
