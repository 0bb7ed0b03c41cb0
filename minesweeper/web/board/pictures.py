"""The pictures on the help page, drawn as in a lesson."""

from minesweeper.explaining.notes import Mark, Note
from minesweeper.messages import Message
from minesweeper.model.lesson import cells_of, read_picture
from minesweeper.web.board.cells import Drawing


def _picture(signs: str, caption: Message) -> Drawing:
    note = Note([caption])
    for sign, mark in ("!", Mark.CLUE), ("o", Mark.SAFE), ("m", Mark.MINE):
        note = note.marking(mark, cells_of(signs, sign))
    return Drawing(read_picture(signs).view, note)


RULES = (
    _picture("F### #!## ##F#", Message("This 2 has two mines among its eight neighbours.")),
    _picture(".... .!.. ..m* ..##", Message("This 1 touches one covered cell: a mine.")),
    _picture("...o .F!o ...o", Message("This 1 has its flag, so a chord opens the rest.")),
)
HINTS = (
    _picture(
        ".... .!!. ..mo ..*#",
        Message("A hint draws a ghost flag on a mine that it proves, and a tick on a safe cell."),
    ),
)
