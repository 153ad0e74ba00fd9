#!/usr/bin/env python3
"""Times the compiler on programs that use sloop.

report.py takes its rows from here. Run alone, this prints the seconds for one version of sloop's headers, or for
several side by side with each as a share of the first.
"""

import argparse
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KINDS = range(200)
REPETITIONS = 3
# A program is not compiled again once it has taken this many seconds in all.
ENOUGH = 8
STRATEGY = ROOT / "bench/strategy"


@dataclass(frozen=True)
class Program:
    """`level` overrides the build's optimisation. One that is `whole` is also run, and compared with its twin."""

    source: str
    level: tuple = ()
    whole: bool = True


def many_kinds():
    """A program with 200 component types. It adds and fetches each, and has a system for every four."""
    lines = ["#include <sloop/sloop.hpp>", *(f"struct C{k} {{ int value; }};" for k in KINDS),
             f"enum Kind {{ {', '.join(f'k{k}' for k in KINDS)} }};",
             f"struct Layout : sloop::Layout<{', '.join(f'sloop::Column<k{k}, C{k}>' for k in KINDS)}> {{}};",
             "using World = sloop::World<Layout, 1024>;", "using Entity = sloop::Entity;"]
    groups = [KINDS[first:first + 4] for first in KINDS[::4]]
    for group in groups:
        a, b = group[:2]
        lines += [f"int run{a}(World& world, Entity e) {{",
                  *(f"world.add<k{k}>(e, C{k}{{{k}}});" for k in group),
                  f"world.view<k{a}, k{b}>().each([](C{a}& a, const C{b}& b) {{ a.value += b.value; }});",
                  f"return {' + '.join(f'world.fetch<k{k}>(e).value' for k in group)};", "}"]
    lines += ["World world;", "int main() {", "const Entity e = world.spawn();", "int sum = 0;",
              *(f"sum += run{group[0]}(world, e);" for group in groups),
              "world.destroy(e);", f"return sum == {sum(KINDS) + sum(group[1] for group in groups)} ? 0 : 1;", "}"]
    return "\n".join(lines) + "\n"


def remove_idle(observed):
    """Removes a tag in a world of 52 kinds. The observer, if there is one, hears only of another kind."""
    pools = ", ".join(f"sloop::Pool<Kind({k}), int, 100>" for k in range(2, 52))
    return f"""#include <sloop/observer.hpp>
        #include <sloop/sloop.hpp>
        enum class Kind {{ id, idle }};
        struct Layout : sloop::Layout<sloop::Column<Kind::id, int>, sloop::Tag<Kind::idle>, {pools}> {{}};
        struct Census {{
            int count;
            void on_add(sloop::KindOf<Kind::id>, auto&, sloop::Entity) {{ ++count; }}
            void on_remove(sloop::KindOf<Kind::id>, auto&, sloop::Entity) {{ --count; }}
        }};
        using World = sloop::World<Layout, 8192{', sloop::Observer<Census>' if observed else ''}>;
        void wake(World& world, sloop::Entity entity) {{ world.remove<Kind::idle>(entity); }}
        """


def programs():
    """Maps `case/contender` to its Program."""
    def strategy(file, level):
        return Program(f'#include "{STRATEGY / file}"\n', (level,), whole=False)

    return {"compile_pirates/sloop": Program((ROOT / "examples/pirates.cpp").read_text()),
            "compile_pirates/entt": Program((ROOT / "bench/pirates_on_entt.cpp").read_text()),
            "compile_passes/sloop": strategy("movement.cpp", "-O0"),
            "compile_saves_O0/sloop": strategy("saves.cpp", "-O0"),
            "compile_saves_O2/sloop": strategy("saves.cpp", "-O2"),
            "compile_spawn_json/sloop": strategy("level.cpp", "-O0"),
            "compile_remove_observed/sloop": Program(remove_idle(True), ("-O0",), whole=False),
            "compile_remove/sloop": Program(remove_idle(False), ("-O0",), whole=False),
            "compile_200_kinds/sloop": Program(many_kinds())}


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(compiler, flags, wanted, repetitions=REPETITIONS):
    """Maps each name that is `wanted` to the compiler's nanoseconds in every repetition."""
    chosen = {name: program for name, program in programs().items() if wanted(name)}
    samples, outputs = defaultdict(list), {}
    with tempfile.TemporaryDirectory() as scratch:
        source, compiled, linked = (Path(scratch) / name for name in ("main.cpp", "main.o", "main"))
        for repetition in range(repetitions):
            for name, program in chosen.items():
                if sum(samples[name]) > ENOUGH * 1e9:
                    continue
                source.write_text(program.source)
                before = processor_seconds()
                if subprocess.run([*compiler, *flags, *program.level, "-c", source, "-o", compiled]).returncode != 0:
                    sys.exit(f"error: {name} does not compile")
                samples[name].append((processor_seconds() - before) * 1e9)
                if repetition == 0 and program.whole:
                    subprocess.run([*compiler, compiled, "-o", linked], check=True)
                    # Sorted, since the order of a pass is each library's own.
                    output = sorted(subprocess.run([linked], capture_output=True, check=True).stdout.splitlines())
                    if outputs.setdefault(name.partition("/")[0], output) != output:
                        sys.exit(f"error: {name} prints something else than its twin")
    return dict(samples)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--include", action="append", type=Path, metavar="FOLDER",
                        help="a folder that holds sloop/, in place of this checkout's include/; it may be repeated")
    parser.add_argument("--filter", default="", help="a regular expression for the programs' names")
    parser.add_argument("--repetitions", type=int, default=REPETITIONS, help="the fastest counts")
    options = parser.parse_args()
    folders = options.include or [ROOT / "include"]
    for folder in folders:
        if not (folder / "sloop/sloop.hpp").is_file():
            parser.error(f"{folder} has no sloop/sloop.hpp")
    if options.repetitions < 1:
        parser.error("it takes one repetition or more")
    try:
        names = [name for name in programs() if name.endswith("/sloop") and re.search(options.filter, name)]
    except re.error as error:
        parser.error(f"the filter is no regular expression: {error}")
    if not names:
        parser.error("no program matches the filter")

    compiler = shlex.split(os.environ.get("CXX", "g++"))
    print(f"{'':26}" + "".join(f"{folder!s:>26}" for folder in folders))
    for name in names:
        runs = [measure(compiler, ["-std=c++20", "-O2", "-DNDEBUG", f"-I{folder}"], name.__eq__, options.repetitions)
                for folder in folders]
        first, *others = (min(run[name]) / 1e9 for run in runs)
        cells = [f"{first:.2f} s", *(f"{seconds:.2f} s, {seconds / first:.2f}×" for seconds in others)]
        print(f"{name.partition('/')[0]:26}" + "".join(f"{cell:>26}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
