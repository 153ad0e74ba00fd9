"""Compares the measurements that a row names, and writes rows as a Markdown table."""

import math
import statistics
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Optional


@dataclass
class Comparison:
    ratio: float
    spread: Optional[float]
    other: str
    verdict: str


def typical(values):
    """The lower quartile. A busy neighbour only adds time, and can do so to half the repetitions."""
    return statistics.quantiles(values, n=4, method="inclusive")[0] if len(values) > 1 else values[0]


def toggles_text(count):
    return f"{count:,} {'toggle' if count == 1 else 'toggles'} a frame"


def break_even(own_pass, other_pass, own_toggles, other_toggles):
    """Says how many toggles a frame of one pass needs to be quicker on sloop. The toggles' times are for 1,000."""
    lost, gained = own_pass - other_pass, (other_toggles - own_toggles) / 1000
    if gained > 0:
        return f"ahead from {toggles_text(math.ceil(lost / gained))}" if lost > 0 else "always ahead"
    if lost < 0:
        return f"ahead up to {toggles_text(math.floor(lost / gained))}" if gained < 0 else "always ahead"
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


def markdown(header, lines):
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [header, ["---"] * len(header), *lines])


def table(sections, builds, runs, elsewhere=()):
    """`elsewhere` maps a row's title to the page of the manual that has its figures. Such a row links there."""
    flags = [f"`{' '.join(build.flags)}`" for build in builds]
    header = ["workload", "sloop", "against", flags[0], "goal", *flags[1:]]
    lines = []
    for title, rows in sections.items():
        lines.append([f"**{title}**", *[""] * (len(header) - 1)])
        for row in rows:
            lines.append(cells_of(row, runs[0], runs[1:]))
            if row.title in elsewhere:
                toggles = lines[-1][3].partition("; ")[2]
                lines[-1][1:4] = f"[in the manual](../docs/{elsewhere[row.title]})", "", toggles
    return markdown(header, lines)
