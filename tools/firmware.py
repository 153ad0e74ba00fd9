#!/usr/bin/env python3
"""Cross-builds two games, runs them under QEMU, and prints what they cost beside their twins on plain arrays.

    firmware.py BUILD_FOLDER [--docs] [TABLE...]

The tables are: levels, extras, chips, small, stack. The first three are of examples/handheld. With none named,
it prints all. --docs also writes them into docs/embedded.md.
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
RISCV = "riscv32"
GAME, HOOKED, PLAIN, EMPTY = (f"examples/firmware/{name}" for name in ("game", "hooked", "plain", "empty"))
SNAPSHOT = "tests/firmware/snapshot"

LEVELS = ["s", "2", "3", "g"]  # of optimisation
HANDHELD_FRAMES = 1800  # in examples/handheld/measure/script.hpp
EXTRAS = {
    "parent": "a `Parent`",
    "link": "a `Link`, in place of a pool of handles",
    "history": "`History<4>`",
    "rewind": "`Rewind`, with half a second at every sixth frame",
    "checksum": "`checksum`",
    "saves": "`save` and `load`",
    "images": "`save_image` and `load_image`",
}


def handheld(variant="Os"):
    """The handheld game: at a level such as O2, with one of EXTRAS, or whole, with its Link and a Rewind."""
    return f"examples/firmware/handheld_{variant}"


def handheld_twin(level="Os"):
    return f"examples/firmware/twin_{level}"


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


def missing_programs(chip="cortex-m0"):
    programs = ["riscv64-unknown-elf-g++", "qemu-system-riscv32"] if chip == RISCV else ["qemu-system-arm"]
    return [name for name in ("arm-none-eabi-g++", *programs) if not shutil.which(name)]


def numbers_in(output):
    """What `board::print` wrote, by label."""
    return {label: int(digits, 16) for label, digits in re.findall(r"^(\S+) ([0-9a-f]{8})$", output, re.M)}


def result_on_host(program, folder, *other_sources):
    built = Path(folder).resolve() / "on-host"
    sources = [ROOT / f"{source}.cpp" for source in (program, *other_sources, "examples/firmware/board/host")]
    call("g++", "-std=c++20", f"-I{ROOT / 'include'}", *sources, "-o", built)
    return numbers_in(call(built).stdout)["result"]


def handheld_on_host(folder):
    return result_on_host("examples/handheld/measure/play", folder, "examples/handheld/game")


def cross_file(name):
    return ROOT / f"tools/cross/{name}.ini"


def configure(name, parent):
    """Gives the build folder for that cross file."""
    folder = Path(parent) / name
    if not (folder / "build.ninja").exists():
        call("meson", "setup", folder, ROOT, "--cross-file", cross_file(name), "-Ddebug=false", "-Dwerror=true")
    return folder


@dataclass
class Cost:
    flash: int
    ram: int  # static data and the deepest stack
    instructions: int
    result: int


class Chip:
    """A build folder for one cross file. A program is named by the path of its source, without the suffix."""

    def __init__(self, name, parent):
        settings = configparser.ConfigParser()
        settings.read(cross_file(name))
        self.emulator = ast.literal_eval(settings["binaries"]["exe_wrapper"])
        self.hertz = int(settings["properties"]["clock_hertz"])
        self.folder = configure(name, parent)

    def image(self, program):
        call("ninja", "-C", self.folder, f"{program}.elf")
        return self.folder / f"{program}.elf"

    def run(self, program, check=True):
        return call(*self.emulator, self.image(program), check=check)

    def sizes(self, program):
        """Its flash and its static RAM."""
        text, data, bss = map(int, call("arm-none-eabi-size", self.image(program)).stdout.splitlines()[1].split()[:3])
        return text + data, data + bss

    def measure(self, program):
        flash, ram = self.sizes(program)
        printed = numbers_in(self.run(program).stdout)
        instructions = printed["ticks"] * 10**9 // self.hertz
        return Cost(flash, ram + printed["stack"], instructions, printed["result"])

    def cost(self, program):
        """Less that of an empty program."""
        whole, empty = self.measure(program), self.measure(EMPTY)
        return Cost(whole.flash - empty.flash, whole.ram - empty.ram, whole.instructions - empty.instructions,
                    whole.result)


def markdown(heading, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [heading, ["---"] * len(heading), *rows])


def rewrite_table(page, table):
    """Replaces the page's table that has the same heading, if it has one."""
    old = re.escape(table.partition("\n")[0]) + r"\n(\|.*\n)*"
    page.write_text(re.sub(old, lambda _: table, page.read_text(encoding="utf-8")), encoding="utf-8")


def agree(expected, *costs):
    if any(cost.result != expected for cost in costs):
        raise Failed(f"The checksums differ: this machine gives {expected:08x}, and the chip {costs}")


def levels_table(folder):
    chip, expected, rows = Chip("cortex-m0", folder), handheld_on_host(folder), []
    for level in LEVELS:
        game, plain = chip.cost(handheld(f"O{level}")), chip.cost(handheld_twin(f"O{level}"))
        agree(expected, game, plain)
        rows.append([f"`-O{level}`", f"{plain.flash:,} B", f"{game.flash:,} B ({game.flash / plain.flash:.2f}×)",
                     f"{plain.instructions // HANDHELD_FRAMES:,}",
                     f"{game.instructions // HANDHELD_FRAMES:,} ({game.instructions / plain.instructions:.2f}×)",
                     f"{plain.ram:,} B", f"{game.ram:,} B"])
    return markdown(["handheld game, Cortex-M0", "flash, arrays", "flash, sloop", "instructions a frame, arrays",
                     "instructions a frame, sloop", "RAM, arrays", "RAM, sloop"], rows)


def extras_table(folder):
    chip, rows = Chip("cortex-m0", folder), []
    game = chip.measure(handheld())
    for name, title in EXTRAS.items():
        flash, ram = chip.sizes(handheld(name))
        if name != "history":  # which does not fit
            cost = chip.measure(handheld(name))
            agree(game.result, cost)
            ram = cost.ram
        rows.append([title, f"{flash - game.flash:+,} B", f"{ram:,} B"])
    return markdown(["added to the handheld game", "flash", "RAM in all"], rows)


def chips_table(folder):
    expected = handheld_on_host(folder)
    rows = [["this machine", "", "", f"{expected:08x}"]]
    for name in *CHIPS, RISCV:
        if missing := missing_programs(name):
            print(f"Skipping the {name}, which needs {' and '.join(missing)}.", file=sys.stderr)
            continue
        whole = Chip(name, folder).measure(handheld("whole"))
        agree(expected, whole)
        rows.append([name, f"{whole.flash:,} B", f"{whole.ram:,} B", f"{whole.result:08x}"])
    return markdown(["the game with a `Link` and a `Rewind`", "flash in all", "RAM in all", "checksum"], rows)


def small_table(folder):
    expected, rows = result_on_host(GAME, folder), []
    for name in CHIPS:
        chip = Chip(name, folder)
        plain = chip.cost(PLAIN)
        for title, program in ("plain arrays", PLAIN), ("sloop", GAME), ("sloop, panic hook", HOOKED):
            cost = chip.cost(program)
            agree(expected, cost)
            rows.append([name, title, f"{cost.flash:,} B", f"{cost.ram:,} B ({cost.ram / plain.ram:.2f}×)",
                         f"{cost.instructions / 1e6:.2f} M ({cost.instructions / plain.instructions:.2f}×)"])
    return markdown(["chip", "five-kind game on", "flash", "RAM", "instructions"], rows)


def stack_table(folder):
    rows = []
    for name in CHIPS:
        printed = numbers_in(Chip(name, folder).run(SNAPSHOT).stdout)
        rows.append([name, *(f"{printed[label]:,} B" for label in ("checksum", "save", "load-span", "load-source"))])
    return markdown(["stack on", "checksum", "save to a sink", "load from a span", "load from a source"], rows)


TABLES = {"levels": levels_table, "extras": extras_table, "chips": chips_table, "small": small_table, "stack": stack_table}


def main(folder=None, *words):
    tables = [word for word in words if word != "--docs"]
    if folder is None or not set(tables) <= set(TABLES):
        sys.exit(__doc__)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in tables or TABLES:
        table = TABLES[name](folder)
        print(table, flush=True)
        if "--docs" in words:
            rewrite_table(ROOT / "docs/embedded.md", table)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Failed as reason:
        sys.exit(str(reason))
