"""Each compile-time misuse is exactly one error, which carries its short message.

A file in misuse/ compiles as it stands. Each `#ifdef NAME  // message` in it is one misuse, switched on alone.
`// first: message` marks the few whose message leads, but is followed by other errors. `message => text` asks that the
error also shows `text`, such as the kind at fault. Spaces in that are ignored.
"""

import re

from harness import COMPILERS, HERE, INCLUDE, cxx, expect, library_flags, read, write

FILES = sorted(HERE.glob("misuse/*.cpp"))


def misuses_in(path):
    return re.findall(r"^#ifdef (\w+) +// (first: )?(.+?)(?: => (.+))?$", read(path), re.M)


def precompiled_core(compiler):
    """Parsing the core anew for each misuse would take most of the time."""
    header = write("core.hpp", "#include <sloop/sloop.hpp>\n")
    cxx(compiler, "-x", "c++-header", header, "-o", header + ".gch")
    return ["-include", header]


def text_of_error(output):
    """Clang has the failed condition in the error's line, and GCC in a note under it."""
    return "\n".join(re.findall(r"^\S.*\b(?:error: .*|note: .* evaluates to false)$", output, re.M)[:2])


def each_is_one_error(compiler):
    core = precompiled_core(compiler)
    wrong = []
    for path in FILES:
        flags = [*core, *library_flags(read(path)), "-fsyntax-only", path]
        cxx(compiler, *flags)
        for name, more_follow, message, shown in misuses_in(path):
            output = cxx(compiler, *flags, "-w", f"-D{name}", check=False).stderr
            errors = re.findall(r"^\S.*\berror: .*$", output, re.M)
            if not errors or (len(errors) > 1 and not more_follow) or f"sloop: {message}" not in errors[0]:
                wrong += [f"{path.name}, {name}: expected only `{message}`, but got {len(errors)} errors", *errors]
            elif shown.replace(" ", "") not in (text := text_of_error(output)).replace(" ", ""):
                wrong += [f"{path.name}, {name}: expected `{shown}` in", text]
    expect(not wrong, "\n".join(wrong))


def every_message_has_a_case():
    asserted = {message for header in INCLUDE.rglob("*.hpp")
                for message in re.findall(r'(?:static_assert|SLOOP_EXPECT)\([^"]*"sloop: ([^"]+)"', read(header))}
    tested = {message for path in FILES for *_, message, _ in misuses_in(path)}
    expect(asserted, "no static_assert was found")
    expect(asserted <= tested, "\n".join(["misuse/ has no case for:", *sorted(asserted - tested)]))


def cases():
    yield "every-message-has-a-case", every_message_has_a_case
    for family, compiler in COMPILERS.items():
        yield f"one-error-each/{family}", each_is_one_error, compiler
