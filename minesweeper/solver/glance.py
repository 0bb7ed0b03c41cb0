"""Odds and hints for the great majority of positions, which take a millisecond or so."""

from functools import cached_property

from minesweeper.rules.view import View
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.analysis import Analysis, Odds, analyse
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.hints import Hint, simple_hint

GLANCE_STEPS = 3000


class Glance:
    """Each method answers None where the position needs more work than that."""

    def __init__(self, view: View) -> None:
        self._view = view

    def odds(self) -> Odds | None:
        return self._analysis.odds() if self._analysis.exact else None

    def hint(self) -> Hint | None:
        return simple_hint(self._analysis) if self._analysis.exact else None

    @cached_property
    def _analysis(self) -> Analysis:
        return analyse(Position.of(self._view), LayoutCounter(Budget(GLANCE_STEPS)))
