"""Puzzles: a safe cell, the best guess or the fewest clicks."""

from typing import Any, NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from werkzeug import Response

from minesweeper.formats.position_code import read_puzzle_code, write_puzzle_code
from minesweeper.messages import Message
from minesweeper.model.player import Player
from minesweeper.model.puzzle import MOST_CELLS, Kind
from minesweeper.play.coach import puzzles, rushes, study
from minesweeper.play.coach.click_puzzle import ClickPuzzle
from minesweeper.play.replays import replays
from minesweeper.rules.view import HIDDEN, View
from minesweeper.runtime import clock
from minesweeper.solver import Solution
from minesweeper.web import metered, visitor
from minesweeper.web.board.cells import Drawing
from minesweeper.web.coach import forms, puzzle_boards
from minesweeper.web.coach.puzzle_boards import GAVE_UP
from minesweeper.web.services import database, services

blueprint = Blueprint("puzzles", __name__)

# How long a request may spend on reviewing new games, whose mistakes become puzzles.
CATCH_UP_SECONDS = 0.4
RATED = "rated"  # As a `pattern`, it asks for rated puzzles even while others are due.
# Looking at a page stores no player, so a stranger's rated puzzle is kept in their cookie.
_IN_COOKIE = "puzzle"


class _Puzzle(NamedTuple):
    code: str
    kind: Kind
    view: View
    solution: Solution


@blueprint.get("/puzzles")
def next_puzzle() -> str:
    """Show a new puzzle of the query's `pattern`, or abort with a 404 if that is unknown.

    With no pattern, first review the player's new games briefly. Then show a waiting puzzle (a
    mistake of theirs, or a miss to repeat), or else their rated one.
    """
    player, pattern = visitor.player_or_stranger(), _chosen_pattern()
    if not pattern:
        replays.catch_up(database(), player.id, metered.solve, CATCH_UP_SECONDS)
        if due := puzzles.due(database(), player):
            return puzzle(due[0].position)
    if pattern in puzzles.TOPICS:
        return puzzle(puzzles.new(database(), player, pattern, metered.solve))
    return puzzle(_rated_puzzle(player))


@blueprint.get("/puzzles/<code>")
def puzzle(code: str) -> str:
    """Show the puzzle that `code` encodes, after any queried `flags`, `answer` or clicks `made`.

    A position that is over 100 cells, or is no puzzle of its kind, is a 404.
    """
    player, found = visitor.player_or_stranger(), _find(code)
    code, db = found.code, database()
    is_rated = code in (puzzles.dealt(db, player), session.get(_IN_COOKIE))
    board, right, state = _board(found, may_tell=not is_rated)
    kept, replay = puzzles.find(db, player, code)
    rating, change = puzzles.rating(db, player, code)
    scores = puzzles.scores(db, player)
    return render_template(
        "coach/puzzle.html",
        board=board,
        code=code,
        state=state,
        shown=request.args.get("shown", clock.now(), type=int),
        answered=right is not None,
        right=right,
        step_url=lambda why: _url(code, answer=state.get("answer", GAVE_UP), why=why),
        chosen=_chosen_pattern(),
        kept=kept,
        replay=replay,
        difficulty=found.solution.difficulty,
        rating=rating,
        is_rated=is_rated,
        change=change,
        scores=scores,
        weakest=puzzles.weakest(scores),
        waiting=len(puzzles.due(db, player)),
        best_rush=rushes.latest(db, player).best,
    )


@blueprint.post("/puzzles/<code>")
def move(code: str) -> Response:
    """Take a posted move in the puzzle that `code` encodes, and redirect to the result.

    A move that decides the puzzle, or giving up, is stored as the player's right or wrong answer.
    Any other, such as a flag, changes only the address.
    """
    found, shown = _find(code), request.form.get("shown", type=int)
    right, state = _play(found)
    if right is None:
        return redirect(_url(found.code, shown=shown, **state), 303)
    player, in_cookie = visitor.ensure_player(), session.get(_IN_COOKIE) == found.code
    services().limits.count_new_game(player)
    puzzles.answer(
        database(),
        player,
        found.code,
        found.solution,
        right=right,
        shown=shown,
        dealt_to_stranger=in_cookie,
    )
    if in_cookie:
        del session[_IN_COOKIE]
    return redirect(_url(found.code, **state), 303)


def _rated_puzzle(player: Player) -> str:
    """Return the code of the rated puzzle that the player has yet to answer, or deal them one."""
    if code := puzzles.dealt(database(), player) or session.get(_IN_COOKIE):
        return code
    code = puzzles.new(database(), player, None, metered.solve)
    if player.id:
        return puzzles.deal(database(), player, code)
    session[_IN_COOKIE] = code
    return code


def _play(found: _Puzzle) -> tuple[bool | None, dict[str, Any]]:
    """Return whether the posted move is right, or None if it is no answer, and the next query."""
    if "give_up" in request.form:
        return False, {"answer": GAVE_UP}
    if found.kind is Kind.CLICKS:
        played = _click_puzzle(found)
        played.play(forms.chosen_move(), forms.chosen_cell(found.view.size))
        return played.judge(metered.solve), {"made": forms.as_field(played.made)}
    answer, flags = forms.answer_or_flags(found.view)
    if answer is None:
        return None, {"flags": forms.flags_field(flags)}
    return answer in found.solution.right, {"answer": answer}


def _board(found: _Puzzle, *, may_tell: bool) -> tuple[Drawing, bool | None, dict[str, Any]]:
    """Return the board that the query describes, whether its answer is right, and its state.

    Anyone can type an answer into the address. So without `may_tell` the query gets no verdict.
    """
    _, kind, view, solution = found
    answer, covered = request.args.get("answer", type=int), []
    if kind is not Kind.CLICKS:
        covered = [cell for cell, state in enumerate(view.cells) if state == HIDDEN]
    if may_tell and answer is not None and answer in (GAVE_UP, *covered):
        board = puzzle_boards.verdict(view, solution, answer, forms.proof_step())
        return board, answer in solution.right, {"answer": answer}
    if kind is not Kind.CLICKS:
        flags = forms.flags_in(view)
        return puzzle_boards.task(kind, view, flags), None, {"flags": forms.flags_field(flags)}
    played = _click_puzzle(found)
    if played.has_ended and not may_tell:
        played = ClickPuzzle(view, solution, played.made[:-1])
    right = played.judge(metered.solve) if may_tell else None
    state = {"made": forms.as_field(played.made)}
    if right is False:
        return puzzle_boards.wrong_click(view, solution, played), right, state
    return puzzle_boards.clicks_so_far(played), right, state


def _click_puzzle(found: _Puzzle) -> ClickPuzzle:
    return ClickPuzzle(found.view, found.solution, forms.moves_in("made", found.view.size))


def _find(code: str) -> _Puzzle:
    kind, view = read_puzzle_code(code)
    solution = study.solution(kind, view, metered.solve) if view.size.cells <= MOST_CELLS else None
    if not solution:
        abort(404, Message("This position is not a puzzle."))
    return _Puzzle(write_puzzle_code(kind, view), kind, view, solution)


def _chosen_pattern() -> str | None:
    name = request.values.get("pattern")
    if name and name not in (*puzzles.TOPICS, RATED):
        abort(404, Message("There are no puzzles of that name."))
    return name or None


def _url(code: str, **query: Any) -> str:
    return url_for(".puzzle", code=code, pattern=_chosen_pattern(), **query)
