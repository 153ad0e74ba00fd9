"""A snapshot is the same bytes on every platform, and docs/formats.md is enough to read one."""

import math
import os
from pathlib import Path

from harness import PROGRAMS, ROOT, Skip, cxx, expect, expect_equal, run, write
from snapshot_reader import read_snapshot
from targets import TARGETS

KEPT = {number: ROOT / f"tests/saving/format{number}.sloop" for number in (1, 2)}
KEPT_CHECKSUM = 0xa0d399a3ca3ab5aa

BUILDS = {
    "gcc": ("sse2", "g++", "-O0"),
    "clang": ("sse2", "clang++", "-O0"),
    "small-code": ("sse2", "g++", "-Os"),
    "short-enums": ("sse2", "clang++", "-O0", "-fshort-enums", "-funsigned-char"),
    "aarch64": ("neon", "g++", "-O0"),
    "powerpc": ("big-endian-32", "g++", "-O1"),
}


def in_folder(name, action, *arguments):
    os.makedirs(name, exist_ok=True)
    os.chdir(name)
    try:
        return action(*arguments)
    finally:
        os.chdir("..")


def same_everywhere():
    """Each line of output has a checksum, some values and the next handle."""
    lines, targets, missing = {}, {}, []
    for name, (target, compiler, *flags) in BUILDS.items():
        try:
            in_folder(name, TARGETS[target].build, compiler, PROGRAMS / "snapshot.cpp", "-fno-exceptions", *flags)
            lines[name] = in_folder(name, TARGETS[target].output, f"../{name}.sloop")
            targets[name] = TARGETS[target]
        except Skip as reason:
            missing.append(f"{name}: {reason}")

    files = [Path(f"{name}.sloop").resolve() for name in targets]
    for (name, target), file in zip(targets.items(), files):
        expect(file.read_bytes() == files[0].read_bytes(), f"{name} wrote other bytes than {files[0].stem}")
        kept, *loaded = in_folder(name, target.output, KEPT[1], *files).splitlines(keepends=True)
        expect_equal(loaded, ["ok" + line for line in lines.values()])
        expect(kept.startswith(f"ok {KEPT_CHECKSUM:016x} -2000000000 4000000000 200 1 63 "), f"{name} read {kept}")
    expect(len(set(lines.values())) <= 1, f"the builds disagree: {lines}")
    if missing:
        raise Skip("; ".join(missing))


def specification_is_enough(number):
    snapshot = read_snapshot(KEPT[number].read_bytes() + b"\xff" * 9)
    kinds = snapshot["kinds"]
    expect_equal(snapshot["capacity"], 300)
    expect_equal(snapshot["entities"], dict.fromkeys([*range(64), 128, 192, 256, 257, 258], 1) | {64: 201})
    expect_equal(kinds["position"][63], {"x": 63, "y": -0.5})
    expect_equal(kinds["ship"][192], {
        "name": "Perle noire \u2693".encode(), "flag": [b"F", b"R", b"\0", b"\0"],
        **({"rig": 200, "mark": 0xe9} if number == 1 else {"rig": "galleon", "mark": "accented"}),
        "gold": -2000000000, "crew": 4000000000, "target": (128, 1),
        "guns": [{"heat": -300, "loaded": True}, {"heat": 7, "loaded": False}]})
    expect_equal(repr(kinds["extremes"][257]), repr({
        "tiny": -128, "octet": 255, "lowest": -2**63, "highest": 2**64 - 1,
        "floats": [-0.0, math.inf, -math.inf, 2.0**-149, math.nan], "doubles": [0.1, math.nan]}))
    expect_equal(kinds["chart"][258]["parts"][0]["parts"], [{"parts": [], "nothing": {}, "depth": 2}])
    expect_equal(kinds["cargo"], {192: [3, -1, 100000]})
    expect_equal(kinds["aboard"], [(258, 192), (256, 258), (257, 192)])
    expect_equal([list(kinds[tag]) for tag in ("sunk", "asleep", "moved")], [[128], [256, 257, 258], [64, 192]])
    expect_equal(kinds["clock"], {"day": 1718, "hour": 6.25})


def ordinary_types_are_specified():
    cxx("g++", write("ordinary.cpp", f"""#include <cstdio>
        #include <sloop/snapshot.hpp>
        #include "{ROOT / "tests/saving/ordinary.hpp"}"
        int main() {{
            ordinary::World world;
            world.spawn<ordinary::Kind::goods>(ordinary::sample(world.spawn(), {{}}));
            std::FILE* const file = std::fopen("ordinary.sloop", "wb");
            const auto sink = [&](auto part) {{ return std::fwrite(part.data(), part.size(), 1, file) == 1; }};
            return !sloop::save(world, sink);
        }}
        """))
    run("./a.out")
    anne, null = (0, 1), (0, 0)
    expect_equal(read_snapshot(Path("ordinary.sloop").read_bytes())["kinds"]["goods"], {1: {
        "debt": {"first": anne, "second": 0.5}, "entry": {"0": -3, "1": b"rum", "2": null},
        "order": ("Chase", {"prey": anne, "knots": 9}),
        "names": [{"first": null, "second": b"Mary"}, {"first": anne, "second": b"Anne"}],
        "rigs": ["brig", "junk", "junk"], "hatches": [False, True, True], "fuse": {"milliseconds": 250},
        "escorts": [null, anne], "ship": {"planks": 30, "rig": "junk", "sails": 6}}})


def cases():
    yield "same-everywhere", same_everywhere
    for number in KEPT:
        yield f"specification-is-enough/{number}", specification_is_enough, number
    yield "specification-is-enough/ordinary-types", ordinary_types_are_specified
