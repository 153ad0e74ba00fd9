"""The code in README.md and docs/ compiles, runs, and prints what its page says.

The ```cpp blocks of a page make one program, in order; `<!-- new program -->` starts another. One that has a `main`
must exit with 0, and print the ```text block that directly follows the block with `main`, if there is one.

A block whose first line is only a file's name, such as `// game.hpp`, is appended to that file of the program. Source
files are compiled separately and then linked.
"""

import re
import textwrap
from dataclasses import dataclass, field

from harness import ROOT, cxx, expect, expect_equal, library_flags, read, run, write

PIECE = re.compile(r"^[ \t]*(?:<!-- new program -->|```(?P<language>\S*)[^\n]*\n(?P<body>.*?)^[ \t]*```)", re.M | re.S)
FILE_NAME = re.compile(r"\s*// (\w+\.[ch]pp)\n")
UNUSED = ["-Wno-unused-variable", "-Wno-unused-but-set-variable", "-Wno-unused-function", "-Wno-unused-const-variable"]


@dataclass
class Program:
    files: dict = field(default_factory=dict)
    has_main: bool = False
    output: str = None


def programs_in(page):
    text = read(page)
    programs = [Program()]
    end_of_main = None
    for piece in PIECE.finditer(text):
        program = programs[-1]
        if piece["body"] is None:
            programs.append(Program())
        elif piece["language"] == "cpp":
            line = text.count("\n", 0, piece.start("body")) + 1
            named = FILE_NAME.match(piece["body"])
            name = named[1] if named else "page.cpp"
            code = f'#line {line} "{page}"\n{textwrap.dedent(piece["body"])}'
            program.files[name] = program.files.get(name, "") + code
            if re.search(r"\bint main\(", piece["body"]):
                program.has_main, end_of_main = True, piece.end()
        elif piece["language"] == "text" and end_of_main and not text[end_of_main:piece.start()].strip():
            program.output = textwrap.dedent(piece["body"])
    return [program for program in programs if program.files]


def works(page):
    for program in programs_in(page):
        code = "".join(program.files.values())
        for name, text in program.files.items():
            expect(name.endswith(".cpp") or f'#include "{name}"' in code, f"nothing includes {name}")
            write(name, text)
        flags = [*UNUSED, *library_flags(code), *(name for name in program.files if name.endswith(".cpp"))]
        if program.has_main:
            cxx("g++", *flags, *library_flags(code, "--libs"))
            output = run("./a.out").stdout
            if program.output is not None:
                expect_equal(output, program.output)
        else:
            cxx("g++", *flags, "-fsyntax-only")


def cases():
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]:
        if programs_in(page):
            yield page.relative_to(ROOT).as_posix().removeprefix("docs/"), works, page
