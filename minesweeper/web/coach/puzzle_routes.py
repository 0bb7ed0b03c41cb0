"""Puzzles: find the safe cell."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.formats.position_code import read_code, write_code
from minesweeper.messages import Message
from minesweeper.model.game import ANSWER
from minesweeper.play.coach import puzzles, study
from minesweeper.play.replays import replays
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, HIDDEN, View
from minesweeper.runtime import clock
from minesweeper.solver import PUZZLE_PATTERNS, Pattern, Proof
from minesweeper.web import metered, visitor
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.words import proofs, verdicts
from minesweeper.web.board.words.notes import Mark, Note
from minesweeper.web.coach.forms import as_field, chosen_cell, chosen_move, moves_in, proof_step
from minesweeper.web.services import database, services

blueprint = Blueprint("puzzles", __name__)

# How long a request may spend on reviewing new games, whose mistakes become puzzles.
CATCH_UP_SECONDS = 0.4
MOST_CELLS = 100
GAVE_UP = -1  # Stands for the cell in the answer of a player who pressed Show me.
TASK = Message("Find a cell that is certainly safe, and open it.")


@blueprint.get("/puzzles")
def next_puzzle() -> str:
    """Show a new puzzle of the query's `pattern`, or abort with a 404 if that is unknown.

    With no pattern, first review the player's new games briefly. Then show a waiting puzzle (a
    mistake of theirs, or a miss to repeat), or else a new one of their weakest pattern.
    """
    player, pattern = visitor.player_or_stranger(), _chosen_pattern()
    if not pattern:
        replays.catch_up(database(), player.id, metered.solve, CATCH_UP_SECONDS)
        if due := puzzles.due(database(), player):
            return _show(read_code(due[0].position))
        pattern = puzzles.weakest(puzzles.scores(database(), player))
    return _show(study.new_puzzle(pattern, metered.solve))


@blueprint.get("/puzzles/<code>")
def puzzle(code: str) -> str:
    """Show the puzzle whose position `code` encodes, with the verdict on any queried `answer`.

    A position that is over 100 cells, or has no provably safe cell, is a 404.
    """
    return _show(read_code(code))


@blueprint.post("/puzzles/<code>")
def move(code: str) -> Response:
    """Take a posted move in the puzzle whose position `code` encodes, and redirect to the result.

    A flag is toggled only in the address. Opening a covered, unflagged cell, or giving up, is
    stored as the player's right or wrong answer. Any other click changes nothing.
    """
    view, shown = read_code(code), request.form.get("shown", type=int)
    proof, safe = _solution(view)
    answer = GAVE_UP
    if "give_up" not in request.form:
        answer, flags = chosen_cell(view.size), _flags(view)
        is_covered = view.cells[answer] == HIDDEN
        if is_covered and chosen_move() is Move.FLAG:
            return redirect(_url(view, flags=_flags_field(flags ^ {answer}), shown=shown), 303)
        if not is_covered or answer in flags:
            return redirect(_url(view, flags=_flags_field(flags), shown=shown), 303)
    player = visitor.ensure_player()
    services().limits.count_new_game(player)
    right = answer in safe
    puzzles.answer(database(), player, write_code(view), proof.pattern, right=right, shown=shown)
    return redirect(_url(view, answer=answer), 303)


def _show(view: View) -> str:
    player, code = visitor.player_or_stranger(), write_code(view)
    (proof, safe), flags = _solution(view), _flags(view)
    answer = request.args.get("answer", type=int)
    if answer not in (GAVE_UP, *(cell for cell, state in enumerate(view.cells) if state == HIDDEN)):
        answer = None
    if answer is None:
        states = (FLAG if cell in flags else state for cell, state in enumerate(view.cells))
        board = Drawing(View(view.size, bytes(states)), Note([TASK]))
    else:
        board = Drawing(view, _verdict(view, answer, proof, safe))
    kept, replay = puzzles.find(database(), player, code)
    scores = puzzles.scores(database(), player)
    return render_template(
        "coach/puzzle.html",
        board=board,
        code=code,
        flags=_flags_field(flags),
        shown=request.args.get("shown", clock.now(), type=int),
        answered=answer is not None,
        right=answer in safe,
        step_url=lambda why: _url(view, answer=answer, why=why),
        chosen=_chosen_pattern(),
        kept=kept,
        replay=replay,
        scores=scores,
        weakest=puzzles.weakest(scores),
        waiting=len(puzzles.due(database(), player)),
    )


def _verdict(view: View, answer: Cell, easiest: Proof, safe: frozenset[Cell]) -> Note:
    """Return the note on an answer. A miss starts at the proof's first step, a hit at its last."""
    if answer == GAVE_UP:
        return proofs.step_note(easiest, proof_step() or 1)
    graded = study.grade_reveal(view, answer, metered.solve)
    if answer in safe and graded.proof:
        return proofs.step_note(graded.proof, proof_step() or ANSWER)
    note = proofs.step_note(easiest, proof_step() or 1)
    if note.step == 1:
        note = note.prepend(verdicts.puzzle_missed(graded.judgement))
    return note.marking(Mark.TRIED, [answer])


def _solution(view: View) -> tuple[Proof, frozenset[Cell]]:
    found = study.analyse(view, metered.solve) if view.size.cells <= MOST_CELLS else None
    if not (found and found.hint and found.hint.proof):
        abort(404, Message("This position is not a puzzle."))
    return found.hint.proof, found.safe


def _flags(view: View) -> set[Cell]:
    return {cell for _, cell in moves_in("flags", view.size) if view.cells[cell] == HIDDEN}


def _flags_field(flags: set[Cell]) -> str | None:
    return as_field([(Move.FLAG, cell) for cell in sorted(flags)])


def _chosen_pattern() -> Pattern | None:
    name = request.values.get("pattern")
    if name and name not in PUZZLE_PATTERNS:
        abort(404, Message("There are no puzzles of that name."))
    return Pattern(name) if name else None


def _url(view: View, **query: Any) -> str:
    return url_for(".puzzle", code=write_code(view), pattern=_chosen_pattern(), **query)
