"""Draws ratios as an SVG bar chart. The scale is logarithmic, so a loss is as long as a win of the same size."""

import math
from xml.sax.saxutils import escape

WIDTH, LEFT, RIGHT, TOP, PITCH = 760, 300, 710, 62, 20
WIN, LOSS, INK, FAINT = "#1f6f8b", "#c2571a", "#1c2126", "#d5dade"


def text(x, y, words, anchor="start", style=""):
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{style}>{escape(words)}</text>'


def draw(title, subtitle, bars):
    """`bars` are pairs of a label and a ratio."""
    powers = [math.log2(ratio) for _, ratio in bars]
    low, high = math.floor(min(-1, *powers)), math.ceil(max(1, *powers))
    bottom = TOP + PITCH * len(bars)

    def x_of(power):
        return LEFT + (RIGHT - LEFT) * (power - low) / (high - low)

    parts = [f'<rect width="{WIDTH}" height="{bottom + 28}" rx="6" fill="#fff"/>',
             text(16, 26, title, style=' font-size="16" font-weight="bold"'), text(16, 45, subtitle)]
    for power in range(low, high + 1):
        x = x_of(power)
        parts += [f'<path d="M{x:.1f} {TOP - 4}V{bottom}" stroke="{INK if power == 0 else FAINT}"/>',
                  text(x, bottom + 17, f"{2**power}×" if power >= 0 else f"1/{2**-power}", "middle")]
    for index, ((label, ratio), power) in enumerate(zip(bars, powers)):
        y, wins = TOP + PITCH * index, ratio >= 1
        start, end = sorted((x_of(0), x_of(power)))
        figure = f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×"
        parts += [text(LEFT - 10, y + 13, label, "end"),
                  f'<rect x="{start:.1f}" y="{y + 2}" width="{end - start:.1f}" height="14" '
                  f'fill="{WIN if wins else LOSS}"/>',
                  text(end + 5, y + 13, figure)]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}" width="{WIDTH}" '
                      f'font-family="sans-serif" font-size="12" fill="{INK}" role="img">',
                      f"<title>{escape(title)}</title>", *parts, "</svg>\n"])
