"""Writes the figures of one whole run into the manual, the README, the chart and results.md."""

import os
import platform
import re
import sys
import textwrap
from pathlib import Path

import chart
from highlights import AGAINST_PEERS, OTHERS, headlines
from ratios import compare, markdown, table, typical, value_text
from rows import SECTIONS

START = "<!-- The output of ./dev bench starts here. -->\n"
END = "<!-- It ends here. -->"
ROWS = {row.title: row for rows in SECTIONS.values() for row in rows}
# The manual's page for each row that it shows. Titles are looked up here, so that a wrong one stops the report before
# it has measured anything.
SHOWN = {ROWS[title].title: "performance.md"
         for title in [*(title for line in AGAINST_PEERS for title in line[1:] if title), *(line[1] for line in OTHERS)]}
SHOWN |= {title: "embedded.md#what-it-costs" for title in ROWS if title.startswith("handheld game")}


def processor():
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return found.group(1) if found else platform.machine()


def machine():
    """The processor and its caches, as far as Linux tells."""
    caches = Path("/sys/devices/system/cpu/cpu0/cache").glob("index*")
    sizes = {(cache / "level").read_text().strip(): (cache / "size").read_text().strip() for cache in caches}
    return ", ".join([processor(), f"{os.cpu_count()} cores",
                      *(f"L{level} {size[:-1]} KiB" for level, size in sorted(sizes.items()) if level != "1")])


def rewrite(page, text):
    before, start, rest = page.read_text(encoding="utf-8").partition(START)
    if not start or END not in rest:
        sys.exit(f"report.py: {page} has lost the comments around its figures")
    page.write_text(before + start + text + rest[rest.index(END):], encoding="utf-8")
    print(f"Wrote {page}", file=sys.stderr)


def own_figure(title, samples):
    return value_text(ROWS[title], samples[ROWS[title].subject])


def other_figure(title, samples):
    """The other contender's figure, and in brackets that divided by sloop's."""
    if title is None:
        return ""
    row = ROWS[title]
    other = samples[compare(row, samples).other]
    times = typical(other) / typical(samples[row.subject])
    return f"{value_text(row, other)} ({times:.{0 if times >= 10 else 1 if times >= 1 else 2}f}×)"


def manual(conditions, samples):
    peers = [[words, own_figure(entt, samples), other_figure(entt, samples), other_figure(tables, samples)]
             for words, entt, tables in AGAINST_PEERS]
    others = [[words, own_figure(title, samples), name, other_figure(title, samples)] for words, title, name in OTHERS]
    return ("## Beside EnTT and archetype tables\n\n"
            "Less is better. In brackets is the other's figure divided by sloop's, so above 1 sloop is ahead.\n\n"
            + markdown(["what is timed", "sloop", "EnTT", "archetype tables"], peers)
            + "\n## Memory and the extras\n\n" + markdown(["what", "sloop", "compared with", "theirs"], others)
            + f"\nMeasured on {conditions}\n")


def readme(samples):
    points = headlines(lambda title: compare(ROWS[title], samples).ratio,
                       lambda title: typical(samples[ROWS[title].subject]))
    # Markdown would show a line break after a hyphen as a space.
    wrapper = textwrap.TextWrapper(120, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
    return "".join(wrapper.fill(point) + "\n" for point in points)


def drawing(build, samples):
    lines = {row.chart: [None, None] for row in ROWS.values() if row.chart}
    for row in ROWS.values():
        if row.chart:
            lines[row.chart]["/tables" in row.against] = compare(row, samples).ratio
    subtitle = f"With all of sloop's checks on. {' '.join(build.flags)}; {processor()}."
    panels = "against EnTT's best form", "against hand-written tables"
    return chart.draw("How many times as fast sloop is", subtitle, panels, lines)


def publish(docs, conditions, builds, runs):
    """Writes nothing if any row was skipped, since that would replace a published figure with a blank."""
    samples = runs[0]
    if gap := next((row for row in ROWS.values() if compare(row, samples) is None), None):
        print(f'Leaving {docs} as it is, since "{gap.title}" was skipped', file=sys.stderr)
        return
    rewrite(docs / "performance.md", manual(conditions, samples))
    (docs / "chart.svg").write_text(drawing(builds[0], samples), encoding="utf-8")
    # `docs` may be a copy elsewhere, with no README or bench/ beside it.
    for page, text in (("README.md", readme(samples)),
                       ("bench/results.md", f"{conditions}\n\n{table(SECTIONS, builds, runs, SHOWN)}")):
        if (docs.parent / page).is_file():
            rewrite(docs.parent / page, text)
