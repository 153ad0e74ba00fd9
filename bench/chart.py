"""Draws ratios as an SVG bar chart. The scale is logarithmic, so a loss is as long as a win of the same size."""

import math
from xml.sax.saxutils import escape

WIDTH, LEFT, GAP, TOP, PITCH = 800, 220, 44, 86, 20
WIN, LOSS, INK, FAINT = "#1f6f8b", "#c2571a", "#1c2126", "#d5dade"


def text(x, y, words, anchor="start", style=""):
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{style}>{escape(words)}</text>'


def draw(title, subtitle, panels, lines):
    """`panels` are the headings of charts that stand side by side, on one scale. `lines` maps a label to its ratio in
    each of them, or None."""
    spans = []
    for ratios in zip(*lines.values()):
        powers = [math.log2(ratio) for ratio in ratios if ratio]
        spans.append((math.floor(min([-1, *powers])), math.ceil(max([1, *powers]))))
    doubling = (WIDTH - LEFT - GAP * len(panels)) / sum(high - low for low, high in spans)
    bottom = TOP + PITCH * len(lines)

    parts = [f'<rect width="{WIDTH}" height="{bottom + 28}" rx="6" fill="#fff"/>',
             text(16, 26, title, style=' font-size="16" font-weight="bold"'), text(16, 45, subtitle),
             *(text(LEFT - 10, TOP + PITCH * index + 13, label, "end") for index, label in enumerate(lines))]
    left = LEFT
    for heading, (low, high), ratios in zip(panels, spans, zip(*lines.values())):
        even, right = left - low * doubling, left + (high - low) * doubling
        parts.append(text((left + right) / 2, TOP - 12, heading, "middle", ' font-weight="bold"'))
        for power in range(low, high + 1):
            x = even + power * doubling
            parts += [f'<path d="M{x:.1f} {TOP - 4}V{bottom}" stroke="{INK if power == 0 else FAINT}"/>',
                      text(x, bottom + 17, f"{2**power}×" if power >= 0 else f"1/{2**-power}", "middle")]
        for index, ratio in enumerate(ratios):
            if ratio:
                y = TOP + PITCH * index
                start, end = sorted((even, even + math.log2(ratio) * doubling))
                parts += [f'<rect x="{start:.1f}" y="{y + 2}" width="{end - start:.1f}" height="14" '
                          f'fill="{WIN if ratio >= 1 else LOSS}"/>',
                          text(end + 5, y + 13, f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×")]
        left = right + GAP
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}" width="{WIDTH}" '
                      f'font-family="sans-serif" font-size="12" fill="{INK}" role="img">',
                      f"<title>{escape(title)}</title>", *parts, "</svg>\n"])
