"""Redraw the generated artwork: the seven-segment font, and the PNG icons from icon.svg.

Needs `pip install fonttools brotli` beside the dev extra, and Chromium on PATH.
"""

import shutil
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parents[1] / "static"

# Segments by their usual letters: a is the top, b to f go clockwise, g is the middle.
LIT = {
    "-": "g",
    "0": "abcdef",
    "1": "bc",
    "2": "abdeg",
    "3": "abcdg",
    "4": "bcfg",
    "5": "acdfg",
    "6": "acdefg",
    "7": "abc",
    "8": "abcdefg",
    "9": "abcdfg",
}
ADVANCE, LEFT, RIGHT, BOTTOM, MIDDLE, TOP = 620, 120, 500, 90, 500, 910
HALF_WIDTH, GAP = 62, 16


def outline(segment: str) -> list[tuple[int, int]]:
    """Return the corners, clockwise, of one segment of a digit: a bar with pointed ends."""
    if segment in "agd":
        y = {"a": TOP, "g": MIDDLE, "d": BOTTOM}[segment]
        return _bar(LEFT, RIGHT, y)
    x = RIGHT if segment in "bc" else LEFT
    low, high = (MIDDLE, TOP) if segment in "bf" else (BOTTOM, MIDDLE)
    return [(across, along) for along, across in reversed(_bar(low, high, x))]


def _bar(start: int, end: int, middle: int) -> list[tuple[int, int]]:
    start, end, half = start + GAP, end - GAP, HALF_WIDTH
    upper = [(start + half, middle + half), (end - half, middle + half)]
    lower = [(end - half, middle - half), (start + half, middle - half)]
    return [(start, middle), *upper, (end, middle), *lower]


def draw_font() -> None:
    """Write the seven-segment font of the counters."""
    glyphs, metrics = {}, {}
    for name, segments in {".notdef": "", **{f"u{ord(c)}": lit for c, lit in LIT.items()}}.items():
        pen = TTGlyphPen(None)
        for first, *rest in map(outline, segments):
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
        leftmost = min((x for segment in segments for x, _ in outline(segment)), default=0)
        metrics[name] = ADVANCE, leftmost
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(char): f"u{ord(char)}" for char in LIT})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=1000, descent=0)
    font.setupNameTable({"familyName": "Segments", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=1000, sTypoDescender=0, usWinAscent=1000, usWinDescent=0)
    font.setupPost(keepGlyphNames=False)
    font.font.flavor = "woff2"
    font.save(STATIC / "fonts/segments.woff2")


def draw_icons() -> None:
    """Write the PNG icons, drawn from images/icon.svg."""
    picture = (STATIC / "images/icon.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for side in 192, 512:
            page.set_viewport_size({"width": side, "height": side})
            page.set_content(f'<body style="margin: 0; display: grid">{picture}')
            page.screenshot(path=STATIC / f"images/icon-{side}.png")


if __name__ == "__main__":
    draw_font()
    draw_icons()
