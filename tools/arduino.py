#!/usr/bin/env python3
"""Packs sloop as a library for the Arduino IDE, in the format of Arduino's "Library specification", revision 2.2.

    arduino.py OUTPUT.zip
"""

import json
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The IDE finds a library only by a header that lies directly in src/.
ENTRY = "Sloop.h"
ENTRY_TEXT = """\
// Include this first, so that the Arduino IDE finds the library. Any of <sloop/...> may follow.
#pragma once

#if __cplusplus < 202002L
#error "sloop needs C++20: choose a board whose core compiles with -std=gnu++20 or later"
#else
#include "sloop/sloop.hpp"
#endif
"""


def properties():
    manifest = json.loads((ROOT / "library.json").read_text(encoding="utf-8"))
    fields = {
        "name": manifest["name"],
        "version": manifest["version"],
        "author": "The sloop authors",
        "maintainer": "The sloop authors",
        "sentence": manifest["description"],
        "paragraph": "It needs a core with C++20 and the C++ standard library, which rules out AVR.",
        "category": "Data Processing",
        "url": manifest.get("homepage", ""),  # the field must be there, even for a library with no address
        "architectures": "*",
        "includes": ENTRY,
    }
    return "".join(f"{name}={value}\n" for name, value in fields.items())


def contents():
    """Yields each file's name in the library, and its text."""
    yield "library.properties", properties()
    yield f"src/{ENTRY}", ENTRY_TEXT
    copies = {"LICENSE": ROOT / "LICENSE", "examples/Fleet/Fleet.ino": ROOT / "tools/package/Fleet.ino"}
    for header in sorted(ROOT.glob("include/sloop/**/*.h*")):
        copies[f"src/{header.relative_to(ROOT / 'include').as_posix()}"] = header
    for name, path in copies.items():
        yield name, path.read_text(encoding="utf-8")


def main(output):
    with zipfile.ZipFile(output, "w") as archive:
        for name, text in contents():
            # A ZipInfo has a fixed date, so the same sources give the same archive.
            entry = zipfile.ZipInfo(f"sloop/{name}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    try:
        main(sys.argv[1])
    except OSError as error:
        sys.exit(f"arduino.py: {error}")
    print(f"Wrote {sys.argv[1]}. In the Arduino IDE, choose Sketch > Include Library > Add .ZIP Library.")
