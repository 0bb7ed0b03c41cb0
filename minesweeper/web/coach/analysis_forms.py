"""The ways to change the position on the analysis board."""

from flask import request

from minesweeper import formats
from minesweeper.messages import Message
from minesweeper.rules.size import BoardError, Cell, Size, check_sides
from minesweeper.rules.view import FLAG, HIDDEN, View

BRUSHES = {"covered": HIDDEN, "flag": FLAG} | {str(number): number for number in range(9)}


def pasted() -> View:
    """Return the position in the request's uploaded file or, without one, in its pasted text."""
    upload = request.files.get("file")
    data = upload.read() if upload else request.form.get("text", "").encode()
    if not (upload or data.strip()):
        raise BoardError(Message("Paste a position, or choose a file."))
    return formats.read_position(data)


def resized(view: View) -> View:
    """Return the position with the request's width, height and mine count.

    Cells keep their rows and columns, and new ones are covered. Raises `BoardError` for a bad size.
    """
    old = view.size
    width, height, mines = (
        request.values.get(name, 0, type=int) if name in request.values else getattr(old, name)
        for name in ("width", "height", "mines")
    )
    check_sides(width, height)
    size = Size(width, height, mines)
    if not 0 < mines <= size.cells:
        raise BoardError(
            Message("The mine count must be a whole number from 1 to %(most)s.", most=size.cells)
        )
    places = map(size.locate, range(size.cells))
    return View(
        size, bytes(view.cells[old.cell(*it)] if old.contains(*it) else HIDDEN for it in places)
    )


def painted(view: View, cell: Cell) -> View:
    """Return the position with the request's brush put on a cell, or taken off if it is there."""
    name = "flag" if request.values.get("move") == "flag" else request.values.get("brush", "")
    if name not in BRUSHES:
        raise BoardError(Message("Choose what to draw: a covered cell, a flag or a number."))
    cells = bytearray(view.cells)
    cells[cell] = HIDDEN if cells[cell] == BRUSHES[name] else BRUSHES[name]
    return View(view.size, bytes(cells))
