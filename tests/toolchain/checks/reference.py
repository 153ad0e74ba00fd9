"""docs/reference.md lists every public name and no other, and every link of the manual leads somewhere.

A row of the reference is `| header | names | members | page |`. A member counts only in the row of its class.
"""

import re

from harness import INCLUDE, ROOT, expect, public_headers, read
from public_names import public_names

ROW = re.compile(r"^\| `(?P<header>[\w.]+\.h(?:pp)?)` \|(?P<names>[^|]*)\|(?P<members>.*)\| \[.*\) \|$", re.M)


def names_in(cell):
    """The name that each piece of code starts with, and each operator."""
    return set(re.findall(r"`(operator[^`]+|[\w:]+)[^`]*`", cell.replace(r"\|", "|")))


def disagreements(declared, reference):
    rows = [(row["header"], names_in(row["names"]), names_in(row["members"])) for row in ROW.finditer(reference)]
    found = []
    for name, public in declared.items():
        own = [row for row in rows if name in row[1]]
        members = {member for row in own for member in row[2]}
        if not own:
            found.append(f"{name} is missing")
            continue
        found += [f"{name} is not listed under {header}" for header in public.headers - {row[0] for row in own}]
        found += [f"{name}::{member} is missing" for member in public.members - members]
        found += [f"{name}::{member} does not exist" for member in members - public.members]
    found += [f"{name} does not exist" for row in rows for name in row[1] - declared.keys()]
    unlisted = {header.name for header in public_headers()} - set(re.findall(r"`([\w.]+)`", reference))
    return sorted(found + [f"{header} is missing" for header in unlisted])


def lists_every_name():
    declared, reference = public_names(), read(ROOT / "docs/reference.md")
    found = disagreements(declared, reference)
    expect(not found, "in docs/reference.md,\n  " + "\n  ".join(found))

    for name, complaint in {
        "each_pair": "each_pair is missing",
        "try_spawn": "World::try_spawn is missing",
        "each_run": "View::each_run is missing",
        "cycle": "Fault::cycle is missing",
        "sloop_erase": "sloop_erase is missing",
        "SLOOP_EXPORT": "SLOOP_EXPORT is missing",
    }.items():
        found = disagreements(declared, re.sub(rf"`{name}\b", "`misspelt", reference))
        expect(complaint in found and any("misspelt does not exist" in line for line in found),
               f"the check let a misspelt {name} pass")


def prose_of(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.M | re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links_lead_somewhere():
    pages = sorted(ROOT.glob("docs/*.md"))
    broken = [f"README.md does not list {page.name}" for page in pages
              if f"(docs/{page.name})" not in read(ROOT / "README.md")]
    for page in [ROOT / "README.md", *pages, *ROOT.glob("bench/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)", prose_of(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name} links to {path}{'#' if anchor else ''}{anchor}")
    for header in sorted(INCLUDE.rglob("*.h*")):
        broken += [f"{header.name} names {path}" for path in re.findall(r"docs/\w+\.md", read(header))
                   if not (ROOT / path).exists()]
    expect(not broken, "\n  ".join(["these lead nowhere:", *broken]))


def cases():
    yield "names", lists_every_name
    yield "links", links_lead_somewhere
