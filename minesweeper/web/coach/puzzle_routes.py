"""Puzzles: find the safe cell."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.formats.position_code import read_code, write_code
from minesweeper.messages import Message
from minesweeper.model.seat import ANSWER
from minesweeper.play.coach import puzzles, study
from minesweeper.play.replays import replays
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, HIDDEN, View
from minesweeper.runtime import clock
from minesweeper.solver import PUZZLE_PATTERNS, Pattern, Proof
from minesweeper.web import metered, visitor
from minesweeper.web.board.diagram import Diagram, proof_step
from minesweeper.web.board.words import proofs, verdicts
from minesweeper.web.board.words.notes import Mark, Note
from minesweeper.web.coach.forms import as_field, chosen_cell, chosen_move, moves_in
from minesweeper.web.services import database, services

blueprint = Blueprint("puzzles", __name__)

# For reviewing the games that were played since the last visit.
CATCH_UP_SECONDS = 0.4
MOST_CELLS = 100
GAVE_UP = -1
TASK = Message("Find a cell that is certainly safe, and open it.")


@blueprint.get("/puzzles")
def next_puzzle() -> str:
    player, pattern = visitor.known_player(), _chosen_pattern()
    if player and not pattern:
        replays.catch_up(database(), player, metered.solve, seconds=CATCH_UP_SECONDS)
        for puzzle in puzzles.due(database(), player)[:1]:
            return _show(puzzles.position(puzzle))
    pattern = pattern or puzzles.weakest(puzzles.scores(database(), player))
    return _show(puzzles.fresh(pattern, metered.solve))


@blueprint.get("/puzzles/<code>")
def puzzle(code: str) -> str:
    return _show(read_code(code))


@blueprint.post("/puzzles/<code>")
def move(code: str) -> Response:
    view, shown = read_code(code), request.form.get("shown", type=int)
    proof, safe = _solution(view)
    answer = GAVE_UP
    if "give_up" not in request.form:
        answer, flags = chosen_cell(view.size), _flags(view)
        if view.cells[answer] != HIDDEN:
            return redirect(_url(view, flags, shown=shown), 303)
        if chosen_move() is Move.FLAG:
            return redirect(_url(view, flags ^ {answer}, shown=shown), 303)
        if answer in flags:
            return redirect(_url(view, flags, shown=shown), 303)
    player = visitor.ensure_player()
    services().limits.count_new_game(player)
    right = answer in safe
    puzzles.answer(database(), player, write_code(view), proof.pattern, right=right, shown=shown)
    return redirect(_url(view, set(), answer=answer), 303)


def _show(view: View) -> str:
    player, code = visitor.known_player(), write_code(view)
    (proof, safe), flags = _solution(view), _flags(view)
    answer = request.args.get("answer", type=int)
    if answer not in (GAVE_UP, *(cell for cell, state in enumerate(view.cells) if state == HIDDEN)):
        answer = None
    if answer is None:
        states = (FLAG if cell in flags else state for cell, state in enumerate(view.cells))
        board = Diagram(View(view.size, bytes(states)), Note([TASK]))
    else:
        board = Diagram(view, _verdict(view, answer, proof, safe))
    kept, replay = puzzles.find(database(), player, code)
    scores = puzzles.scores(database(), player)
    return render_template(
        "coach/puzzle.html",
        board=board,
        code=code,
        flags=as_field([(Move.FLAG, cell) for cell in sorted(flags)]),
        shown=request.args.get("shown", clock.now(), type=int),
        answered=answer is not None,
        right=answer in safe,
        step_url=lambda why: _url(view, set(), answer=answer, why=why),
        chosen=_chosen_pattern(),
        kept=kept,
        replay=replay,
        scores=scores,
        weakest=puzzles.weakest(scores),
        waiting=len(puzzles.due(database(), player)),
    )


def _verdict(view: View, answer: Cell, easiest: Proof, safe: frozenset[Cell]) -> Note:
    """A miss shows the proof from its first step. A right answer shows how its own proof ends."""
    if answer == GAVE_UP:
        return proofs.step_note(easiest, proof_step() or 1)
    graded = study.move(view, answer, metered.solve)
    if answer in safe and graded.proof:
        return proofs.step_note(graded.proof, proof_step() or ANSWER)
    note = proofs.step_note(easiest, proof_step() or 1)
    if note.step == 1:
        note = note.after(verdicts.missed(graded.judgement))
    return note.marking(Mark.TRIED, [answer])


def _solution(view: View) -> tuple[Proof, frozenset[Cell]]:
    found = study.position(view, metered.solve) if view.size.cells <= MOST_CELLS else None
    if not (found and found.hint and found.hint.proof):
        abort(404, Message("This position is not a puzzle."))
    return found.hint.proof, found.safe


def _flags(view: View) -> set[Cell]:
    """The player's own, which are only notes."""
    return {cell for _, cell in moves_in("flags", view.size) if view.cells[cell] == HIDDEN}


def _chosen_pattern() -> Pattern | None:
    name = request.values.get("pattern")
    if name and name not in PUZZLE_PATTERNS:
        abort(404, Message("There are no puzzles of that name."))
    return Pattern(name) if name else None


def _url(view: View, flags: set[Cell], **more: Any) -> str:
    noted = as_field([(Move.FLAG, cell) for cell in sorted(flags)])
    return url_for(".puzzle", code=write_code(view), pattern=_chosen_pattern(), flags=noted, **more)
