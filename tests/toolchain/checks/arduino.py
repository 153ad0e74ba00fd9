"""The Arduino library keeps to Arduino's "Library specification", and Arduino's own builder compiles its example.

The board is a mock: the host's compiler, and a core that prints to stdout.
"""

import re
import shutil
import sys
import zipfile
from pathlib import Path

from consumers import VERSION
from harness import INCLUDE, ROOT, STRICT, expect, expect_equal, need, read, run, write

# The required fields, and `includes`.
FIELDS = {
    "name": r"(?!Arduino)(?=.*[A-Za-z])[A-Za-z0-9][\w .-]*",
    "version": r"\d+\.\d+\.\d+",
    "author": r".+",
    "maintainer": r".+",
    "sentence": r".+",
    "paragraph": r".+",
    "category": "Display|Communication|Signal Input/Output|Sensors|Device Control|Timing|Data Storage|Data Processing|Other",
    "url": r"\S*",
    "architectures": r"\*|\w+(,\w+)*",
    "includes": r"\w+\.h",
}

CORE = """
#pragma once
#include <cstdio>
inline struct {
    void begin(long) {}
    void println(int number) { std::printf("%d\\n", number); }
} Serial;
inline void delay(int) {}
#define min(a, b) ((a) < (b) ? (a) : (b))
#define abs(x) ((x) > 0 ? (x) : -(x))
"""

PLATFORM = """
name=Host
version=1.0.0
flags=-std={build.std} -fno-exceptions -fno-rtti {includes} "{source_file}"
recipe.preproc.macros=g++ -w -x c++ -E -CC {flags} -o "{preprocessed_file_path}"
recipe.cpp.o.pattern=g++ -c WARNINGS {flags} -o "{object_file}"
recipe.ar.pattern=ar rcs "{archive_file_path}" "{object_file}"
recipe.c.combine.pattern=g++ {object_files} "{build.path}/{archive_file}" -o "{build.path}/sketch.out"
""".replace("WARNINGS", " ".join(STRICT))


def unpack():
    run(sys.executable, ROOT / "tools/arduino.py", "sloop.zip")
    with zipfile.ZipFile("sloop.zip") as archive:
        archive.extractall("libraries")
    return Path("libraries/sloop")


def keeps_to_the_specification():
    library = unpack()
    expect_equal(list(Path("libraries").iterdir()), [library])
    fields = dict(line.split("=", 1) for line in read(library / "library.properties").splitlines())
    expect_equal(fields.keys(), FIELDS.keys())
    expect_equal([name for name, value in fields.items() if not re.fullmatch(FIELDS[name], value)], [])
    expect_equal(fields["version"], VERSION)
    # The IDE compiles every source under src/, and finds the library by the headers at its top.
    packed = {path.relative_to(library / "src") for path in library.glob("src/**/*") if path.is_file()}
    expect_equal(packed, {Path(fields["includes"]), *(path.relative_to(INCLUDE) for path in INCLUDE.rglob("*.h*"))})
    expect_equal([path.relative_to(library).as_posix() for path in library.glob("examples/*/*")],
                 ["examples/Fleet/Fleet.ino"])


def builds_the_example():
    library, board = unpack(), "hardware/mock/host"
    write(f"{board}/platform.txt", PLATFORM)
    write(f"{board}/boards.txt", "".join(f"{name}.name={name}\n{name}.build.core=core\n{name}.build.board=HOST\n"
                                         f"{name}.build.std={standard}\n"
                                         for name, standard in [("new", "gnu++20"), ("old", "gnu++17")]))
    write(f"{board}/cores/core/Arduino.h", CORE)
    write(f"{board}/cores/core/main.cpp", "void setup();\nvoid loop();\nint main() { setup(), loop(), loop(); }\n")
    ctags = shutil.which(need("arduino-ctags"))
    write("hardware/platform.txt", f'tools.ctags.pattern="{ctags}" -u --language-force=c++ -f - --c++-kinds=svpf '
          '--fields=KSTtzns --line-directives "{source_file}"\n')

    def build(name):
        Path(name).mkdir()
        return run(need("arduino-builder"), "-hardware", "hardware", "-tools", "hardware", "-libraries", "libraries",
                   "-fqbn", f"mock:host:{name}", "-build-path", Path(name).resolve(),
                   library / "examples/Fleet/Fleet.ino", check=name == "new")

    build("new")
    expect_equal(run("new/sketch.out").stdout, "3\n11\n6\n12\n")
    expect("sloop needs C++20" in build("old").stderr, "an older standard gave no clear error")


def cases():
    yield "keeps-to-the-specification", keeps_to_the_specification
    yield "builds-the-example", builds_the_example
