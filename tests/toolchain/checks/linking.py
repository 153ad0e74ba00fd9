"""Where a world ends up in a linked program."""

import re
import sys

from harness import COMPILERS, PROGRAMS, Skip, cxx, expect, expect_equal, need, run

REPORT = "crew 30, sunk 1, chests 1, gold 250, seen in the pass 1\n"


def need_elf():
    if sys.platform != "linux":
        raise Skip("it needs an ELF linker")


def shares_a_world_with_a_library(compiler):
    need_elf()
    hidden = ["-fvisibility=hidden", "-fvisibility-inlines-hidden"]
    cxx(compiler, *hidden, "-fPIC", "-shared", PROGRAMS / "plugin.cpp", "-o", "libplugin.so")
    cxx(compiler, *hidden, PROGRAMS / "plugin_host.cpp", "./libplugin.so")
    expect_equal(run("./a.out").stdout, REPORT)


def mixes_with_a_sanitized_program(compiler):
    """The library is not instrumented, so it does not lift the poison from the cells that it fills."""
    need_elf()
    cxx(compiler, "-fPIC", "-shared", "-Wl,-Bsymbolic", PROGRAMS / "plugin.cpp", "-o", "libplugin.so")
    host = ["-fsanitize=address", PROGRAMS / "plugin_host.cpp", "./libplugin.so"]
    cxx(compiler, *host)
    expect("use-after-poison" in run("./a.out", check=False).stderr, "the program needs no switch, and so tests none")
    cxx(compiler, "-DSLOOP_NO_POISON", *host)
    expect_equal(run("./a.out").stdout, REPORT)


def lands_in_bss(compiler):
    need_elf()
    cxx(compiler, "-c", PROGRAMS / "static_worlds.cpp")
    table = run(need("objdump"), "--syms", "static_worlds.o").stdout
    sections = {name: section for section, name in re.findall(r" O (\S+)\s+\w+ ([a-z]\w*)$", table, re.M)}
    expect_equal(sections, {"small_world": ".bss", "large_world": ".bss", "not_all_zero": ".data"})
    expect(".init_array" not in run("objdump", "-h", "static_worlds.o").stdout, "code runs at start-up")


def compiles_whole_world_calls_once(compiler):
    """A file that sees `extern template` leaves those calls to the linker, even when it is optimised."""
    need_elf()
    for capacity in "300", "sloop::dynamic":
        flags = [f"-DCAPACITY={capacity}", "-O2", "-c", PROGRAMS / "compiled_once.cpp", "-o"]
        cxx(compiler, *flags, "game.o")
        cxx(compiler, "-DINSTANTIATE", *flags, "world.o")
        missing = run(need("nm"), "--demangle", "--undefined-only", "game.o").stdout
        expect_equal(sorted(re.findall(r">::([a-z_]+)\(", missing)), ["add", "clear", "destroy", "remove", "try_add"])
        cxx(compiler, "game.o", "world.o")
        run("./a.out")


def cases():
    for family, compiler in COMPILERS.items():
        yield f"shared-library/{family}", shares_a_world_with_a_library, compiler
        yield f"no-poison/{family}", mixes_with_a_sanitized_program, compiler
        yield f"constinit-in-bss/{family}", lands_in_bss, compiler
        yield f"compiled-once/{family}", compiles_whole_world_calls_once, compiler
