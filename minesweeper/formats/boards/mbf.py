"""MBF: width, height, a two-byte mine count, then each mine's column and row. Also as hex."""

import re
import struct
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from minesweeper.formats.text import Line, check_characters, check_comments, explained_as
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import LONGEST_SIDE, BoardError, Cell, Size, check_size

HEADER = struct.Struct(">BBH")
WRONG_SIZE = Message("The size in bytes 1 to 4 of the MBF data is wrong. %(cause)s")

HEX = "0123456789abcdef"
FLAGS = re.ASCII | re.IGNORECASE
DIGITS = re.compile("[0-9a-f]++", FLAGS)
# A width is below 0x65, so hex starts with a decimal digit. A long line may have one wrong
# character, if it has more digits than a title such as "Decade 12".
HEX_START = re.compile(r"\d[0-9a-f]*+|(?=.{8})(?=(?:\D*+\d){3})[0-9a-f]*+.?[0-9a-f]*+", FLAGS)
ADVICE = Message("MBF hex is written with 0-9 and a-f.")


def write_mbf(layout: Layout) -> bytes:
    """Return a layout as the bytes of an MBF file.

    >>> write_mbf(Layout.of(3, 2, mines=[5])).hex(" ")
    '03 02 00 01 02 01'
    """
    size = layout.size
    places = map(size.locate, layout.mines)
    mines = b"".join(bytes([col, row]) for row, col in places)
    return HEADER.pack(size.width, size.height, size.mines) + mines


def _stated_length(header: bytes) -> int:
    return HEADER.size + 2 * int.from_bytes(header[2 : HEADER.size])


def is_mbf(data: bytes) -> bool:
    """Return whether data is as long as its MBF header says, with every mine on that board."""
    if not HEADER.size < len(data) == _stated_length(data):
        return False
    width, height, mines = HEADER.unpack_from(data)
    fits = max(width, height) <= LONGEST_SIDE and mines < width * height
    return bool(fits and max(data[4::2]) < width and max(data[5::2]) < height)


def read_mbf(data: bytes) -> Layout:
    """Read the layout of an MBF file, or raise `BoardError` naming the byte that is wrong."""
    size = _read_header(data)
    mines: set[Cell] = set()
    for offset in range(HEADER.size, len(data), 2):
        col, row = data[offset : offset + 2]
        if not size.contains(row, col):
            raise BoardError(
                Message(
                    "The mine at byte %(byte)s of the MBF data is off the "
                    "%(width)s×%(height)s board, at row %(row)s, column %(column)s.",
                    byte=offset + 1,
                    width=size.width,
                    height=size.height,
                    row=row + 1,
                    column=col + 1,
                )
            )
        cell = size.cell(row, col)
        if cell in mines:
            raise BoardError(
                Message(
                    "The mine at byte %(byte)s of the MBF data repeats the one at "
                    "row %(row)s, column %(column)s.",
                    byte=offset + 1,
                    row=row + 1,
                    column=col + 1,
                )
            )
        mines.add(cell)
    return Layout.of(size.width, size.height, mines)


def _read_header(data: bytes) -> Size:
    if len(data) < HEADER.size:
        raise BoardError(
            Message(
                "The MBF data is cut off after byte %(byte)s, inside its header.", byte=len(data)
            )
        )
    size = Size(*HEADER.unpack_from(data))
    with explained_as(WRONG_SIZE):
        check_size(size)
    if len(data) != (length := _stated_length(data)):
        raise BoardError(
            Message(
                "The MBF data is cut off or too long: "
                "by its mine count it ends at byte %(end)s, not %(byte)s.",
                byte=len(data),
                end=length,
            )
        )
    return size


def starts_hex(line: Line) -> bool:
    """Return whether a line could start an MBF file in hex. A long one may have one bad sign."""
    return bool(HEX_START.fullmatch(line.characters))


def holds_hex(lines: Sequence[Line]) -> bool:
    """Return whether the lines below any title start with the hex of a complete MBF file."""
    body = takewhile(DIGITS.fullmatch, (line.characters for line in _below_title(lines)))
    digits = "".join(body)
    return len(digits) % 2 == 0 and is_mbf(bytes.fromhex(digits))


def read_hex(lines: Sequence[Line]) -> Layout:
    """Read a layout from MBF in hex, skipping a title and comments, or raise `BoardError`."""
    body, digits = _below_title(lines), ""
    for count, line in enumerate(body, 1):
        digits += check_characters(line, line.characters, HEX, ADVICE)
        header = digits[: 2 * HEADER.size]
        if len(digits) > len(header) and len(digits) == 2 * _stated_length(bytes.fromhex(header)):
            check_comments(body[count:])
            break
    if len(digits) % 2:
        raise body[-1].refusal(
            "The MBF hex is cut off or lacks a digit: line %(line)s ends in half a byte."
        )
    return read_mbf(bytes.fromhex(digits))


def _below_title(lines: Sequence[Line]) -> list[Line]:
    return list(dropwhile(lambda line: not starts_hex(line), lines))
