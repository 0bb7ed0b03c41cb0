"""MBF's bytes as pairs of hex digits."""

import string
from collections.abc import Sequence
from itertools import dropwhile

from minesweeper.formats.boards.mbf import read_mbf
from minesweeper.formats.text import Line, check_characters
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import BoardError

HEX = "0123456789abcdef"
NO_HEX = str.maketrans("", "", string.hexdigits)
NO_DIGITS = str.maketrans("", "", string.digits)
FEWEST_DIGITS = 12  # The header and one mine.
ADVICE = Message("MBF hex is written with 0-9 and a-f.")


def looks_like_hex(line: Line) -> bool:
    """Whether a line is hex, give or take a typing error.

    Sides and coordinates are below 0x65, so about every other character is a decimal digit at
    the least. That tells it from a title such as "Decade 1".
    """
    characters = line.characters
    strays = len(characters.translate(NO_HEX))
    digits = len(characters) - len(characters.translate(NO_DIGITS))
    return strays * 8 <= len(characters) <= digits * 3


def holds_hex(lines: Sequence[Line]) -> bool:
    """Whether there is enough hex for a board, rather than a year or a number in a title."""
    return sum(len(line.characters) for line in lines if looks_like_hex(line)) >= FEWEST_DIGITS


def read_hex(lines: Sequence[Line]) -> Layout:
    body = list(dropwhile(lambda line: not looks_like_hex(line), lines))
    digits = "".join(check_characters(line, line.characters, HEX, ADVICE) for line in body)
    if len(digits) % 2:
        raise BoardError(
            Message(
                "The MBF hex is cut off or lacks a digit: line %(line)s ends in half a byte.",
                line=body[-1].number,
            )
        )
    return read_mbf(bytes.fromhex(digits))
