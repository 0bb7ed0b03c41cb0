"""Game IDs of Simon Tatham's Mines: `WxH:COL,ROW,m` and the masked bitmap in hex."""

import re
from collections.abc import Sequence
from math import ceil

from minesweeper.formats.bits import to_bytes
from minesweeper.formats.boards.bitmap import mines_of, read_bits
from minesweeper.formats.boards.board import Board
from minesweeper.formats.boards.tatham_mask import mask, unmask
from minesweeper.formats.text import Line, size_on, whole_number
from minesweeper.messages import Message, Plural
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import BoardError, Cell, check_sides

BITS_PER_DIGIT = 4
FLAGS = re.ASCII | re.IGNORECASE

# Possessive repeats, tried only at the start of a word, keep a search linear.
GAME_ID = re.compile(
    r"""
    \b (?P<width>\d++) x (?P<height>\d++) (?:n (?P<mines>\d++))? [a-z0-9]*+
    (?:
        (?P<unlaid> \# | :r(?![a-z]) )
      | : \ *+
        (?: (?P<col>\d++) [,;\t] \ *+ (?P<row>\d++) [,;\t] \ *+ )?
        (?P<prefix>[mu]?) (?P<digits>.*+)
    )
    """,
    FLAGS | re.VERBOSE,
)
HEX = re.compile("[0-9a-f]++", FLAGS)
# The web version of the game shares an ID as the escaped fragment of its address.
ESCAPE = re.compile("%(23|2c|3a)", FLAGS)
CLOSING_PUNCTUATION = ".!')>"


def write_tatham(layout: Layout, start: Cell | None) -> str:
    """Return a game ID for Tatham's Mines: `WxH:COL,ROW,m`, then the mines as scrambled hex.

    The start is left out if it is None or a mine, which that game would open. The mine count is
    never stated: the game takes it from the bitmap, and would refuse a dense board that stated it.
    """
    size = layout.size
    bits = mask("".join(layout.rows("1", "0")))
    digits = to_bytes(bits).hex()[: ceil(size.cells / BITS_PER_DIGIT)]
    place = ""
    if start is not None and layout.counts[start] != MINED:
        row, col = size.locate(start)
        place = f"{col},{row},"
    return f"{size.width}x{size.height}:{place}m{digits}"


def holds_id(line: Line) -> bool:
    """Return whether a line has a Tatham game ID, rather than a title such as "9x9: easy".

    The size must be followed by a start cell, by hex, or by a random seed.
    """
    found = _search(line)
    if found is None:
        return False
    return bool(found["unlaid"] or found["col"] or HEX.fullmatch(found["digits"]))


def resembles_id(line: Line) -> bool:
    """Return whether a line has the start of a Tatham game ID, such as "9x9:", valid or not."""
    return _search(line) is not None


def read_id(lines: Sequence[Line]) -> Board:
    """Read the layout and any start cell from a game ID of Tatham's Mines, or raise `BoardError`.

    The ID is on the first of `lines`, and may wrap on to the next. One with only a seed is refused.
    """
    line = lines[0]
    found = _search(line)
    if found is None or found["unlaid"]:
        raise BoardError(
            Message(
                "The Tatham ID on line %(line)s holds no layout, only a way to deal one. "
                "Make the first click in that game and copy its Game ID again: that one does.",
                line=line.number,
            )
        )
    if resembles_id(line._replace(text=found["digits"])):
        raise BoardError(
            Message("Line %(line)s has two Tatham IDs. Give one board.", line=line.number)
        )
    layout = _read_layout(found, lines)
    return Board(layout, _read_start(found, layout, line))


def _search(line: Line) -> re.Match[str] | None:
    text = ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), line.text)
    return GAME_ID.search(text.rstrip(CLOSING_PUNCTUATION))


def _read_layout(found: re.Match[str], lines: Sequence[Line]) -> Layout:
    line = lines[0]
    width, height = whole_number(found["width"]), whole_number(found["height"])
    with size_on(line):
        check_sides(width, height)
    cells = width * height
    bits = read_bits(found["digits"], lines, cells, BITS_PER_DIGIT)
    if found["prefix"].lower() == "m":
        bits = unmask(bits[:cells])
    mines = mines_of(bits, cells, line)
    # One wrong digit under the mask scrambles the whole board, and only the count can show it.
    if found["mines"] and whole_number(found["mines"]) != len(mines):
        raise BoardError(
            Plural(
                "The Tatham ID on line %(line)s holds %(num)s mine, "
                "which is not the number after its “n”. Copy it again.",
                "The Tatham ID on line %(line)s holds %(num)s mines, "
                "which is not the number after its “n”. Copy it again.",
                len(mines),
                line=line.number,
            )
        )
    return Layout.of(width, height, mines)


def _read_start(found: re.Match[str], layout: Layout, line: Line) -> Cell | None:
    if found["col"] is None:
        return None
    size = layout.size
    row, col = whole_number(found["row"]), whole_number(found["col"])
    if not size.contains(row, col):
        raise BoardError(
            Message(
                "The start cell on line %(line)s is off the %(width)s×%(height)s board.",
                line=line.number,
                width=size.width,
                height=size.height,
            )
        )
    start = size.cell(row, col)
    if layout.counts[start] == MINED:
        raise BoardError(
            Message(
                "The start cell on line %(line)s, row %(row)s, column %(column)s, is a mine.",
                line=line.number,
                row=row + 1,
                column=col + 1,
            )
        )
    return start
