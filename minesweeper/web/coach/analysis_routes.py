"""The analysis board. Its address holds the whole position, so nothing is stored."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.formats.position_code import read_code, write_code
from minesweeper.messages import Message
from minesweeper.play.coach import study
from minesweeper.rules.size import LEVELS, BoardError
from minesweeper.rules.view import View
from minesweeper.runtime import jobs
from minesweeper.web import metered, visitor
from minesweeper.web.board.diagram import Diagram, proof_step
from minesweeper.web.board.words.advice import with_odds
from minesweeper.web.board.words.hints import hint_note
from minesweeper.web.board.words.notes import Note
from minesweeper.web.coach import analysis_forms as forms
from minesweeper.web.coach.analysis_words import clash_note, summary
from minesweeper.web.coach.forms import chosen_cell

blueprint = Blueprint("analysis", __name__)


@blueprint.get("/analyse")
def page() -> str:
    """Show the analysis board with the position in the address, or an empty beginner board."""
    return _show(_position())


@blueprint.post("/analyse")
def change() -> Response | tuple[str, int]:
    """Paint a cell, paste a position or resize the board, and redirect to the new position."""
    view = _position()
    try:
        if "cell" in request.form:
            changed = forms.painted(view, chosen_cell(view.size))
        elif "text" in request.form or request.files:
            changed = forms.pasted()
        else:
            changed = forms.resized(view)
    except BoardError as error:
        return _show(view, error.message), 422
    brush = request.form.get("brush")
    return redirect(url_for(".page", position=write_code(changed), brush=brush), 303)


def _position() -> View:
    code = request.values.get("position")
    return read_code(code) if code else View.covered(LEVELS["beginner"])


def _show(view: View, error: Message | str | None = None) -> str:
    visitor.known_player()  # Loads their theme and language.
    found, step, code = study.analyse(view, metered.solve), proof_step(), write_code(view)
    if found.clash:
        board = Diagram(view, clash_note(found.clash, view))
    elif step and found.hint:
        board = Diagram(view, hint_note(found.hint, view, step))
    else:
        board = Diagram(view, with_odds(Note([summary(found, view)]), found.odds), found.odds)
    with metered.in_request(large=view.size.cells > jobs.MOST_CELLS):
        return render_template(
            "coach/analyse.html",
            board=board,
            found=found,
            code=code,
            step_url=lambda why: url_for(".page", position=code, why=why),
            brushes=forms.BRUSHES,
            brush=request.values.get("brush", "1"),
            error=error,
        )
