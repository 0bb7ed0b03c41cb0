"""Grading a move by what the player could see when making it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from math import prod

from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver.budget import POSITION_STEPS, Budget, OutOfStepsError
from minesweeper.solver.cell_sets import CellSet, first_bit
from minesweeper.solver.counting.analysis import Analysis, analyse, analyse_view, share
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import rounds
from minesweeper.solver.position import Position

REVIEW_STEPS = 8 * POSITION_STEPS


class Grade(StrEnum):
    """How sound a move was, given what the player could see."""

    CERTAIN = "certain"  # Proved safe.
    FORCED = "forced"  # A guess, when no cell was provably safe.
    NEEDLESS = "needless"  # A guess, while some cell was provably safe.
    BLUNDER = "blunder"  # Provably hits a mine.


@dataclass(frozen=True, slots=True)
class Judgement:
    """The grade of one move, and the facts behind it."""

    grade: Grade
    chance: float  # That at least one of the revealed cells is a mine.
    best_chance: float  # The lowest of any cell.
    best: Cell | None  # A cell with that chance: one of those revealed, if it was as good.
    safe: tuple[Cell, ...] = ()  # Every provably safe cell, unless the move was certain.
    exact: bool = True


def judge(view: View, cells: Sequence[Cell]) -> Judgement:
    """Grade revealing `cells` (one cell, or a chord's targets), with its chance of hitting a mine.

    It is certain if they are proved safe, a blunder if it must hit a mine, and else a guess:
    needless if some cell was provably safe, or forced. A view does not tell whether the first
    reveal is protected, so that one is graded as a forced guess at the board's density.
    """
    return _judgement(analyse_view(view), cells)


class Judge:
    """Grades the moves of one game, in order, within one budget and remembering what it proved."""

    def __init__(self, steps: int = REVIEW_STEPS) -> None:
        self._steps = steps
        self._counter = LayoutCounter(Budget())
        self._safe: CellSet = 0
        self._mines: CellSet = 0
        self._safe_cells: set[Cell] = set()

    def judge(self, view: View, cells: Sequence[Cell]) -> Judgement | None:
        """Grade revealing `cells` as certain, a forced or needless guess, or a blunder.

        The work comes out of one budget for the whole game, and the cells proved are remembered for
        later moves. Return None if too little of that budget is left to grade this one.
        """
        if self._safe_cells.issuperset(cells):
            return _certain(cells)
        allowed = min(self._steps, POSITION_STEPS)
        budget = self._counter.budget = Budget(allowed)
        position = Position.of(view).knowing(self._safe, self._mines)
        targets = position.geometry.set_of(cells)
        for round_ in rounds(position, budget):
            position = round_.after
            if not targets & (position.unknown | position.mines):
                break
        self._remember(position)
        if self._safe_cells.issuperset(cells):
            self._steps -= allowed - budget.left
            return _certain(cells)
        if not allowed:
            return None
        analysis = analyse(position, self._counter)
        self._remember(analysis.proved)
        if not analysis.exact:
            self._steps -= allowed
            if self._safe_cells.issuperset(cells):
                return _certain(cells)
            return _judgement(analysis, cells) if allowed == POSITION_STEPS else None
        judgement = _judgement(analysis, cells, budget)
        # Counting does not charge for listing the clues and the cells, so that is added here.
        listing = 3 * len(analysis.clues) + len(judgement.safe) + view.size.cells // 20
        self._steps = max(self._steps - (allowed - budget.left) - listing, 0)
        return judgement

    def _remember(self, position: Position) -> None:
        self._safe_cells.update(position.geometry.cells(position.safe & ~self._safe))
        self._safe, self._mines = position.safe, position.mines


def _certain(cells: Sequence[Cell]) -> Judgement:
    return Judgement(Grade.CERTAIN, 0.0, 0.0, min(cells, default=None))


def _judgement(
    analysis: Analysis, cells: Sequence[Cell], budget: Budget | None = None
) -> Judgement:
    proved, geometry = analysis.proved, analysis.proved.geometry
    targets = geometry.set_of(cells)
    if not targets & (proved.unknown | proved.mines):
        return _certain(cells)
    chances = analysis.chances()
    choices = [(proved.safe, 0.0)] if proved.safe else chances
    lowest = min((chance for _, chance in choices), default=1.0)
    safest = sum(box for box, chance in choices if chance == lowest)
    best = geometry.cell(first_bit(safest & targets or safest)) if safest else None
    blunder = Judgement(
        Grade.BLUNDER, 1.0, lowest, best, geometry.cells(proved.safe), exact=analysis.exact
    )
    if targets & proved.mines:
        return blunder
    chance, exact = _risk(analysis, chances, targets & proved.unknown, budget or Budget())
    if chance == 1:
        return blunder
    grade = Grade.NEEDLESS if proved.safe else Grade.FORCED
    return replace(blunder, grade=grade, chance=chance, exact=exact)


def _risk(
    analysis: Analysis, chances: list[tuple[CellSet, float]], targets: CellSet, budget: Budget
) -> tuple[float, bool]:
    """Return the chance that any of the targets is a mine, and whether that chance is exact."""
    if targets.bit_count() == 1:
        return next(chance for box, chance in chances if box & targets), analysis.exact
    if analysis.count:
        layouts = analysis.count.layouts
        with suppress(OutOfStepsError):
            survived = analysis.count_given(targets, 0, LayoutCounter(budget))
            return share(layouts - survived, layouts) if survived else 1.0, True
    survival = prod((1 - chance) ** (box & targets).bit_count() for box, chance in chances)
    return min(1 - survival, 0.995), False
