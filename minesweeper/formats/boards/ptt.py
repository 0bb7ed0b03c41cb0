"""PTT links: `?b=SIZE&m=MINES`, five cells to a character. A link is parsed, never fetched."""

import re
from collections.abc import Sequence

from minesweeper.formats.boards.bitmap import mines_of, read_bits
from minesweeper.formats.text import Line, check_sides_on_line, whole_number
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import LEVELS, BoardError

# `;` comes before a name in HTML's `&amp;`. Brackets close a link in Markdown and in mail.
PARAMETER = re.compile(r"(?:^|[?&#; ])([bm])=([^&#)\]> \t]*+)", re.ASCII | re.IGNORECASE)
LEVEL_CODES = {"1": LEVELS["beginner"], "2": LEVELS["intermediate"], "3": LEVELS["expert"]}
BITS_PER_DIGIT = 5


def holds_link(line: Line) -> bool:
    """Return whether a line has both parameters of a PTT link, `b=` and `m=`."""
    return {name.lower() for name, _ in PARAMETER.findall(line.text)} == {"b", "m"}


def resembles_link(line: Line) -> bool:
    """Return whether a line has a URL, or at least one parameter of a PTT link."""
    return "://" in line.text or bool(PARAMETER.search(line.text))


def read_link(lines: Sequence[Line]) -> Layout:
    """Read the layout of the PTT link on the first of `lines`, or raise `BoardError`."""
    line = lines[0]
    if (code := _parameter(line, "b")) is None:
        raise BoardError(
            Message(
                "The link on line %(line)s has no “b=” to give the board’s size. "
                "Only a whole PTT link holds a board.",
                line=line.number,
            )
        )
    width, height = _sides(code, line)
    if (digits := _parameter(line, "m")) is None:
        raise BoardError(
            Message(
                "The link on line %(line)s has no “m=” to give the board’s mines. "
                "Only a whole PTT link holds a board.",
                line=line.number,
            )
        )
    bits = read_bits(digits, lines, width * height, BITS_PER_DIGIT)
    return Layout.of(width, height, mines_of(bits, width * height, line))


def _parameter(line: Line, name: str) -> str | None:
    found: list[tuple[str, str]] = PARAMETER.findall(line.text)
    # The punctuation of a sentence around the link is no part of it.
    values = {value.rstrip(".,;!'") for key, value in found if key.lower() == name}
    if len(values) > 1:
        raise BoardError(
            Message(
                "Line %(line)s gives “%(name)s=” twice. Give one link.", line=line.number, name=name
            )
        )
    return values.pop() if values else None


def _sides(code: str, line: Line) -> tuple[int, int]:
    if level := LEVEL_CODES.get(code):
        return level.width, level.height
    if not (code.isascii() and code.isdigit()) or len(code) < 2:
        raise BoardError(
            Message(
                "In the link on line %(line)s, “b=” must be 1, 2, 3, or a width and then a height.",
                line=line.number,
            )
        )
    half = len(code) // 2  # Of an odd number of digits, the width has fewer.
    width, height = whole_number(code[:half]), whole_number(code[half:])
    check_sides_on_line(width, height, line)
    return width, height
