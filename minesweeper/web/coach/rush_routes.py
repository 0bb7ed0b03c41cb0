"""Rush: its rules, the puzzle being asked, and the result with the misses."""

from typing import Any

from flask import (
    Blueprint,
    get_template_attribute,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from werkzeug import Response

from minesweeper import solver
from minesweeper.explaining.notes import Note
from minesweeper.formats.position_code import read_code
from minesweeper.model.game import ANSWER
from minesweeper.model.puzzle import Kind
from minesweeper.model.rush import MOST_MISSES, SECONDS, Rush
from minesweeper.play.coach import rushes, study
from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.runtime import clock
from minesweeper.web import metered, visitor
from minesweeper.web.board.cells import Drawing
from minesweeper.web.coach import forms, puzzle_boards
from minesweeper.web.coach.puzzle_boards import GAVE_UP
from minesweeper.web.services import database, services

blueprint = Blueprint("rush", __name__)


@blueprint.get("/rush")
def page() -> str:
    """Show the puzzle that the player's rush now asks, or else their last result or the rules.

    After a rush, the query's `puzzle` (from 1) and `why` choose a step of one of its proofs.
    """
    rush, now = rushes.latest(database(), visitor.player_or_stranger()), clock.steady()
    if rush.is_running(now):
        is_current = request.args.get("turn") == rush.turn
        flags = forms.flags_in(rushes.asked(rush)) if is_current else set()
        return _render(
            rush,
            "asking",
            _asked(rush, flags),
            left=rush.ends_at - now,
            flags=forms.flags_field(flags),
            dropped=is_current and "dropped" in request.args,
        )
    if not rush.puzzles:
        return _render(
            rush, "rules", Drawing(View.covered(solver.PUZZLE_BOARD)), left=1000 * SECONDS
        )
    return _result(rush)


@blueprint.post("/rush")
def start() -> Response:
    """Start a rush unless one is running, or with `stop` end it. Redirect to its page."""
    if "stop" not in request.form:
        player = visitor.ensure_player()
        services().limits.count_new_game(player)
        rushes.start(database(), player, metered.solve)
    elif known := visitor.known_player():
        rushes.stop(database(), known)
    return redirect(url_for(".page"), 303)


@blueprint.post("/rush/moves")
def move() -> Response:
    """Take a flag or an answer for the puzzle that `turn` names, and lead to the rush's page.

    A move for any other puzzle, as from a second tab, is dropped, and the page says so.
    While the rush runs, a script gets the changed parts at once, which saves a round trip. This
    runs where a game's moves do, so it must be as quick: it never asks the solver.
    """
    player, turn, flags = visitor.recall(), request.form.get("turn", ""), set[Cell]()
    rush = rushes.latest(database(), player) if player else Rush()
    dropped = turn != rush.turn
    if player and rush.is_running(clock.steady()) and not dropped:
        answer, flags = forms.answer_or_flags(rushes.asked(rush))
        if answer is not None:
            rush, flags = rushes.answer(database(), player, turn, answer), set()
    url = url_for(".page", turn=turn if flags else None, flags=forms.flags_field(flags))
    now = clock.steady()
    if dropped and rush.is_running(now):
        return redirect(url_for(".page", turn=rush.turn, dropped=1), 303)
    # A browser that posts the form itself names HTML in its `Accept`, and `fetch` does not.
    if "text/html" in request.headers.get("Accept", "") or not rush.is_running(now):
        return redirect(url, 303)
    html = get_template_attribute("coach/rush_parts.html", "answer")(
        rush, _asked(rush, flags), forms.flags_field(flags), rush.ends_at - now, MOST_MISSES
    )
    return make_response(html, {"Content-Location": url})


def _asked(rush: Rush, flags: set[Cell]) -> Drawing:
    board = puzzle_boards.task(Kind.SAFE, rushes.asked(rush), flags)
    # The task is the same each time, so it is stated only once.
    return Drawing(board.view) if rush.answers else board


def _result(rush: Rush) -> str:
    """Show the last puzzle that was asked, or the queried one with its proof, and the misses."""
    is_decided = len(rush.misses) == MOST_MISSES or len(rush.answers) == len(rush.puzzles)
    asked = len(rush.answers) + (not is_decided)
    number = request.args.get("puzzle", 0, type=int)
    if 1 <= number <= asked:
        board = _verdict(rush, number - 1, forms.proof_step())
    else:
        number, board = 0, _verdict(rush, asked - 1, ANSWER)
        board = Drawing(board.view, Note(marks=board.note.marks, letters=board.note.letters))
    return _render(
        rush,
        "result",
        board,
        number=number,
        misses={index + 1: _verdict(rush, index, ANSWER) for index in rush.misses},
        step_url=lambda why: url_for(".page", puzzle=number, why=why),
    )


def _verdict(rush: Rush, index: int, step: int | None) -> Drawing:
    view = read_code(rush.puzzles[index].position)
    solution = study.solution(Kind.SAFE, view, metered.solve)
    assert solution
    return puzzle_boards.verdict(view, solution, (*rush.answers, GAVE_UP)[index], step)


def _render(rush: Rush, phase: str, board: Drawing, **values: Any) -> str:
    values = {"left": 0, "number": 0, "misses": {}, "step_url": None, "dropped": False} | values
    return render_template(
        "coach/rush.html", rush=rush, phase=phase, board=board, most_misses=MOST_MISSES, **values
    )
