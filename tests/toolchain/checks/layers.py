"""The lint's check of the layers fails on each way to break their order."""

import shutil
import sys

from harness import INCLUDE, ROOT, expect, read, run, write


def refuses(header, line, complaint):
    shutil.copytree(INCLUDE, "include")
    check = [sys.executable, ROOT / "tools/layers.py", "include"]
    run(*check)
    path = f"include/sloop/{header}"
    write(path, (read(path) if line else "") + line)
    result = run(*check, check=False)
    expect(result.returncode != 0 and complaint in result.stderr, f"it said: {result.stderr}")


def cases():
    yield "upwards", refuses, "detail/base/array.hpp", '#include "../state/lock.hpp"\n', "includes detail/state/lock.hpp"
    yield "through-a-public-header", refuses, "world.hpp", "#include <sloop/multi.hpp>\n", "includes detail/extra/"
    yield "loose-file", refuses, "detail/loose.hpp", "", "lies in none of the layers"
