"""At plain -O2, the `position += velocity` pass is vectorised, Changed tag or not, and has lost its epoch check."""

import platform
import re
import subprocess
import tempfile

from harness import COMPILERS, PROGRAMS, Skip, cxx, expect

SCALAR = {"gcc": ["-fno-tree-vectorize"], "clang": ["-fno-vectorize", "-fno-slp-vectorize"]}


def adding_blocks(compiler, *flags, program="simple_loop.cpp"):
    """The basic blocks that add floats. Each runs from its label, if it has one, to its jump."""
    if platform.machine() != "x86_64":
        raise Skip("it reads x86-64 assembly")
    assembly = cxx(compiler, "-O2", *flags, "-S", "-o", "-", PROGRAMS / program).stdout
    marked = re.sub(r"^(\.L\w+:)", r"@@\1", re.sub(r"\s*#.*", "", assembly), flags=re.M)
    blocks = re.sub(r"^(\tj\w+\t.*)", r"\1@@", marked, flags=re.M).split("@@")
    blocks = [block.strip() for block in blocks if re.search(r"\tadd[ps]s\t", block)]
    expect(blocks, f"no float is added in\n{assembly}")
    return blocks


def vectorised(blocks):
    """A packed add whose result is stored 16 bytes at a time: one Vec2 in half a register does not count."""
    return any("\taddps\t" in block and re.search(r"\tmov[au]ps\t%xmm\d+, .*\(", block) for block in blocks)


def checks_epoch(compiler, *flags):
    """Whether any instruction is left that reads the epoch."""
    if platform.machine() != "x86_64":
        raise Skip("it is tuned for x86-64")
    with tempfile.NamedTemporaryFile(suffix=".o") as compiled:
        cxx(compiler, "-O2", "-gdwarf-4", "-g1", *flags, "-c", "-o", compiled.name, PROGRAMS / "simple_loop.cpp")
        listing = subprocess.run(["objdump", "-dl", "--inlines", compiled.name], capture_output=True, check=True)
    return re.search(rb"5epochEv|\bepoch\(\)", listing.stdout) is not None


def is_vectorised(family, capacity):
    blocks = adding_blocks(COMPILERS[family], f"-DCAPACITY={capacity}")
    expect(vectorised(blocks), "not vectorised:\n" + "\n\n".join(blocks))


def has_no_epoch_check(family, capacity):
    expect(not checks_epoch(COMPILERS[family], f"-DCAPACITY={capacity}"), "the pass still heeds the epoch")


def tags_in_vectors(family, capacity):
    """The very block that adds packed floats also gathers the tag's bits, several at once."""
    blocks = adding_blocks(COMPILERS[family], f"-DCAPACITY={capacity}", program="changed_loop.cpp")
    tagging = [block for block in blocks if re.search(r"\t(por|orps)\t", block)]
    expect(vectorised(tagging), "not vectorised together with its tag:\n" + "\n\n".join(blocks))


def checks_can_fail(family):
    expect(not vectorised(adding_blocks(COMPILERS[family], *SCALAR[family])), "a scalar loop passed as vectorised")
    expect(checks_epoch(COMPILERS[family], "-DOPAQUE_CALL"), "an epoch check went unseen")


def cases():
    for family in COMPILERS:
        yield f"vectorised/fixed/{family}", is_vectorised, family, 10000
        yield f"changed-tag/fixed/{family}", tags_in_vectors, family, 10000
        yield f"no-epoch-check/fixed/{family}", has_no_epoch_check, family, 10000
        yield f"no-epoch-check/dynamic/{family}", has_no_epoch_check, family, "sloop::dynamic"
        yield f"control/{family}", checks_can_fail, family
    # At -O2, GCC will not test at run time whether a dynamic world's columns overlap. It adds one Vec2 at a time.
    yield "vectorised/dynamic/clang", is_vectorised, "clang", "sloop::dynamic"
    yield "changed-tag/dynamic/clang", tags_in_vectors, "clang", "sloop::dynamic"
