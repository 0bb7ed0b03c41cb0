"""Grading the moves of a finished fair game, for its verdict and its review. Workers run this."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from minesweeper.play.game.solver_tasks import GradedMove, judge_start, with_proof
from minesweeper.rules.minefield import REVEALABLE, Minefield, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.solver import Grade, Judge, Judgement

_WORST_LAST = list(Grade)


def judge_move(
    judge: Judge, before: Minefield, start: Cell | None, targets: list[Cell]
) -> Judgement | None:
    """Grade a reveal or a chord by the worst of its cells, opened one at a time, safe ones first.

    A forced guess that the rules made safe has a chance of 0. No guess is forced while the promised
    `start` is covered. Returns None if the judge's budget is spent.
    """
    if first := judge_start(before, start, targets):
        return first
    trial, left, found = before.copy(), sorted(targets), list[Judgement]()
    while left and not trial.over:
        step = _judge_next(judge, trial, start, left)
        if step is None:
            return None
        cells, judgement = step
        if judgement.grade is Grade.CERTAIN and cells == left:
            found.append(judgement)
            break
        for cell in cells:
            trial.play(Move.REVEAL, cell)
        if judgement.grade is Grade.FORCED and trial.status is not Status.LOST:
            judgement = replace(judgement, chance=0.0, best_chance=0.0, best=cells[0])
        found.append(judgement)
        left = [it for it in left if trial.cells[it] in REVEALABLE]
    worst = max(reversed(found), key=lambda it: _WORST_LAST.index(it.grade))
    risks = [it.chance for it in found if it.chance]
    return replace(worst, chance=1 - prod(1 - it for it in risks)) if len(risks) > 1 else worst


def judge_last(
    minefield: Minefield, start: Cell | None, moves: Sequence[tuple[Move, Cell]]
) -> GradedMove | None:
    """Play a fair game's moves on its untouched minefield, and grade the last, with a proof.

    `start` is any cell that was promised to be safe. Returns None for a chord too tangled to grade.
    """
    *earlier, (move, cell) = moves
    for it in earlier:
        minefield.play(*it)
    targets = minefield.targets(move, cell)
    judgement = judge_move(Judge(), minefield, start, targets)
    if judgement is None:
        return None
    graded = GradedMove.of(judgement, cell, minefield.size, fair=True)
    return with_proof(graded, minefield.view, targets)


def _judge_next(
    judge: Judge, trial: Minefield, start: Cell | None, left: list[Cell]
) -> tuple[list[Cell], Judgement] | None:
    """Return the cells to open next, which are the safe ones or else the first, and their grade."""
    promised = (start,) if start is not None and trial.covers(start) else ()
    judgement = judge.judge(trial.view, left)
    if judgement is None:
        return None
    if judgement.grade is Grade.CERTAIN:
        return left, judgement
    if safe := [it for it in left if it in judgement.safe + promised]:
        return safe, Judgement(Grade.CERTAIN, 0.0, 0.0, safe[0])
    if len(left) > 1:
        return _judge_next(judge, trial, start, left[:1])
    if promised and judgement.grade is Grade.FORCED:
        judgement = replace(judgement, grade=Grade.NEEDLESS, safe=promised)
    return left, judgement
