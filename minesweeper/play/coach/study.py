"""The solver's word on a position in no live game: a replay's, a puzzle's or a drawn one."""

from functools import partial

from minesweeper import solver
from minesweeper.formats.position_code import write_code
from minesweeper.play.game import solver_tasks
from minesweeper.play.game.solver_tasks import GradedMove, Studied
from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job, Solve, Subject


def position(view: View, solve: Solve) -> Studied:
    def at_a_glance() -> Studied | None:
        glance = solver.Glance(view)
        try:
            odds, hint = glance.odds(), glance.hint()
        except solver.ContradictionError:
            return None
        return (
            Studied(solver_tasks.shown_odds(view, odds), hint, odds.safe) if odds and hint else None
        )

    work = partial(solver_tasks.study, view)
    return solve(Job(jobs.STUDY, _subject(view), None, lambda: work, at_a_glance))


def move(view: View, cell: Cell, solve: Solve) -> GradedMove:
    """The grade of a reveal, with its proof."""
    work = partial(solver_tasks.judge_cell, view, cell)
    return solve(Job(jobs.STUDY, _subject(view, "reveal", cell), None, lambda: work))


def reviewed(view: View, graded: GradedMove, targets: list[Cell], solve: Solve) -> GradedMove:
    """A move from a review, with the proof that reviews do not keep."""
    work = partial(solver_tasks.with_proof, graded, view, targets)
    return solve(Job(jobs.STUDY, _subject(view, *graded[:2], *targets), None, lambda: work))


def _subject(view: View, *question: object) -> Subject:
    """Whoever asks the same of the same position shares the work."""
    return Subject(f"{write_code(view)} {question}", view.size)
