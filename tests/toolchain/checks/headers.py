"""The public headers stand alone, stay light, and survive the macros of other platforms."""

import re
from pathlib import Path

from harness import COMPILERS, PROGRAMS, ROOT, Skip, cxx, expect, library_flags, public_headers, read, write

HEAVY = {"memory", "ranges", "iterator", "functional", "algorithm", "string", "cassert", "assert.h"}


def stands_alone(header):
    source = f"#include <sloop/{header.name}>\n" * 2
    for compiler in COMPILERS.values():
        cxx(compiler, *library_flags(source), "-fPIC", "-c", write("alone.cpp", source))
        cxx(compiler, "-r", "-nostdlib", "alone.o", "alone.o", "-o", "twice.o")  # as two files that include it


def heavy_headers_in(name, compiler):
    included = cxx(compiler, "-M", write("uses.cpp", f"#include <sloop/{name}>\n")).stdout.split()
    return HEAVY & {Path(path).name for path in included}


def core_is_light():
    heavy = heavy_headers_in("sloop.hpp", "g++")
    expect(not heavy, f"the core includes {sorted(heavy)}")
    expect("memory" in heavy_headers_in("allocate.hpp", "g++"), "the check missed <memory> in allocate.hpp")


def survives_macros(compiler):
    """A macro that breaks a header belongs in enter.hpp and leave.hpp."""
    macros = f'#include "{PROGRAMS / "foreign_macros.hpp"}"\n'
    names = re.findall(r"^#define (\w+)", read(PROGRAMS / "foreign_macros.hpp"), re.M)
    still_defined = "".join(f"#ifndef {name}\n#error {name} is gone\n#endif\n" for name in names)
    usable = []
    for header in public_headers():
        line = f"#include <sloop/{header.name}>\n"
        try:
            # An earlier header would cover for this one. Preprocessing is enough to show that, and is quick.
            cxx(compiler, *library_flags(line), "-M", write("first.cpp", macros + line + still_defined))
            usable.append(line)
        except Skip as reason:
            print(f"without {header.name}: {reason}")
    source = "".join([macros, *usable, still_defined])
    cxx(compiler, *library_flags(source), "-fsyntax-only", write("all.cpp", source))


def globals_are_not_shadowed():
    """The demo, with globals named like the parameters of the constructors and lambdas that it instantiates."""
    source = "#include <sloop/sloop.hpp>\nint state, filter, slot, undo;\n" f'#include "{ROOT / "examples/pirates.cpp"}"\n'
    cxx("g++", "-fsyntax-only", write("globals.cpp", source))
    for header in public_headers():
        text = header.read_text(encoding="utf-8")
        expect(("enter.hpp" in text) == ("leave.hpp" in text), f"{header.name} has one of enter.hpp and leave.hpp")
        expect("enter.hpp" in text or '"detail/' not in text, f"{header.name} lacks enter.hpp")


def cases():
    yield "users-globals", globals_are_not_shadowed
    for header in public_headers():
        yield f"alone/{header.name}", stands_alone, header
    yield "core-is-light", core_is_light
    for family, compiler in COMPILERS.items():
        yield f"foreign-macros/{family}", survives_macros, compiler
