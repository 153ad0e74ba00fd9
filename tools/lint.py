#!/usr/bin/env python3
"""Checks the layers, and runs clang-format on every C++ file and clang-tidy on every source and public header.

    lint.py BUILD_FOLDER [PATH...]

A source gets its flags from the build folder, which must be configured for Clang and need not be compiled.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ["include", "examples", "tests", "bench", "tools"]
SUFFIXES = {".cpp", ".hpp", ".c", ".h"}
PLAIN_FLAGS = ["-xc++", "-std=c++20", f"-I{ROOT / 'include'}", f"-I{ROOT / 'tests'}", "-Wno-pragma-once-outside-header"]

# The path-sensitive analyzer follows calls into the library, which costs seconds for each function of a source.
ANALYZED = ["examples/*.cpp"]
ANALYZER = "clang-analyzer-core.*,clang-analyzer-cplusplus.*,clang-analyzer-deadcode.*"

# Half of clang-tidy's matching goes to these. The headers and the examples get them, but tests and benchmarks do not.
SLOW = """
    bugprone-argument-comment bugprone-fold-init-type bugprone-infinite-loop bugprone-misplaced-operator-in-strlen-in-alloc
    bugprone-misplaced-widening-cast bugprone-sizeof-expression bugprone-spuriously-wake-up-functions
    bugprone-suspicious-memset-usage bugprone-unused-raii bugprone-unused-return-value misc-misplaced-const
    modernize-replace-random-shuffle modernize-use-auto modernize-use-bool-literals modernize-use-noexcept
    modernize-use-using performance-move-const-arg performance-type-promotion-in-math-fn
    performance-unnecessary-copy-initialization performance-unnecessary-value-param
""".split()


def checks_for(file):
    """How a source's checks differ from those of .clang-tidy."""
    if any(file.is_relative_to(ROOT / folder) for folder in ("tests", "bench")):
        return ["--checks=" + ",".join(f"-{check}" for check in SLOW)]
    return [f"--checks={ANALYZER}"] if any(file.match(pattern) for pattern in ANALYZED) else []


def files_under(paths):
    found = {file for path in paths for file in (path, *path.rglob("*")) if file.suffix in SUFFIXES}
    return sorted(found, key=lambda file: -file.stat().st_size)  # the slow ones first, to keep every core busy


def flags_by_source(build):
    """One set for each source: from the database itself, clang-tidy would check a source once for each target."""
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    return {(build / entry["file"]).resolve(): shlex.split(entry["command"].partition(" -MD ")[0])[1:]
            for entry in entries}


def library_flags(headers):
    """The folders of the libraries that the headers name in `// Needs:` lines."""
    needs = re.findall(r"^// Needs: (\S+)$", "".join(file.read_text(encoding="utf-8") for file in headers), re.M)
    ask = ["pkg-config", "--cflags-only-I", *needs]
    found = subprocess.run(ask, capture_output=True, text=True).stdout if needs else ""
    return [flag.replace("-I", "-isystem", 1) for flag in shlex.split(found)]


def commands(build, files):
    flags = flags_by_source(build)
    yield "the layers of include/", [sys.executable, ROOT / "tools/layers.py"]
    yield "clang-format", ["clang-format", "--dry-run", "--Werror", *files]
    # Most of a header's time goes to the standard library, so they share one source.
    headers = [file for file in files if file.suffix == ".hpp" and file.parent == ROOT / "include/sloop"]
    together = build / "headers.cpp"
    together.write_text("".join(f'#include "{header}"\n' for header in sorted(headers)), encoding="utf-8")
    yield "clang-tidy on the headers", ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", together, "--",
                                        *PLAIN_FLAGS, *library_flags(headers)]
    for file in files:
        if file.suffix == ".cpp":
            yield (f"clang-tidy {os.path.relpath(file, ROOT)}",
                   ["clang-tidy", "--quiet", *checks_for(file), file, "--", *flags.get(file, PLAIN_FLAGS)])


def main(build, *paths):
    build = Path(build).resolve()
    files = files_under([Path(path).resolve() for path in paths] or [ROOT / folder for folder in FOLDERS])
    if not files:
        sys.exit("lint.py: there is no C++ file there")

    def passes(job):
        name, command = job
        result = subprocess.run(command, cwd=build, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        print(f"FAIL  {name}\n{result.stdout}" if result.returncode else f"ok    {name}\n", end="", flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, commands(build, files)))
    print(f"lint: {results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
