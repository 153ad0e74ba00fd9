"""The same calls give the same handles and visit order on every processor, compiler and optimisation level.

Recorded games depend on the slots that worlds of up to 1,024 choose, so SMALL and MEDIUM must never change. After a
deliberate change to larger worlds, pin the new LARGE once all the builds agree on it.
"""

from harness import COMPILERS, PROGRAMS, expect_equal
from targets import TARGETS

SMALL = "1b0b02198afbf2c8"
MEDIUM = "64a8ec414516d76d"
LARGE = "413cea968a2c2c60"
PINNED = "".join(f"{size} fixed {hashed}\n{size} dynamic {hashed}\n"
                 for size, hashed in {"small": SMALL, "medium": MEDIUM, "large": LARGE}.items())

BUILDS = [("sse2", family, level) for family in COMPILERS for level in ("-O0", "-O2", "-Os")] + [
    ("avx2", "gcc", "-O2"),
    ("neon", "gcc", "-O2"),
    ("big-endian-32", "gcc", "-O2"),
    ("big-endian-32", "gcc", "-Os"),
]


def matches_pinned(target, compiler, level):
    target.need_cpu()
    target.build(compiler, PROGRAMS / "determinism.cpp", level, "-fno-exceptions")
    expect_equal(target.output(), PINNED)


def cases():
    for name, family, level in BUILDS:
        yield f"{name}/{family}{level}", matches_pinned, TARGETS[name], COMPILERS[family], level
