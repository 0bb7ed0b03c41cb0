"""Telling which format a pasted text or an uploaded file is in, and reading it.

The first format whose signature fits is used. docs/formats.md lists the signatures in order.
"""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from minesweeper.formats import replays, text
from minesweeper.formats.boards import alphabets, heading, mbf, position, ptt, tatham, text_grid
from minesweeper.formats.text import Line
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import BoardError, Cell

MBF = Message("MBF")
HEX = Message("MBF hex")
POSITION = Message("Position with every mine marked")

# "Board:" alone may be a grid's title. A replay has timed events too, or is cut off before them.
SURE_RAWVF = re.compile(
    r"(?:^|\r)[ \t]*+-?\d++[.,]\d++ ++[a-z]{2}|\ARawVF_Version[^*]*+\Z", re.MULTILINE
)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
DOCUMENT = Message(
    "This file is a spreadsheet, a document or a zip archive, by its first bytes. "
    "Save the board as plain text, CSV or MBF."
)
PICTURE = Message(
    "This file is a picture, by its first bytes. Save the board as plain text, CSV or MBF."
)
FOREIGN_FILES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf"): DOCUMENT,
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): PICTURE,
}
NOT_MBF = Message("This file is not text, nor a replay, nor whole MBF. %(cause)s")
NOT_HEX = Message("As a grid this has no mine: write * or x for one. Nor is it MBF hex. %(cause)s")


@dataclass(frozen=True, slots=True)
class Board:
    """A layout, and the safe cell to start on if its source names one."""

    layout: Layout
    start: Cell | None
    # These say what it was read from, and do not count when boards are compared.
    format: Message | None = field(default=None, compare=False)
    from_replay: bool = field(default=False, compare=False)


def read_board(source: str | bytes) -> Board:
    r"""Read a board from pasted text or a file's bytes, telling the format from the content.

    It may be a text grid, MBF or its hex, a PTT link, a Tatham game ID, a position with every mine
    flagged, or a replay. Only a Tatham ID gives a start cell. Raises `BoardError` for anything
    else, or over 1 MB.

    >>> read_board("My board\n..*\n...").layout.mines
    [2]
    >>> read_board("3x2:0,1,u20").start
    3
    """
    text.check_length(source)
    if isinstance(source, str):
        pasted = source.encode(errors="replace")
        return _replay(pasted) if _is_replay(pasted) else _read_text(source)
    # MBF comes first, because it can start like anything: "PK\3\4" is 80×75 with 772 mines.
    if mbf.is_mbf(source):
        return Board(mbf.read_mbf(source), None, MBF)
    for starts, refusal in FOREIGN_FILES.items():
        if source.startswith(starts):
            raise BoardError(refusal)
    if _is_replay(source):
        return _replay(source)
    decoded = text.decode(source)
    # One stray control character after the start does not make a file binary.
    if CONTROL.search(decoded[:4]) or len(CONTROL.findall(decoded[:1024])) > 1:
        with text.explained_as(NOT_MBF):
            return Board(mbf.read_mbf(source), None, MBF)
    return _read_text(decoded)


def _read_text(source: str) -> Board:
    source = alphabets.without_chat(source)
    lines = text.clean_lines(source)
    if not lines:
        raise BoardError(Message("There is no board here: the text is empty."))
    if not any(map(text_grid.is_mined_row, lines)) and (board := _read_other_than_grid(lines)):
        return board
    return Board(text_grid.read_grid(lines, text.blank_lines(source)), None, Message("Text grid"))


def _read_other_than_grid(lines: Sequence[Line]) -> Board | None:
    """Read a link, an ID, a position or hex. Return None if the lines are more like a grid."""
    for index, line in enumerate(lines):
        if ptt.holds_link(line) or tatham.holds_id(line):
            return _link_or_id(lines[:index], lines[index:])
    if (start := position.find_position(lines)) is not None:
        return Board(position.read_as_layout(lines[start:]), None, POSITION)
    if mbf.holds_hex(lines):
        return Board(mbf.read_hex(lines), None, HEX)
    # A broken board goes to its own reader too, which can say what is wrong with it.
    if tatham.resembles_id(lines[-1]) or ptt.resembles_link(lines[-1]):
        return _link_or_id(lines[:-1], lines[-1:])
    if _is_grid_of_digits(lines) or _is_table(lines) or "*" in lines[-1].text:
        return None
    if not any(map(mbf.starts_hex, lines)):
        return None
    may_be_grid = all(line.characters.isdigit() and not line.grouped for line in lines[-2:])
    with text.explained_as(NOT_HEX) if may_be_grid else nullcontext():
        return Board(mbf.read_hex(lines), None, HEX)


def _is_replay(data: bytes) -> bool:
    name = replays.format_of(data)
    return bool(SURE_RAWVF.search(text.decode(data)) if name == "RAWVF" else name)


def _replay(data: bytes) -> Board:
    name = Message("%(format)s replay", format=replays.format_of(data))
    return Board(replays.read_recording(data).layout, None, name, from_replay=True)


def _is_grid_of_digits(lines: Sequence[Line]) -> bool:
    """Return whether the lines are a grid with mines among digits, as "1x1" or "191" are."""
    rows = [line for line in lines if alphabets.all_cells(line.text)]
    if any(line.grouped for line in rows):
        return False
    if len(rows) == 1 and re.search("09|90", rows[0].characters):
        return False  # The start of a beginner board's hex.
    return any(heading.is_size(line) or "9" in line.text for line in rows)


def _is_table(lines: Sequence[Line]) -> bool:
    """Return whether most separated numbers are single digits, unlike hex, which comes in pairs."""
    fields = [it for line in lines if len(line.fields) > 1 for it in line.fields if it.isdigit()]
    return 2 * sum(len(it) == 1 for it in fields) > len(fields) > 1


def _link_or_id(title: Sequence[Line], lines: Sequence[Line]) -> Board:
    if mbf.holds_hex(title):
        raise text.after_the_end(lines[0])
    if tatham.resembles_id(lines[0]) and not ptt.holds_link(lines[0]):
        return Board(*tatham.read_id(lines), Message("Tatham ID"))
    return Board(ptt.read_link(lines), None, Message("PTT link"))
