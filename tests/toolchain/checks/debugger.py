"""tools/sloop_gdb.py, in real GDB, shows handles, masks and worlds."""

import re

from harness import COMPILERS, PROGRAMS, ROOT, Skip, cxx, expect_equal, need, run

PEARL = "{position = {x = 10, y = 5}, crew = 28, treasure = 500, cargo = [1, 3, 4], rations = 56, flag = {colour = 7}}"
BOAT = ("{crew = 2, aboard = {index = 64, generation = 1}, rations = <not cached>, recount, asleep, sunk, "
        "prey = {index = 64, generation = 1}, id = 9, adrift}")
WORLD = ("sloop::World with 2 of 300 entities = "
         f"{{day = 57, [index 0, generation 3] = {BOAT}, [index 64, generation 1] = {PEARL}}}")

ANSWERS = {
    "output pearl": "{index = 64, generation = 1}",
    "output nobody": "null",
    "output waves": "{{index = 0, generation = 1}, {index = 1, generation = 1}}",
    "output mask": "{position, rations, sunk}",
    "output no_kinds": "{}",
    "output fixed": WORLD,
    "output dynamic": WORLD,
    "output reference": WORLD,
    "output sea": "sloop::World with 2 of 2 entities = {[index 0, generation 1] = {stormy}, [index 1, generation 1] = {}}",
    "with print pretty -- info entity dynamic pearl": PEARL,
    "info entity fixed pearl": PEARL,
    "info entity reference pearl": PEARL,
    "info entity fixed wreck": "not alive",
    "info entity fixed nobody": "not alive",
}


def shows_everything(compiler):
    gdb = [need("gdb"), "-batch", "-nx", "-iex", "set debuginfod enabled off"]
    if run(*gdb, "-ex", "python pass", check=False).returncode != 0:
        raise Skip("this GDB has no Python")
    cxx(compiler, "-g", "-fno-exceptions", "-fno-rtti", PROGRAMS / "debugged.cpp")
    commands = [f"source {ROOT / 'tools/sloop_gdb.py'}", "break halt", "run", "up"]
    for question in ANSWERS:
        commands += [r"echo \n@@", question]
    result = run(*gdb, *(word for command in commands for word in ("-ex", command)), "./a.out")
    expect_equal(re.findall(r".*(?:Python|Error).*", result.stderr), [])
    answers = [re.sub(r"^\(.*&\) @\w+: ", "", answer.strip()) for answer in result.stdout.split("@@")[1:]]
    expect_equal("\n".join(answers), "\n".join(ANSWERS.values()))


def cases():
    for family, compiler in COMPILERS.items():
        yield family, shows_everything, compiler
