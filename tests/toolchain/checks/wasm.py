"""With SLOOP_PANIC_TRAP, a WebAssembly module imports nothing.

It is linked with no library, so whatever it would need of one becomes an import. The standard headers are those of the
Arm toolchain, which suit any 32-bit target.
"""

import re
from pathlib import Path

from harness import PROGRAMS, Skip, cxx, expect, expect_equal, need, run

IMPORT_SECTION = 2


def sections_of(module):
    """The contents of each section, by its number."""
    sections, at = {}, 8
    while at < len(module):
        number, size, shift = module[at], 0, 0
        while True:
            at += 1
            size |= (module[at] & 0x7f) << shift
            shift += 7
            if module[at] < 0x80:
                break
        sections[number] = module[at + 1:at + 1 + size]
        at += 1 + size
    return sections


def imports_with(*flags):
    search = run(need("arm-none-eabi-g++"), "-xc++", "-E", "-Wp,-v", "-").stderr
    headers = [f"-isystem{folder}" for folder in re.findall(r"^ (/.*arm-none-eabi/include.*)$", search, re.M)]
    if not any("c++" in folder for folder in headers):
        raise Skip("libstdc++-arm-none-eabi-newlib is not installed")
    cxx("clang++", "--target=wasm32-wasi", "-nostdlibinc", *headers, "-D__IEEE_LITTLE_ENDIAN", "-mbulk-memory",
        "-fno-exceptions", "-fno-rtti", *flags, "-c", PROGRAMS / "module.cpp")
    run(need("wasm-ld"), "--no-entry", "--export=plunder", "--allow-undefined", "module.o", "-o", "module.wasm")
    return sections_of(Path("module.wasm").read_bytes()).get(IMPORT_SECTION, b"")


def has_no_imports():
    expect(b"abort" in imports_with("-O0"), "the check missed what the usual panic imports")
    for level in "-O0", "-O2":
        expect_equal(imports_with(level, "-DSLOOP_PANIC_TRAP"), b"")


def cases():
    yield "has-no-imports", has_no_imports
