"""Which format a pasted text or an uploaded file is in: the first whose signature it has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from minesweeper.formats import replays
from minesweeper.formats.boards import alphabets, heading, mbf_hex, position, ptt, tatham, text_grid
from minesweeper.formats.boards.board import Board
from minesweeper.formats.boards.mbf import is_mbf, read_mbf
from minesweeper.formats.encoding import check_length, decode
from minesweeper.formats.text import Line, after_the_end, blank_lines, clean_lines
from minesweeper.messages import Message
from minesweeper.rules.size import BoardError

GRID = Message("Text grid")
MBF = Message("MBF")
HEX = Message("MBF hex")
LINK = Message("PTT link")
GAME_ID = Message("Tatham ID")
POSITION = Message("Position with every mine marked")

# "Board:" alone may be a grid's title. A replay has timed events too, or is cut off before them.
SURE_RAWVF = re.compile(
    r"(?:^|\r)[ \t]*+-?\d++[.,]\d++ ++[a-z]{2}|\ARawVF_Version[^*]*+\Z", re.MULTILINE
)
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


class Text(NamedTuple):
    lines: list[Line]
    blanks: list[Line]

    def first(self, test: Callable[[Line], bool]) -> int | None:
        return next((index for index, line in enumerate(self.lines) if test(line)), None)


def read_board(source: str | bytes) -> Board:
    r"""Read pasted text or an uploaded file, in any layout format.

    >>> read_board("My board\n..*\n...").layout.mines
    [2]
    >>> read_board("3x2:0,1,u20").start
    3
    """
    check_length(source)
    if isinstance(source, str):
        pasted = source.encode(errors="replace")
        return _replay(pasted) if _is_replay(pasted) else _read_text(source)
    read = next(read for has_signature, read in FILES if has_signature(source))
    return read(source)


def _read_text(source: str) -> Board:
    source = alphabets.without_chat(source)
    text = Text(clean_lines(source), blank_lines(source))
    if not text.lines:
        raise BoardError(Message("There is no board here: the text is empty."))
    read = next(read for has_signature, read in TEXTS if has_signature(text.lines))
    return read(text)


def _refuse_foreign(data: bytes) -> Board:
    raise BoardError(next(why for start, why in FOREIGN_FILES.items() if data.startswith(start)))


def _is_replay(data: bytes) -> bool:
    name = replays.format_of(data)
    return bool(SURE_RAWVF.search(decode(data)) if name == "RAWVF" else name)


def _replay(data: bytes) -> Board:
    name = Message("%(format)s replay", format=replays.format_of(data))
    return Board(replays.read_recording(data).layout, None, name, from_replay=True)


def _is_binary(data: bytes) -> bool:
    """One stray control character further in does not make a text so."""
    text = decode(data)
    return bool(CONTROL.search(text[:4])) or len(CONTROL.findall(text[:1024])) > 1


def _is_grid_of_digits(lines: Sequence[Line]) -> bool:
    """Whether the only mines hide among digits, as in "1x1" or "191" over "111"."""
    rows = [line for line in lines if alphabets.all_cells(line.text)]
    if any(line.grouped for line in rows):
        return False
    if len(rows) == 1 and re.search("09|90", rows[0].characters):
        return False  # The start of a beginner board's hex.
    return any(heading.is_size(line) or "9" in line.text for line in rows)


def _is_table(lines: Sequence[Line]) -> bool:
    """Whether most of what is separated is single cells. Hex comes in pairs."""
    fields = [it for line in lines if len(line.fields) > 1 for it in line.fields if it.isdigit()]
    return 2 * sum(len(it) == 1 for it in fields) > len(fields) > 1


def _grid(text: Text) -> Board:
    return Board(text_grid.read_grid(text.lines, text.blanks), None, GRID)


def _link_or_id(text: Text) -> Board:
    """A broken one goes to its own reader too, which can say what is wrong with it."""
    start = text.first(_holds_link_or_id)
    start = len(text.lines) - 1 if start is None else start
    title, lines = text.lines[:start], text.lines[start:]
    if mbf_hex.holds_hex(title):
        raise after_the_end(lines[0])
    if tatham.resembles_id(lines[0]) and not ptt.holds_link(lines[0]):
        return replace(tatham.read_id(lines), format=GAME_ID)
    return Board(ptt.read_link(lines), None, LINK)


def _holds_link_or_id(line: Line) -> bool:
    return ptt.holds_link(line) or tatham.holds_id(line)


def _position(text: Text) -> Board:
    lines = text.lines[position.find_position(text.lines) :]
    return Board(position.read_as_layout(lines), None, POSITION)


def _hex(text: Text) -> Board:
    return Board(mbf_hex.read_hex(text.lines), None, HEX)


def _broken_hex(text: Text) -> Board:
    try:
        return _hex(text)
    except BoardError as error:
        if any(line.grouped or not line.characters.isdigit() for line in text.lines[-2:]):
            raise
        raise BoardError(
            Message(
                "As a grid this has no mine: write * or x for one. Nor is it MBF hex. %(cause)s",
                cause=error.message,
            )
        ) from None


def _mbf(data: bytes) -> Board:
    return Board(read_mbf(data), None, MBF)


def _broken_mbf(data: bytes) -> Board:
    try:
        return _mbf(data)
    except BoardError as error:
        raise BoardError(
            Message(
                "This file is not text, nor a replay, nor whole MBF. %(cause)s", cause=error.message
            )
        ) from None


# Each table has signatures and their readers. The whole formats come first, and then what is left
# of broken ones, so that a refusal names the right format.
FILES: list[tuple[Callable[[bytes], bool], Callable[[bytes], Board]]] = [
    # MBF can start like anything: "PK\3\4" is 80×75 with 772 mines.
    (is_mbf, _mbf),
    (lambda data: data.startswith(tuple(FOREIGN_FILES)), _refuse_foreign),
    (_is_replay, _replay),
    (_is_binary, _broken_mbf),
    (lambda _: True, lambda data: _read_text(decode(data))),
]
TEXTS: list[tuple[Callable[[Sequence[Line]], bool], Callable[[Text], Board]]] = [
    (lambda lines: any(map(text_grid.is_mined_row, lines)), _grid),
    (lambda lines: any(map(_holds_link_or_id, lines)), _link_or_id),
    (lambda lines: position.find_position(lines) is not None, _position),
    (mbf_hex.holds_hex, _hex),
    (lambda lines: tatham.resembles_id(lines[-1]) or ptt.resembles_link(lines[-1]), _link_or_id),
    (_is_grid_of_digits, _grid),
    (_is_table, _grid),
    (lambda lines: any("*" in line.text for line in lines[-1:]), _grid),
    (lambda lines: any(map(mbf_hex.starts_hex, lines)), _broken_hex),
    (lambda _: True, _grid),
]
