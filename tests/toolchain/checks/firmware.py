"""On a Cortex-M, sloop gives the host's results, keeps to its budget, and links nothing that it does not need."""

import re
import sys

from harness import ROOT, Failure, Skip, expect, expect_equal, need, run

sys.path.append(str(ROOT / "tools"))
from firmware import GAME, HOOKED, PLAIN, SNAPSHOT, Chip, Failed, missing_programs, numbers_in, result_on_host  # noqa: E402

MOST_FLASH = 2048
MOST_RAM = 1.1  # times that of plain arrays
MOST_INSTRUCTIONS = 1.25

UNWANTED = r"malloc|sbrk|operator new|printf|puts|fwrite|_impure_ptr|atexit|__cxa_|_Unwind|abort"
FAULT_TEXT = b"the handle is null"


def symbols_in(image):
    """The letter of each symbol's section, by name."""
    lines = run("arm-none-eabi-nm", "--demangle", image).stdout
    return {name: section.lower() for section, name in re.findall(r"^\w* +(\w) (.+)$", lines, re.M)}


def flash_of(image):
    run("arm-none-eabi-objcopy", "-O", "binary", image, "flash.bin")
    with open("flash.bin", "rb") as file:
        return file.read()


def expect_lean(image):
    symbols = symbols_in(image)
    expect_equal([name for name in symbols if re.search(UNWANTED, name)], [])
    expect_equal(symbols.get("(anonymous namespace)::world"), "b")
    expect(FAULT_TEXT not in flash_of(image), "the faults' descriptions are in flash")


def game_keeps_its_budget(chip):
    game, plain = chip.cost(GAME), chip.cost(PLAIN)
    expect_equal([game.result, plain.result], [result_on_host(GAME, ".")] * 2)
    expect(0 < game.flash <= MOST_FLASH, f"{game} takes too much flash")
    expect(0 < game.ram <= MOST_RAM * plain.ram, f"{game} takes too much RAM beside {plain}")
    expect(0 < game.instructions <= MOST_INSTRUCTIONS * plain.instructions, f"{game} is too slow beside {plain}")
    expect_lean(chip.image(GAME))
    expect(b"position" not in flash_of(chip.image(GAME)), "a kind's name is in flash")
    expect(b"position" in flash_of(chip.image(HOOKED)), "the check missed the names that a hook is given")


def matches_the_host(chip, program):
    expect_equal(numbers_in(chip.run(program).stdout)["result"], result_on_host(program, "."))


def snapshot_returns(chip):
    matches_the_host(chip, SNAPSHOT)
    expect_lean(chip.image(SNAPSHOT))
    flash = flash_of(chip.image(SNAPSHOT))
    expect(b"aboard" in flash and b"sprite" not in flash, "flash should name the kinds that are saved, and no other")


def faults(chip):
    for program, before in ("stale", "reused 00000001\n"), ("unaligned", ""):
        result = chip.run(f"tests/firmware/{program}", check=False)
        expect_equal((result.returncode, result.stdout), (1, before + "hard fault\n"))


def need_toolchain():
    for program in "meson", "ninja", "g++", "arm-none-eabi-g++":
        need(program)
    if "/" not in run("arm-none-eabi-g++", "-print-file-name=libstdc++_nano.a").stdout:
        raise Skip("libstdc++-arm-none-eabi-newlib is not installed")


def on_chip(name, check, *arguments):
    need_toolchain()
    for program in missing_programs(name):
        need(program)
    try:
        check(Chip(name, "."), *arguments)
    except Failed as reason:
        raise Failure(reason) from None


def cases():
    yield "game/cortex-m4", on_chip, "cortex-m4", game_keeps_its_budget
    yield "game/cortex-m0", on_chip, "cortex-m0", game_keeps_its_budget
    yield "model", on_chip, "cortex-m0", matches_the_host, "tests/firmware/model"
    yield "statics", on_chip, "cortex-m0", matches_the_host, "tests/firmware/statics"
    yield "snapshot", on_chip, "cortex-m0", snapshot_returns
    yield "faults", on_chip, "cortex-m0", faults
