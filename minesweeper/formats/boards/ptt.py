"""PTT links: `?b=SIZE&m=MINES`, five cells to a character. A link is parsed, never fetched."""

import re
from collections.abc import Sequence

from minesweeper.formats.boards.bitmap import mines_of, read_bits
from minesweeper.formats.text import Line, size_on, whole_number
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import LEVELS, check_sides

# `;` comes before a name in HTML's `&amp;`. Brackets close a link in Markdown and in mail.
PARAMETER = re.compile(r"(?:^|[?&#; ])([bm])=([^&#)\]> \t]*+)", re.ASCII | re.IGNORECASE)
LEVEL_CODES = {"1": LEVELS["beginner"], "2": LEVELS["intermediate"], "3": LEVELS["expert"]}
BITS_PER_DIGIT = 5


def holds_link(line: Line) -> bool:
    """Return whether a line has both parameters of a board's link: `b=` (size) and `m=` (mines)."""
    return {name.lower() for name, _ in PARAMETER.findall(line.text)} == {"b", "m"}


def resembles_link(line: Line) -> bool:
    """Return whether a line contains "://", or a URL parameter `b` (size) or `m` (mines)."""
    return "://" in line.text or bool(PARAMETER.search(line.text))


def read_link(lines: Sequence[Line]) -> Layout:
    """Read the layout in a link's `b=` and `m=`, which may wrap lines, or raise `BoardError`."""
    line = lines[0]
    width, height = _sides(_parameter(line, "b"), line)
    bits = read_bits(_parameter(line, "m"), lines, width * height, BITS_PER_DIGIT)
    return Layout.of(width, height, mines_of(bits, width * height, line))


def _parameter(line: Line, name: str) -> str:
    found: list[tuple[str, str]] = PARAMETER.findall(line.text)
    # The punctuation of a sentence around the link is no part of it.
    values = {value.rstrip(".,;!'") for key, value in found if key.lower() == name}
    if not values:
        raise line.refusal(
            "Line %(line)s has no “%(name)s=”. Only a whole PTT link holds a board.", name=name
        )
    if len(values) > 1:
        raise line.refusal("Line %(line)s gives “%(name)s=” twice. Give one link.", name=name)
    return values.pop()


def _sides(code: str, line: Line) -> tuple[int, int]:
    if level := LEVEL_CODES.get(code):
        return level.width, level.height
    if not (code.isascii() and code.isdigit()) or len(code) < 2:
        raise line.refusal(
            "In the link on line %(line)s, “b=” must be 1, 2, 3, or a width and then a height."
        )
    half = len(code) // 2  # Of an odd number of digits, the width has fewer.
    width, height = whole_number(code[:half]), whole_number(code[half:])
    with size_on(line):
        check_sides(width, height)
    return width, height
