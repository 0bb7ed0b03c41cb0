"""Odds and hints on a small budget, which is enough for most positions."""

from functools import cached_property

from minesweeper.rules.view import View
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.analysis import Analysis, Odds, analyse
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.hints import Hint, simple_hint

GLANCE_STEPS = 3000


class Glance:
    """Solves one view if that takes only a millisecond or so."""

    def __init__(self, view: View) -> None:
        self._view = view

    def odds(self) -> Odds | None:
        """Return the exact odds, or None if they need more work than a glance."""
        return self._analysis.odds() if self._analysis.exact else None

    def hint(self) -> Hint | None:
        """Return the hint if the cheap rules prove its safe cell within a glance, else None."""
        return simple_hint(self._analysis) if self._analysis.exact else None

    @cached_property
    def _analysis(self) -> Analysis:
        return analyse(Position.of(self._view), LayoutCounter(Budget(GLANCE_STEPS)))
