"""Game IDs of Simon Tatham's Mines: `WxH:COL,ROW,m` and the masked bitmap in hex."""

import re
from collections.abc import Sequence
from hashlib import sha1
from math import ceil

from minesweeper.formats.bits import to_bits, to_bytes
from minesweeper.formats.boards.bitmap import mines_of, read_bits
from minesweeper.formats.text import Line, size_on, whole_number
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import Cell, check_sides

BITS_PER_DIGIT = 4
DIGEST_BITS = 160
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
    bits = _mask("".join(layout.rows("1", "0")))
    digits = to_bytes(bits).hex()[: ceil(size.cells / BITS_PER_DIGIT)]
    place = ""
    if start is not None and layout.counts[start] != MINED:
        row, col = size.locate(start)
        place = f"{col},{row},"
    return f"{size.width}x{size.height}:{place}m{digits}"


def holds_id(line: Line) -> bool:
    """Return whether a line has a Tatham game ID: a size, then a start cell, hex or a seed."""
    found = _search(line)
    return bool(found and (found["unlaid"] or found["col"] or HEX.fullmatch(found["digits"])))


def resembles_id(line: Line) -> bool:
    """Return whether a line has the start of a Tatham game ID, such as "9x9:", valid or not."""
    return _search(line) is not None


def read_id(lines: Sequence[Line]) -> tuple[Layout, Cell | None]:
    """Read the layout and any start cell from a game ID of Tatham's Mines, or raise `BoardError`.

    The ID is on the first of `lines`, and may wrap on to the next. One with only a seed is refused.
    """
    line = lines[0]
    found = _search(line)
    if found is None or found["unlaid"]:
        raise line.refusal(
            "The Tatham ID on line %(line)s holds no layout, only a way to deal one. "
            "Make the first click in that game and copy its Game ID again: that one does."
        )
    if resembles_id(line._replace(text=found["digits"])):
        raise line.refusal("Line %(line)s has two Tatham IDs. Give one board.")
    layout = _read_layout(found, lines)
    return layout, _read_start(found, layout, line)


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
        bits = _unmask(bits[:cells])
    mines = mines_of(bits, cells, line)
    # One wrong digit under the mask scrambles the whole board, and only the count can show it.
    if found["mines"] and whole_number(found["mines"]) != len(mines):
        raise line.plural_refusal(
            "The Tatham ID on line %(line)s holds %(num)s mine, "
            "which is not the number after its “n”. Copy it again.",
            "The Tatham ID on line %(line)s holds %(num)s mines, "
            "which is not the number after its “n”. Copy it again.",
            len(mines),
        )
    return Layout.of(width, height, mines)


def _read_start(found: re.Match[str], layout: Layout, line: Line) -> Cell | None:
    if found["col"] is None:
        return None
    size = layout.size
    row, col = whole_number(found["row"]), whole_number(found["col"])
    if not size.contains(row, col):
        raise line.refusal(
            "The start cell on line %(line)s is off the %(width)s×%(height)s board.",
            width=size.width,
            height=size.height,
        )
    start = size.cell(row, col)
    if layout.counts[start] == MINED:
        raise line.refusal(
            "The start cell on line %(line)s, row %(row)s, column %(column)s, is a mine.",
            row=row + 1,
            column=col + 1,
        )
    return start


def _mask(bits: str) -> str:
    """Scramble 0s and 1s: XOR each half with a key stream that is made from the other half.

    >>> _unmask(_mask("100000001"))
    '100000001'
    """
    first, second = _halves(bits)
    first = _xor(first, key=second)
    return first + _xor(second, key=first)


def _unmask(bits: str) -> str:
    first, second = _halves(bits)
    second = _xor(second, key=first)
    return _xor(first, key=second) + second


def _halves(bits: str) -> tuple[str, str]:
    middle = len(to_bytes(bits)) // 2 * 8
    return bits[:middle], bits[middle:]


def _xor(bits: str, key: str) -> str:
    # The result is as long as `bits`, so the padding after the last cell is always clear.
    seed, blocks = to_bytes(key), range(len(bits) // DIGEST_BITS + 1)
    stream = (sha1(b"%b%d" % (seed, n), usedforsecurity=False).digest() for n in blocks)
    flips = to_bits(b"".join(stream))
    return "".join("0" if bit == flip else "1" for bit, flip in zip(bits, flips, strict=False))
