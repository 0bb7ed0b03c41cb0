"""PTT links: `?b=SIZE&m=MINES`, five cells to a character. A link is parsed, never fetched."""

import re
from collections.abc import Sequence

from minesweeper.formats.boards.bitmap import mines_of, read_bits
from minesweeper.formats.boards.board import check_side
from minesweeper.formats.text import Line, whole_number
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import LEVELS, BoardError

# `;` comes before a name in HTML's `&amp;`. Brackets close a link in Markdown and in mail.
PARAMETER = re.compile(r"(?:^|[?&#; ])([bm])=([^&#)\]> \t]*+)", re.ASCII | re.IGNORECASE)
LEVEL_CODES = {"1": LEVELS["beginner"], "2": LEVELS["intermediate"], "3": LEVELS["expert"]}
BITS_PER_DIGIT = 5


def holds_link(line: Line) -> bool:
    return {name.lower() for name, _ in PARAMETER.findall(line.text)} == {"b", "m"}


def resembles_link(line: Line) -> bool:
    return "://" in line.text or bool(PARAMETER.search(line.text))


def read_link(lines: Sequence[Line]) -> Layout:
    """Read the link on the first of `lines`."""
    line = lines[0]
    width, height = _sides(_parameter(line, "b", "size"), line)
    bits = read_bits(_parameter(line, "m", "mines"), lines, width * height, BITS_PER_DIGIT)
    return Layout.of(width, height, mines_of(bits, width * height, line))


def _parameter(line: Line, name: str, meaning: str) -> str:
    found: list[tuple[str, str]] = PARAMETER.findall(line.text)
    # The punctuation of a sentence around the link is no part of it.
    values = {value.rstrip(".,;!'") for key, value in found if key.lower() == name}
    if not values:
        raise BoardError(
            f"The link on line {line.number} has no “{name}=” to give the board’s {meaning}. "
            "Only a whole PTT link holds a board."
        )
    if len(values) > 1:
        raise BoardError(f"Line {line.number} gives “{name}=” twice. Give one link.")
    return values.pop()


def _sides(code: str, line: Line) -> tuple[int, int]:
    if level := LEVEL_CODES.get(code):
        return level.width, level.height
    if not (code.isascii() and code.isdigit()) or len(code) % 2:
        raise BoardError(
            f"In the link on line {line.number}, “b=” must be 1, 2, 3, "
            "or a width and a height in equally many digits."
        )
    half = len(code) // 2
    width, height = whole_number(code[:half]), whole_number(code[half:])
    check_side(width, "width", f"in the link on line {line.number}")
    check_side(height, "height", f"in the link on line {line.number}")
    return width, height
