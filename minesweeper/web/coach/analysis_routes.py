"""The analysis board. Its address holds the whole position, so nothing is stored."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper import formats
from minesweeper.explaining.notes import Mark, Note
from minesweeper.formats.position_code import read_code, write_code
from minesweeper.messages import Message, Plural
from minesweeper.play.coach import study
from minesweeper.play.game.solver_tasks import Studied
from minesweeper.rules.size import LEVELS, BoardError, Cell, Size, check_sides
from minesweeper.rules.view import FLAG, HIDDEN, View
from minesweeper.runtime import jobs
from minesweeper.solver import Clash
from minesweeper.web import metered, visitor
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.words.advice import with_odds
from minesweeper.web.board.words.hints import ALL_OPEN, NONE_FOUND, NONE_SAFE, hint_note
from minesweeper.web.coach.forms import chosen_cell, proof_step

blueprint = Blueprint("analysis", __name__)

BRUSHES = {"covered": HIDDEN, "flag": FLAG} | {str(number): number for number in range(9)}


@blueprint.get("/analyse")
def page() -> str:
    """Show the address's `position`, or a covered board, with its odds, hint step or fault."""
    return _show(_position())


@blueprint.post("/analyse")
def change() -> Response | tuple[str, int]:
    """Paint a cell, read a pasted or uploaded position, or resize, as the posted fields say.

    Redirect to the new position, or for bad input show the old one with the error and a 422.
    """
    view = _position()
    try:
        if "cell" in request.form:
            changed = _painted(view, chosen_cell(view.size))
        elif "text" in request.form or request.files:
            changed = _pasted()
        else:
            changed = _resized(view)
    except BoardError as error:
        return _show(view, error.message), 422
    brush = request.form.get("brush")
    return redirect(url_for(".page", position=write_code(changed), brush=brush), 303)


def _position() -> View:
    code = request.values.get("position")
    return read_code(code) if code else View.covered(LEVELS["beginner"])


def _pasted() -> View:
    upload = request.files.get("file")
    data = upload.read() if upload else request.form.get("text", "").encode()
    if not (upload or data.strip()):
        raise BoardError(Message("Paste a position, or choose a file."))
    return formats.read_position(data)


def _resized(view: View) -> View:
    """Return the position at the request's size, with each cell in its old row and column."""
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


def _painted(view: View, cell: Cell) -> View:
    """Return the position with the request's brush put on a cell, or taken off if it is there."""
    name = "flag" if request.values.get("move") == "flag" else request.values.get("brush", "")
    if name not in BRUSHES:
        raise BoardError(Message("Choose what to draw: a covered cell, a flag or a number."))
    cells = bytearray(view.cells)
    cells[cell] = HIDDEN if cells[cell] == BRUSHES[name] else BRUSHES[name]
    return View(view.size, bytes(cells))


def _summary(found: Studied, view: View) -> Message:
    """Return one sentence on a position: how many cells are safe, or why none is named."""
    if min(view.cells) >= HIDDEN:
        return Message("Pick a number, and put it on the board. Or paste a position.")
    if safe := len(found.safe):
        return Plural("%(num)s cell is certainly safe.", "%(num)s cells are certainly safe.", safe)
    if found.hint and found.hint.guess is None:
        return ALL_OPEN
    return NONE_FOUND if found.odds and not found.odds.exact else NONE_SAFE


def _clash_note(clash: Clash, view: View) -> Note:
    mines = view.size.mines
    if not clash.with_mine_count and len(clash.numbers) == 1:
        words = Message("Impossible: the red number does not have that many covered neighbours.")
    elif not clash.with_mine_count:
        words = Message("Impossible: no layout of mines fits all the red numbers.")
    elif clash.numbers:
        words = Plural(
            "Impossible with %(num)s mine: what is marked in red needs another mine count.",
            "Impossible with %(num)s mines: what is marked in red needs another mine count.",
            mines,
        )
    else:
        words = Plural(
            "Impossible: no covered cell is left for the mine.",
            "Impossible: there are too few covered cells for %(num)s mines.",
            mines,
        )
    return Note([words]).marking(Mark.FAILS, clash.numbers)


def _show(view: View, error: Message | str | None = None) -> str:
    visitor.known_player()  # Loads their theme and language.
    found, step, code = study.analyse(view, metered.solve), proof_step(), write_code(view)
    brush = request.values.get("brush")
    if found.clash:
        board = Drawing(view, _clash_note(found.clash, view))
    elif step and found.hint:
        board = Drawing(view, hint_note(found.hint, view, step))
    else:
        board = Drawing(view, with_odds(Note([_summary(found, view)]), found.odds), found.odds)
    with metered.in_request(large=view.size.cells > jobs.MOST_CELLS):
        return render_template(
            "coach/analyse.html",
            board=board,
            found=found,
            code=code,
            step_url=lambda why: url_for(".page", position=code, why=why, brush=brush),
            brushes=BRUSHES,
            brush=brush or "1",
            error=error,
        )
