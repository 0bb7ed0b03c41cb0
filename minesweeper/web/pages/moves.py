"""Taking moves, from the page's script or from the plain form."""

import re

from flask import Blueprint, abort, flash, get_template_attribute, request, session
from werkzeug import Response

from minesweeper.play import moves
from minesweeper.play.moves import Action, Batch, Outcome, Presence
from minesweeper.rules.attempt import Control
from minesweeper.rules.minefield import Move
from minesweeper.web import game_page, visitor
from minesweeper.web.present.announcements import announcement
from minesweeper.web.services import database, from_htmx

blueprint = Blueprint("moves", __name__)

ON_A_CELL = {move.value: move for move in (Move.REVEAL, Move.FLAG, Move.CHORD)}
CONTROLS: dict[str, Control | Presence] = {
    kind.value: kind for kind in (*Control, *Presence) if kind is not Control.TAKE_BACK
}
CELL = re.compile(r" *([0-9]{1,4}) *, *([0-9]{1,4}) *")
PAGE = re.compile(r"[A-Za-z0-9_-]{1,32}")


@blueprint.post("/games/<token:game_id>/moves")
def post(game_id: str) -> Response:
    batch = _batch()
    outcome = moves.send(database(), visitor.player_id(), game_id, batch, visitor.meter)
    visitor.recognise(outcome.player)
    if from_htmx():
        return _fragment(outcome, batch)
    if outcome.problem:
        flash(outcome.problem)
    if batch.actions and isinstance((last := batch.actions[-1]).kind, Move):
        session["last_move"] = game_id, last.kind.value, f"{last.row},{last.col}"
    return game_page.redirect_to(game_id)


def _batch() -> Batch:
    form = request.form
    version = _count("version") if "version" in form else None
    if "moves" not in form:
        return Batch([_action(form.get("move", ""), form.get("cell", ""))], version=version)
    page = form.get("page", "")
    if not PAGE.fullmatch(page):
        abort(400, "The field “page” must be up to 32 letters and digits.")
    first = _count("first")
    if first < 1:
        abort(400, "Moves are numbered from 1.")
    # One over the limit is enough to be refused for it.
    words = form["moves"].split()[: moves.MOVES_PER_REQUEST + 1]
    return Batch([_action(*word.partition(":")[::2]) for word in words], page, first, version)


def _action(move: str, cell: str) -> Action:
    if move in CONTROLS:
        return Action(CONTROLS[move])
    if move not in ON_A_CELL:
        abort(400, "A move is reveal, flag or chord.")
    found = CELL.fullmatch(cell)
    if not found:
        abort(400, "A cell is written ROW,COL, both counted from 0.")
    return Action(ON_A_CELL[move], int(found[1]), int(found[2]))


def _count(name: str) -> int:
    text = request.form.get(name, "")
    if not (text.isdecimal() and len(text) < 10):
        abort(400, f"The field “{name}” must be a whole number.")
    return int(text)


def _fragment(outcome: Outcome, batch: Batch) -> Response:
    saved = outcome.saved
    board = game_page.board_of(saved)
    html = get_template_attribute("partials/answer.html", "answer")(
        board=board,
        redraw=outcome.redraw,
        whole=batch.version is None,
        said=announcement(board, outcome.applied, batch.actions),
        problem=outcome.problem,
        offers=game_page.offers_for(saved) if board.over else None,
    )
    headers = {"Game-Version": str(board.version)}
    is_news = outcome.applied if batch.version is None else batch.version < board.version
    if board.over and is_news:
        headers["HX-Trigger"] = f"game-{board.status}"
    return Response(html, headers=headers, content_type="text/html; charset=utf-8")
