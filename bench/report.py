#!/usr/bin/env python3
"""Runs the benchmarks of one or more Meson build folders, and prints their ratios as a Markdown table.

Times and goals are those of the first folder, which should be built -O2 -DNDEBUG. Each further folder adds a column.
It fails if contenders disagree on a result. A missed goal is marked, and is no failure: timings vary by machine.
"""

import argparse
import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
import measure
from publish import machine, publish
from ratios import table
from rows import SECTIONS


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="folder")
    parser.add_argument("--filter", default="", help="a regular expression for the rows' titles or benchmarks")
    parser.add_argument("--repetitions", type=int, default=31)
    parser.add_argument("--seconds", type=float, default=0.01, help="the least time of one repetition")
    parser.add_argument("--docs", type=Path, help="the manual's folder. A run with no filter rewrites the published figures")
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
    conditions = (f"{machine()}; {builds[0].compiler_version()} at `{' '.join(builds[0].flags)}`; "
                  f"{options.repetitions} repetitions.")
    print(f"{conditions}\n\n{table(sections, builds, runs)}", end="")
    if options.docs and not options.filter:
        publish(options.docs, conditions, builds, runs)


if __name__ == "__main__":
    main()
