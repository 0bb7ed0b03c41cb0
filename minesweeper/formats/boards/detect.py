"""Which format a pasted text or an uploaded file is in."""

import re
from collections.abc import Sequence

from minesweeper.formats.boards import mbf_hex, ptt, tatham, text_grid
from minesweeper.formats.boards.board import Board
from minesweeper.formats.boards.mbf import read_mbf
from minesweeper.formats.boards.position import position_header
from minesweeper.formats.encoding import check_length, decode
from minesweeper.formats.text import Line, check_ended, clean_lines
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import BoardError

# Every grid has one of these, and hex has none.
GRID_SIGN = re.compile("[*.xX]")
# "16x16" is a row of cells, but above a board in another format it can only be a title.
SIZE_TITLE = re.compile("[0-9]++(?:[xX][0-9]++){1,2}")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
PICTURE = Message(
    "This file is a picture, by its first bytes. Save the board as plain text, CSV or MBF."
)
FOREIGN_FILES = {
    b"PK\x03\x04": Message(
        "This file is a spreadsheet, a document or a zip archive, by its first bytes. "
        "Save the board as plain text, CSV or MBF."
    ),
    b"\xd0\xcf\x11\xe0": Message(
        "This file is a spreadsheet or a document, by its first bytes. "
        "Save the board as plain text, CSV or MBF."
    ),
    b"%PDF": Message(
        "This file is a PDF, by its first bytes. Save the board as plain text, CSV or MBF."
    ),
    b"{\\rtf": Message(
        "This file is rich text, by its first bytes. Save the board as plain text, CSV or MBF."
    ),
    b"\x89PNG": PICTURE,
    b"\xff\xd8\xff": PICTURE,
    b"GIF8": PICTURE,
}


def read_board(source: str | bytes) -> Board:
    r"""Read pasted text or an uploaded file, in any layout format.

    >>> read_board("My board\n..*\n...").layout.mines
    [2]
    >>> read_board("3x2:0,1,u20").start
    3
    """
    check_length(source)
    return _read_text(source) if isinstance(source, str) else _read_file(source)


def _read_file(data: bytes) -> Board:
    # MBF has no signature, and a dense one can be all printable. But its mine count only reads as
    # text from 2,304 up, and no text board holds that many different pairs of bytes.
    try:
        return Board(read_mbf(data), None)
    except BoardError:
        for signature, refusal in FOREIGN_FILES.items():
            if data.startswith(signature):
                raise BoardError(refusal) from None
        text = decode(data)
        # Broken MBF is binary. One stray control character further in does not make text so.
        if CONTROL.search(text[:4]) or len(CONTROL.findall(text[:1024])) > 1:
            raise
    return _read_text(text)


def _read_text(text: str) -> Board:
    lines = clean_lines(text)
    if not lines:
        raise BoardError(Message("There is no board here: the text is empty."))
    if any(_is_grid_row(line) and not SIZE_TITLE.fullmatch(line.text) for line in lines):
        return Board(text_grid.read_grid(lines), None)
    for index, line in enumerate(lines):
        if ptt.holds_link(line) or tatham.holds_id(line):
            return _read_link_or_id(lines[:index], lines[index:])
    # A broken ID or link goes to its own reader, which can say what is wrong with it.
    if tatham.resembles_id(lines[-1]):
        return tatham.read_id(lines[-1:])
    if ptt.resembles_link(lines[-1]):
        return Board(ptt.read_link(lines[-1:]), None)
    if header := position_header(lines):
        raise BoardError(
            Message(
                "Line %(line)s starts a position (.mine), which does not say where the "
                "mines are. Give a layout, or use “minesweeper solve” to analyse the position.",
                line=header.number,
            )
        )
    return Board(_read_digits(lines), None)


def _is_grid_row(line: Line) -> bool:
    # Among groups of characters, a dot or an x is more likely a slip in hex or part of a title.
    signed = "*" in line.text or (GRID_SIGN.search(line.text) and not line.grouped)
    if not (signed and text_grid.mostly_cells(line)):
        return False
    return not (tatham.resembles_id(line) or ptt.resembles_link(line))


def _read_link_or_id(title: Sequence[Line], lines: Sequence[Line]) -> Board:
    if mbf_hex.holds_hex(title):
        check_ended(lines)
    if ptt.holds_link(lines[0]):
        return Board(ptt.read_link(lines), None)
    return tatham.read_id(lines)


def _read_digits(lines: Sequence[Line]) -> Layout:
    """Tell hex from a grid such as "1x1" over "111", whose only mines hide among digits."""
    hex_lines = list(filter(mbf_hex.looks_like_hex, lines))
    could_be_rows = all(text_grid.all_cells(line.text) and not line.grouped for line in hex_lines)
    if not could_be_rows:
        return mbf_hex.read_hex(lines)
    if not hex_lines or any(map(_is_grid_row, lines)):
        return text_grid.read_grid(lines)
    try:
        return mbf_hex.read_hex(lines)
    except BoardError as error:
        raise BoardError(
            Message(
                "As a grid this has no mine: write * or x for one. Nor is it MBF hex. %(cause)s",
                cause=error.message,
            )
        ) from None
