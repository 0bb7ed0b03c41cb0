"""MBF's bytes as pairs of hex digits."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from minesweeper.formats.boards.mbf import HEADER, is_mbf, read_mbf, stated_length
from minesweeper.formats.text import Line, check_characters, check_comments
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import BoardError

HEX = "0123456789abcdef"
FLAGS = re.ASCII | re.IGNORECASE
DIGITS = re.compile("[0-9a-f]++", FLAGS)
# A width is below 0x65, so hex starts with a decimal digit. A long line may have one wrong
# character, if it has more digits than a title such as "Decade 12".
START = re.compile(r"\d[0-9a-f]*+|(?=.{8})(?=(?:\D*+\d){3})[0-9a-f]*+.?[0-9a-f]*+", FLAGS)
ADVICE = Message("MBF hex is written with 0-9 and a-f.")


def starts_hex(line: Line) -> bool:
    """Return whether a line could start a binary board (MBF) written in hex.

    Separators aside, it must be hex digits that start with 0-9. Or, if it has eight characters or
    more and three decimal digits, it may be any hex with one wrong character.
    """
    return bool(START.fullmatch(line.characters))


def holds_hex(lines: Sequence[Line]) -> bool:
    """Return whether the lines below any title start with the hex of a complete MBF file."""
    body = takewhile(DIGITS.fullmatch, (line.characters for line in _below_title(lines)))
    digits = "".join(body)
    return len(digits) % 2 == 0 and is_mbf(bytes.fromhex(digits))


def read_hex(lines: Sequence[Line]) -> Layout:
    """Read a layout from an MBF file's bytes in hex, or raise `BoardError`.

    A title above and comments below are skipped, but more of a board below is an error.
    """
    body, digits = _below_title(lines), ""
    for count, line in enumerate(body, 1):
        digits += check_characters(line, line.characters, HEX, ADVICE)
        if len(digits) == _needed(digits) > 2 * HEADER.size:
            check_comments(body[count:])
            break
    if len(digits) % 2:
        raise BoardError(
            Message(
                "The MBF hex is cut off or lacks a digit: line %(line)s ends in half a byte.",
                line=body[-1].number,
            )
        )
    return read_mbf(bytes.fromhex(digits))


def _below_title(lines: Sequence[Line]) -> list[Line]:
    return list(dropwhile(lambda line: not starts_hex(line), lines))


def _needed(digits: str) -> int:
    header = digits[: 2 * HEADER.size].ljust(2 * HEADER.size, "0")
    return 2 * stated_length(bytes.fromhex(header))
