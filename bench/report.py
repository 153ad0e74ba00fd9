#!/usr/bin/env python3
"""Runs the benchmarks of one or more Meson build folders, and prints their ratios as a Markdown table.

Times and goals are those of the first folder, which should be built -O2 -DNDEBUG. Each further folder adds a column.
It fails if contenders disagree on a result. A missed goal is marked, and is no failure: timings vary by machine.
"""

import argparse
import math
import os
import platform
import re
import statistics
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Optional

sys.dont_write_bytecode = True
import chart
import measure
from rows import SECTIONS

TABLE_START = "<!-- The output of ./dev bench starts here. -->\n"
TABLE_END = "<!-- It ends here. -->"


@dataclass
class Comparison:
    ratio: float
    spread: Optional[float]
    other: str
    verdict: str


def typical(values):
    """The lower quartile. A busy neighbour only adds time, and can do so to half the repetitions."""
    return statistics.quantiles(values, n=4, method="inclusive")[0] if len(values) > 1 else values[0]


def break_even(own_pass, other_pass, own_toggles, other_toggles):
    """When a frame of one pass and some toggles is quicker on sloop. The toggles' times are for 1,000."""
    lost, gained = own_pass - other_pass, (other_toggles - own_toggles) / 1000
    if gained > 0:
        return f"ahead from {math.ceil(lost / gained):,} toggles a frame" if lost > 0 else "always ahead"
    if lost < 0:
        return f"ahead up to {math.floor(lost / gained):,} toggles a frame" if gained < 0 else "always ahead"
    return "never ahead"


def compare(row, samples):
    """None if a side was not measured. The spread is that of three ratios, each from every third repetition."""
    others = [name for name in samples if fnmatchcase(name, row.against) and (":" in name) == (":" in row.against)]
    if not others or any(name not in samples for name in (row.subject, *row.toggles)):
        return None
    other = min(others, key=lambda name: typical(samples[name]))

    def ratio_in(part):
        speed = typical(samples[other][part]) * row.scale / typical(samples[row.subject][part])
        return 1 / speed if row.cost else speed

    ratio = ratio_in(slice(None))
    sets = min(3, len(samples[other]), len(samples[row.subject]))
    thirds = [ratio_in(slice(first, None, 3)) for first in range(sets)]
    spread = (max(thirds) - min(thirds)) / 2 / ratio if sets > 1 else None
    times = [typical(samples[name]) for name in (row.subject, other, *row.toggles)]
    return Comparison(ratio, spread, other, break_even(*times) if row.toggles else "")


def value_text(row, values):
    value = typical(values)
    if row.unit == "bytes":
        return f"{value:,.0f} B"
    if row.unit == "instructions":
        return f"{value / 1e6:.2f} M"
    for unit, size in ("s", 1e9), ("ms", 1e6), ("µs", 1e3):
        if value >= 0.9995 * size:
            return f"{value / size:.3g} {unit}"
    return f"{value:.3g} ns"


def ratio_text(row, comparison):
    if comparison is None:
        return "skipped"
    if row.unit != "time":
        return f"{comparison.ratio:.2f}× the {row.unit}"
    text = f"{comparison.ratio:.2f}× {'the time' if row.cost else 'the speed'}"
    if comparison.spread is not None:
        text += f" ±{comparison.spread:.0%}"
    return f"{text}; {comparison.verdict}" if comparison.verdict else text


def goal_text(row, comparison, samples):
    if row.at_least is not None:
        text, missed = f"≥ {row.at_least}×", comparison and comparison.ratio < row.at_least
    elif row.at_most is not None:
        text, missed = f"≤ {row.at_most}×", comparison and comparison.ratio > row.at_most
    elif row.limit is not None:
        text, missed = f"≤ {value_text(row, [row.limit])}", comparison and max(samples[row.subject]) > row.limit
    else:
        return ""
    return f"{text}, **missed**" if missed else text


def cells_of(row, samples, further):
    comparison = compare(row, samples)
    own = value_text(row, samples[row.subject]) if row.subject in samples else ""
    other = ""
    if comparison:
        name = comparison.other.rpartition("/")[2]
        other = f"{value_text(row, samples[comparison.other])}, `{name if row.unit == 'time' else name.split(':')[0]}`"
    return [row.title, own, other, ratio_text(row, comparison), goal_text(row, comparison, samples),
            *(ratio_text(row, compare(row, run)) if row.subject in run else "" for run in further)]


def table(sections, builds, runs):
    flags = [f"`{' '.join(build.flags)}`" for build in builds]
    header = ["workload", "sloop", "against", flags[0], "goal", *flags[1:]]
    lines = [header, ["---"] * len(header)]
    for title, rows in sections.items():
        lines += [[f"**{title}**", *[""] * (len(header) - 1)], *(cells_of(row, runs[0], runs[1:]) for row in rows)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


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


def publish(docs, report, rows, build, samples):
    """A run with a gap in it would replace figures with nothing, so it is not published."""
    if gap := next((row for row in rows if compare(row, samples) is None), None):
        print(f'Leaving {docs} as it is, since "{gap.title}" was skipped', file=sys.stderr)
        return
    page = docs / "performance.md"
    before, start, rest = page.read_text(encoding="utf-8").partition(TABLE_START)
    if not start or TABLE_END not in rest:
        sys.exit(f"report.py: {page} has lost the comments around its table")
    page.write_text(before + start + report + rest[rest.index(TABLE_END):], encoding="utf-8")
    lines = {row.chart: [None, None] for row in rows if row.chart}
    for row in rows:
        if row.chart:
            lines[row.chart]["/tables" in row.against] = compare(row, samples).ratio
    subtitle = f"With all of sloop's checks on. {' '.join(build.flags)}; {processor()}."
    panels = "against EnTT's best form", "against hand-written tables"
    drawing = chart.draw("How many times as fast sloop is", subtitle, panels, lines)
    (docs / "chart.svg").write_text(drawing, encoding="utf-8")
    print(f"Wrote {page} and {docs / 'chart.svg'}", file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="folder")
    parser.add_argument("--filter", default="", help="a regular expression for the rows' titles or benchmarks")
    parser.add_argument("--repetitions", type=int, default=31)
    parser.add_argument("--seconds", type=float, default=0.01, help="the least time of one repetition")
    parser.add_argument("--docs", type=Path, help="the folder whose table and chart a run with no filter rewrites")
    options = parser.parse_args()
    if options.repetitions < 2:
        parser.error("a spread needs two repetitions or more")
    try:
        pattern = re.compile(options.filter)
    except re.error as error:
        parser.error(f"the filter is no regular expression: {error}")
    sections = {title: chosen for title, rows in SECTIONS.items()
                if (chosen := [row for row in rows if pattern.search(row.title) or pattern.search(row.subject)])}
    if not sections:
        parser.error("no row matches the filter")

    rows = [row for chosen in sections.values() for row in chosen]
    builds = [measure.Build(folder) for folder in options.folders]
    names = {name for row in rows for name in (row.subject, row.against, row.witness, *row.toggles) if name}
    plan = names, options.repetitions, options.seconds
    runs = [measure.everything(builds[0], *plan), *(measure.optimised(build, *plan) for build in builds[1:])]
    report = (f"{machine()}; {builds[0].compiler_version()}; {options.repetitions} repetitions.\n\n"
              + table(sections, builds, runs))
    print(report, end="")
    if options.docs and not options.filter:
        publish(options.docs, report, rows, builds[0], runs[0])


if __name__ == "__main__":
    main()
