"""Asking the solver about a position outside a live game: a replay's, a puzzle's or a drawn one."""

from collections.abc import Callable
from functools import partial

from minesweeper import solver
from minesweeper.formats.position_code import write_code
from minesweeper.model.puzzle import Kind
from minesweeper.play.game import solver_tasks
from minesweeper.play.game.solver_tasks import GradedMove, Studied
from minesweeper.rules.minefield import Minefield
from minesweeper.rules.size import LEVELS, Cell
from minesweeper.rules.view import View
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job, Solve, Subject
from minesweeper.runtime.tokens import new_token


def analyse(view: View, solve: Solve) -> Studied:
    """Return a position's odds, hint and safe cells, or the numbers that make it impossible."""

    def at_a_glance() -> Studied | None:
        glance = solver.Glance(view)
        try:
            odds, hint = glance.odds(), glance.hint()
        except solver.ContradictionError:
            return None
        if odds and hint:
            return Studied(solver_tasks.shown_odds(view, odds), hint, odds.safe)
        return None

    work = partial(solver_tasks.study, view)
    return solve(Job(jobs.STUDY, _subject(view), None, lambda: work, at_a_glance))


def grade_reveal(view: View, cell: Cell, solve: Solve) -> GradedMove:
    """Return the grade that revealing a cell would get, with a proof if the cell is safe."""
    work = partial(solver_tasks.judge_cell, view, cell)
    return solve(Job(jobs.STUDY, _subject(view, "reveal", cell), None, lambda: work))


def add_proof(
    view: View,
    graded: GradedMove,
    targets: list[Cell],
    solve: Solve,
    among: tuple[Cell, ...] | None = None,
) -> GradedMove:
    """Return a review's graded move with the proof of why it was a blunder or a needless guess.

    `view` is the position before the move, and `targets` are the cells that it revealed. With
    `among`, a safe cell that it missed is one of those.
    """
    work = partial(solver_tasks.with_proof, graded, view, targets, among)
    return solve(Job(jobs.STUDY, _subject(view, graded, among, *targets), None, lambda: work))


def prove_cell(view: View, cell: Cell, solve: Solve) -> solver.Proof | None:
    """Return a proof that a covered cell is safe, or that it is a mine, or else None."""
    graded = grade_reveal(view, cell, solve)
    if graded.judgement.grade is solver.Grade.BLUNDER:
        graded = add_proof(view, graded, [cell], solve)
    return graded.proof


def solution(kind: Kind, view: View, solve: Solve) -> solver.Solution | None:
    """Return a puzzle's answer and difficulty, or None if the view is no puzzle of that kind."""
    work = partial(solver.solution, kind, view)
    return solve(Job(jobs.STUDY, _subject(view, kind), None, lambda: work))


def clicks_needed(minefield: Minefield, solve: Solve) -> int | None:
    """Return how few clicks can clear a minefield, or None if that is too hard to prove.

    Its view must decide its layout, as a puzzle's does.
    """
    assert minefield.layout
    work = partial(solver.proven_fewest_clicks, minefield.layout, bytes(minefield.cells))
    clicks = solve(Job(jobs.STUDY, _subject(minefield.view, "fewest"), None, lambda: work))
    return None if clicks is None else len(clicks)


def new_puzzle(pattern: solver.Pattern, solve: Solve) -> View:
    """Make a new random puzzle of a pattern in a worker, and return its position."""
    return _make(partial(solver_tasks.new_puzzle, pattern), solve)


def puzzle_near(kind: Kind, difficulty: int, solve: Solve) -> View:
    """Make a new random puzzle of about this difficulty in a worker, and return its position."""
    return _make(partial(solver_tasks.puzzle_near, kind, difficulty), solve)


def _make(work: Callable[[], View], solve: Solve) -> View:
    return solve(Job(jobs.STUDY, Subject(new_token(), LEVELS["beginner"]), None, lambda: work))


def _subject(view: View, *question: object) -> Subject:
    """Name a job by its position and question, so that equal requests share one run."""
    return Subject(f"{write_code(view)} {question}", view.size)
