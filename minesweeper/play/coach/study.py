"""Asking the solver about a position outside a live game: a replay's, a puzzle's or a drawn one."""

from functools import partial

from minesweeper import solver
from minesweeper.formats.position_code import write_code
from minesweeper.play.game import solver_tasks
from minesweeper.play.game.solver_tasks import GradedMove, Studied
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


def add_proof(view: View, graded: GradedMove, targets: list[Cell], solve: Solve) -> GradedMove:
    """Return a review's graded move with the proof of why it was a blunder or a needless guess.

    `view` is the position before the move, and `targets` are the cells that it revealed.
    """
    work = partial(solver_tasks.with_proof, graded, view, targets)
    return solve(Job(jobs.STUDY, _subject(view, graded, *targets), None, lambda: work))


def new_puzzle(pattern: solver.Pattern, solve: Solve) -> View:
    """Make a new random puzzle of a pattern in a worker, and return its position."""
    subject = Subject(new_token(), LEVELS["beginner"])
    return solve(Job(jobs.STUDY, subject, None, lambda: partial(solver_tasks.new_puzzle, pattern)))


def _subject(view: View, *question: object) -> Subject:
    """Name a job by its position and question, so that equal requests share one run."""
    return Subject(f"{write_code(view)} {question}", view.size)
