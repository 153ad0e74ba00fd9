"""An extra costs nothing until it is used, and then it takes no heap."""

import re
from pathlib import Path

from harness import COMPILERS, INCLUDE, PROGRAMS, ROOT, cxx, expect, expect_equal, need, read, run, write

NAMES = {
    "algorithm.hpp": ["each_pair", "each_sorted", "assign<", "sloop::destroy_all"],
    "budget.hpp": ["budget", "Budget", "BudgetRow"],
    "changed.hpp": ["Changed"],
    "clone.hpp": ["clone(", "try_clone"],
    "commands.hpp": ["Commands", "Flushed"],
    "computed.hpp": ["Computed"],
    "grid.hpp": ["Grid"],
    "hierarchy.hpp": ["Parent", "children(", "children<", "descend", "insert_before"],
    "indexed.hpp": ["Indexed", "find_all"],
    "instances.hpp": ["Instances"],
    "link.hpp": ["Link", "sources<", "Via"],
    "local.hpp": ["Local<"],
    "multi.hpp": ["Multi", "append"],
    "observer.hpp": ["Observer", "KindOf"],
    "one_of.hpp": ["OneOf"],
    "singleton.hpp": ["Singleton"],
    "watch.hpp": ["Watch"],
}
ALL_INCLUDED = "".join(f"#include <sloop/{header}>\n" for header in NAMES)


def names_in(path):
    """Comments count. Messages do not: one may tell the user which option is missing."""
    text = re.sub(r'"[^"\n]*"', "", read(path))
    return [name for names in NAMES.values() for name in names
            if re.search(rf"\b{re.escape(name)}" + (r"\b" if name[-1].isalpha() else ""), text)]


def core_names_none():
    included = cxx("g++", "-MM", write("core.cpp", "#include <sloop/sloop.hpp>\n")).stdout.split()
    core = {Path(word).resolve() for word in included if word.endswith(".hpp")}
    expect(INCLUDE / "sloop/world.hpp" in core, f"world.hpp is not among {included}")
    named = [f"{path.name} names {names_in(path)}" for path in sorted(core) if names_in(path)]
    expect(not named, "\n".join(named))
    for header in NAMES:
        expect(names_in(INCLUDE / "sloop" / header), f"the check finds no name in {header}")


def object_file(compiler, source):
    """It holds the machine code, and the size of the world as a constant."""
    write("demo.cpp", source + "extern const std::size_t world_size = sizeof(World);\n")
    cxx(compiler, "-O2", "-c", "demo.cpp")
    return Path("demo.o").read_bytes()


def demo_is_the_same(compiler):
    demo = read(ROOT / "examples/pirates.cpp")
    alone = object_file(compiler, demo)
    expect(object_file(compiler, ALL_INCLUDED + demo) == alone, "including the extras changes the demo's object file")
    using_one = demo.replace("sloop::Tag<Kind::sunk>", "sloop::Changed<Kind::sunk, Kind::position>")
    expect(object_file(compiler, ALL_INCLUDED + using_one) != alone, "the check missed the use of an extra")


def allocators_called(*flags):
    """Unoptimised, so that no allocation is elided."""
    cxx("clang++", "-fno-exceptions", "-fno-rtti", *flags, "-c", PROGRAMS / "every_extra.cpp", "-o", "extras.o")
    return re.findall(r"operator new.*|\w*alloc\w*|\w*memalign", run(need("nm"), "-uC", "extras.o").stdout)


def no_heap():
    called = allocators_called()
    expect(not called, f"the extras call {called}")
    expect(allocators_called("-DSORT_WITH_A_BUFFER"), "the check missed the buffer of std::stable_sort")


def detail_names_still_work(compiler):
    cxx(compiler, PROGRAMS / "detail_storage.cpp")
    expect_equal(run("./a.out").stdout, "there is one already\nRevenge\n")


def cases():
    yield "core-names-none", core_names_none
    yield "no-heap", no_heap
    for family, compiler in COMPILERS.items():
        yield f"demo-is-the-same/{family}", demo_is_the_same, compiler
        yield f"detail-names-still-work/{family}", detail_names_still_work, compiler
