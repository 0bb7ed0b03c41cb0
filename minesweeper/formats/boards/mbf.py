"""MBF: width, height, a two-byte mine count, then the column and row of each mine."""

import struct

from minesweeper.formats.boards.board import check_side
from minesweeper.formats.text import counted
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import BoardError, Cell, Size

HEADER = struct.Struct(">BBH")


def write_mbf(layout: Layout) -> bytes:
    """
    >>> write_mbf(Layout.of(3, 2, mines=[5])).hex(" ")
    '03 02 00 01 02 01'
    """
    size = layout.size
    places = map(size.locate, layout.mines)
    mines = b"".join(bytes([col, row]) for row, col in places)
    return HEADER.pack(size.width, size.height, size.mines) + mines


def read_mbf(data: bytes) -> Layout:
    """Messages count bytes from 1, as they do lines."""
    size = _read_header(data)
    mines: set[Cell] = set()
    for offset in range(HEADER.size, len(data), 2):
        col, row = data[offset : offset + 2]
        mine = f"The mine at byte {offset + 1} of the MBF data"
        if not size.contains(row, col):
            raise BoardError(
                f"{mine} is off the {size.width}×{size.height} board, "
                f"at row {row + 1}, column {col + 1}."
            )
        cell = size.cell(row, col)
        if cell in mines:
            raise BoardError(f"{mine} repeats the one at {size.place(cell)}.")
        mines.add(cell)
    return Layout.of(size.width, size.height, mines)


def _read_header(data: bytes) -> Size:
    if len(data) < HEADER.size:
        raise BoardError(f"The MBF data is cut off after byte {len(data)}, inside its header.")
    size = Size(*HEADER.unpack_from(data))
    check_side(size.width, "width", "in byte 1 of the MBF data")
    check_side(size.height, "height", "in byte 2 of the MBF data")
    mines = counted(size.mines, "mine")
    if not 0 < size.mines < size.cells:
        raise BoardError(
            f"Bytes 3 and 4 of the MBF data put {mines} on a {size.width}×{size.height} board. "
            "A board needs at least one mine and one safe cell."
        )
    length = HEADER.size + 2 * size.mines
    if len(data) < length:
        raise BoardError(
            f"The MBF data is cut off after byte {len(data)}: with {mines} it takes {length} bytes."
        )
    if len(data) > length:
        raise BoardError(
            f"The MBF data is too long: with {mines} it ends at byte {length}, not {len(data)}."
        )
    return size
