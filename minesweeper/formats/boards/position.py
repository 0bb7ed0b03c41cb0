"""JSMinesweeper's `.mine` files: what a player sees in the middle of a game."""

import re
from collections.abc import Sequence

from minesweeper.formats import text
from minesweeper.formats.boards.text_grid import check_clues
from minesweeper.formats.text import Line, whole_number
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import BoardError, Size, check_size
from minesweeper.rules.view import FLAG, HIDDEN, View, is_open

HEADER = re.compile(r"(\d++) *+x *+(\d++) *+x *+(\d++)", re.ASCII | re.IGNORECASE)
STATES = {str(clue): clue for clue in range(9)} | {"h": HIDDEN, "f": FLAG, "m": FLAG, "?": FLAG}
ADVICE = Message("Write 0-8 for an open cell, H for a covered one, and F, M or ? for a marked one.")


def read_position(data: bytes) -> View:
    r"""Read a `.mine` file, a game in progress below a WIDTHxHEIGHTxMINES line, as a view.

    Raises `BoardError` if it is malformed or over 1 MB. Its numbers may still contradict.

    >>> list(read_position(b"3x1x1\n1FH\n").cells) == [1, FLAG, HIDDEN]
    True
    """
    text.check_length(data)
    lines = text.clean_lines(text.decode(data))
    if not lines:
        raise BoardError(Message("The file is empty."))
    for index, line in enumerate(lines):
        if HEADER.fullmatch(line.text):
            return _read_view(line, lines[index + 1 :])
    text.check_decoded(lines)
    raise lines[0].refusal(
        "Line %(line)s does not start a position, "
        "whose first line is WIDTHxHEIGHTxMINES, such as 9x9x10."
    )


def find_position(lines: Sequence[Line]) -> int | None:
    """Return the index of the first WIDTHxHEIGHTxMINES line if a position follows it, else None.

    The rows of that width must have only 0-8, H, F, M and ?, with at least one covered cell, since
    "1x2x1" alone may be a grid's row or a title.
    """
    for index, line in enumerate(lines):
        if header := HEADER.fullmatch(line.text):
            rows = [row.characters.lower() for row in lines[index + 1 :][: whole_number(header[2])]]
            rows = [row for row in rows if len(row) == whole_number(header[1])]
            # Hex has an F too, but then it usually has other letters, or 9.
            drawn = set("".join(rows))
            return index if drawn & set("hm?f") and drawn <= STATES.keys() else None
    return None


def read_as_layout(lines: Sequence[Line]) -> Layout:
    """Read a `.mine` position, from its size line on, as a layout with mines on its flagged cells.

    Raises `BoardError` if it is malformed, has not as many flags as mines, or has a number that
    disagrees with them.
    """
    view = _read_view(lines[0], lines[1:])
    size = view.size
    if view.mines_left:
        raise lines[0].refusal(
            "Line %(line)s starts a position (.mine), which does not say where the "
            "mines are. Give a layout, or paste the position under Learn, Analyse."
        )
    marked = (cell for cell, state in enumerate(view.cells) if state == FLAG)
    layout = Layout.of(size.width, size.height, marked)
    cells = "".join(line.characters for line in lines[1 : size.height + 1])
    wrong_marks = Message(
        "Line %(line)s starts a position (.mine) whose marks cannot be its mines. %(cause)s",
        line=lines[0].number,
    )
    with text.explained_as(wrong_marks):
        check_clues(layout, cells, lines[1:], clues="012345678")
    return layout


def _read_view(header: Line, lines: Sequence[Line]) -> View:
    size, cells = Size(*map(whole_number, re.findall("[0-9]+", header.text))), bytearray()
    with text.size_on(header):
        check_size(size)
    for line in lines[: size.height]:
        row = text.row_cells(line, lines[0], "".join(STATES), ADVICE)
        if len(row) != size.width:
            raise line.plural_refusal(
                "Line %(line)s has %(num)s cell, but line %(header)s gives a width of %(width)s.",
                "Line %(line)s has %(num)s cells, but line %(header)s gives a width of %(width)s.",
                len(row),
                header=header.number,
                width=size.width,
            )
        cells.extend(STATES[character] for character in row)
    if len(lines) < size.height:
        last = lines[-1] if lines else header
        raise last.plural_refusal(
            "The position is cut off after line %(line)s: it has %(num)s row of %(height)s.",
            "The position is cut off after line %(line)s: it has %(num)s rows of %(height)s.",
            len(lines),
            height=size.height,
        )
    text.check_comments(lines[size.height :])
    covered = size.cells - sum(map(is_open, cells))
    if size.mines > covered:
        raise header.plural_refusal(
            "Line %(line)s gives a mine count of %(mines)s, "
            "but the position has %(num)s covered cell.",
            "Line %(line)s gives a mine count of %(mines)s, "
            "but the position has %(num)s covered cells.",
            covered,
            mines=size.mines,
        )
    return View(size, bytes(cells))
