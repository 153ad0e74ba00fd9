#!/usr/bin/env python3
"""Checks that each folder of include/sloop/detail/ includes only the layers below it. docs/internals.md draws them.

    layers.py [INCLUDE_FOLDER]
"""

import re
import sys
from functools import cache
from pathlib import Path

LAYERS = ["base", "layout", "state", "hooks", "pass", "change", "world.hpp", "extra"]


@cache
def includes_of(header, root):
    found = re.findall(r'^#\s*include (?:"([^"]+)"|<sloop/([^>]+)>)', header.read_text(encoding="utf-8"), re.M)
    return [(header.parent / relative if relative else root / absolute).resolve() for relative, absolute in found]


def layer_of(header, root):
    """Its place among the layers. A public header has none, but for the two that join the core."""
    parts = header.relative_to(root).parts
    name = parts[1] if parts[0] == "detail" else "world.hpp" if parts[0] in ("world.hpp", "sloop.hpp") else None
    return LAYERS.index(name) if name in LAYERS else None


def reached_from(header, root, seen):
    """The headers with a layer that it includes, directly or through public headers with none."""
    for other in includes_of(header, root):
        if layer_of(other, root) is not None:
            yield other
        elif other not in seen:
            seen.add(other)
            yield from reached_from(other, root, seen)


def complaints(root):
    for header in sorted(root.rglob("*.hpp")):
        name, layer = header.relative_to(root), layer_of(header, root)
        if layer is None and name.parts[0] == "detail":
            yield f"{name} lies in none of the layers: {', '.join(LAYERS)}"
        for other in reached_from(header, root, set()) if layer is not None else []:
            if layer_of(other, root) > layer:
                yield f"{name} includes {other.relative_to(root)}, which is in a higher layer"


if __name__ == "__main__":
    include = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "include"
    sys.exit("\n".join(complaints((include / "sloop").resolve())) or 0)
