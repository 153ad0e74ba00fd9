"""OpenMP's threads take the caller's floating-point mode in optimised code, on x86-64 and on AArch64."""

from harness import PROGRAMS, expect_equal
from targets import TARGETS


def workers_follow_the_caller(target):
    target.build("g++", PROGRAMS / "float_modes.cpp", "-O2", "-fopenmp")
    expect_equal(target.output(), "0 faults\n")


def cases():
    for name in "sse2", "neon":
        yield TARGETS[name].architecture, workers_follow_the_caller, TARGETS[name]
