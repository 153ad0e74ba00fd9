"""Times the compiler on programs that are written once on sloop and once on EnTT."""

import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KINDS = range(200)
REPETITIONS = 3


def many_kinds(on_sloop, used):
    """A program with 200 component types. It adds and fetches each that is `used`, and has a system for every four."""
    lines = [f"#include <{'sloop/sloop' if on_sloop else 'entt/entity/registry'}.hpp>"]
    lines += [f"struct C{k} {{ int value; }};" for k in KINDS]
    if on_sloop:
        lines += [f"enum Kind {{ {', '.join(f'k{k}' for k in KINDS)} }};",
                  f"struct Layout : sloop::Layout<{', '.join(f'sloop::Column<k{k}, C{k}>' for k in KINDS)}> {{}};",
                  "using World = sloop::World<Layout, 1024>;", "using Entity = sloop::Entity;"]
        spawn, add, fetch, name = "spawn", "add", "fetch", "k"
    else:
        lines += ["using World = entt::registry;", "using Entity = entt::entity;"]
        spawn, add, fetch, name = "create", "emplace", "get", "C"
    groups = [used[first:first + 4] for first in range(0, len(used), 4)]
    for group in groups:
        a, b = group[:2]
        lines += [f"int run{a}(World& world, Entity e) {{",
                  *(f"world.{add}<{name}{k}>(e, C{k}{{{k}}});" for k in group),
                  f"world.view<{name}{a}, {name}{b}>().each([](C{a}& a, const C{b}& b) {{ a.value += b.value; }});",
                  f"return {' + '.join(f'world.{fetch}<{name}{k}>(e).value' for k in group)};", "}"]
    lines += ["World world;", "int main() {", f"const Entity e = world.{spawn}();", "int sum = 0;",
              *(f"sum += run{group[0]}(world, e);" for group in groups),
              "world.destroy(e);", f"return sum == {sum(used) + sum(group[1] for group in groups)} ? 0 : 1;", "}"]
    return "\n".join(lines) + "\n"


def programs():
    """Maps `case/contender` to its source."""
    return {"compile_pirates/sloop": (ROOT / "examples/pirates.cpp").read_text(),
            "compile_pirates/entt": (ROOT / "bench/pirates_on_entt.cpp").read_text(),
            "compile_4_of_200_kinds/sloop": many_kinds(True, KINDS[::50]),
            "compile_4_of_200_kinds/entt": many_kinds(False, KINDS[::50]),
            # It has no twin, which would take minutes of every run.
            "compile_200_kinds/sloop": many_kinds(True, KINDS)}


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(compiler, flags, wanted):
    """Maps each name that is `wanted` to the compiler's nanoseconds in every repetition."""
    sources = {name: text for name, text in programs().items() if wanted(name)}
    if sources:
        print("Timing the compiler", file=sys.stderr)
    samples, outputs = defaultdict(list), {}
    with tempfile.TemporaryDirectory() as scratch:
        source, compiled, program = (Path(scratch) / name for name in ("main.cpp", "main.o", "main"))
        for repetition in range(REPETITIONS):
            for name, text in sources.items():
                source.write_text(text)
                before = processor_seconds()
                subprocess.run([*compiler, *flags, "-c", source, "-o", compiled], check=True)
                samples[name].append((processor_seconds() - before) * 1e9)
                if repetition == 0:
                    subprocess.run([*compiler, compiled, "-o", program], check=True)
                    # Sorted, since the order of a pass is each library's own.
                    output = sorted(subprocess.run([program], capture_output=True, check=True).stdout.splitlines())
                    if outputs.setdefault(name.partition("/")[0], output) != output:
                        sys.exit(f"report.py: {name} prints something else than its twin")
    return dict(samples)
