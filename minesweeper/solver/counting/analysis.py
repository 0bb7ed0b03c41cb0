"""Working out all that can be known about a position.

The cheap rules go first, since each cell that they prove leaves less to count. Then the layouts of
the remaining cells are counted. A cell's chance of a mine is the share of those layouts that have a
mine there. If counting runs out of steps, the chances are estimated instead.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from math import nextafter
from random import Random

from minesweeper.rules.size import Cell
from minesweeper.rules.view import HIDDEN, View
from minesweeper.solver.budget import POSITION_STEPS, Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, CellSet
from minesweeper.solver.counting.board import (
    BoardCount,
    Component,
    LayoutCounter,
    combine,
    components,
)
from minesweeper.solver.counting.component import ComponentCount
from minesweeper.solver.counting.estimate import estimate
from minesweeper.solver.deduction import Round, rounds
from minesweeper.solver.position import IMPOSSIBLE, Clue, ContradictionError, Position

_COVERED = bytes(state >= HIDDEN for state in range(256))
_NEARLY_0, _NEARLY_1 = nextafter(0, 1), nextafter(1, 0)


@dataclass(frozen=True)
class Odds:
    """Each covered cell's chance of a mine. It is 0 or 1 only for a proved cell."""

    frontier: dict[Cell, float]  # For the covered cells that touch an open number.
    far: float | None  # The chance that all other covered cells share, if there are any.
    exact: bool
    _proved: Position = field(compare=False, repr=False)

    @cached_property
    def chances(self) -> dict[Cell, float]:
        """The chance for every covered cell, and 1 for a mine that was hit, in reading order."""
        view = self._proved.view
        covered = compress(range(view.size.cells), view.cells.translate(_COVERED))
        chances = dict.fromkeys(covered, self.far or 0.0)
        chances.update(self.frontier)
        chances.update(dict.fromkeys(self.safe, 0.0))
        chances.update(dict.fromkeys(self.mines, 1.0))
        return chances

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """The covered cells that are proved safe."""
        return frozenset(self._proved.geometry.cells(self._proved.safe))

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """The cells that are proved to be mines."""
        return frozenset(self._proved.geometry.cells(self._proved.mines))


@dataclass(frozen=True, slots=True)
class Analysis:
    """What `analyse` found out about a position."""

    history: list[Round]  # What the cheap rules proved, in order.
    settled: Position  # After the cheap rules. The next three describe its unknown cells.
    clues: dict[Bit, Clue]
    component_counts: dict[Component, ComponentCount]
    count: BoardCount | None  # None when the budget ran out.
    proved: Position  # After counting too.

    @property
    def exact(self) -> bool:
        """Whether all layouts were counted within the budget."""
        return self.count is not None

    def chances(self) -> list[tuple[CellSet, float]]:
        """Return the unproved cells in sets, each with the chance of a mine in one of its cells.

        The chances are estimates if there were too many layouts to count.
        """
        if self.count is None:
            proved = self.proved
            return estimate(proved.clues().values(), proved.unknown, proved.mines_left)
        layouts = self.count.layouts
        return [
            (box, share(mined, layouts)) for box, mined in self.count.boxes if 0 < mined < layouts
        ]

    def count_given(self, safe: CellSet, mines: CellSet, counter: LayoutCounter) -> int:
        """Count the fitting layouts that have mines in all of `mines` and none in `safe`.

        Both sets must be unknown in `settled`. Raises `OutOfStepsError` if `counter` runs out.
        """
        rest = self._given(safe, mines)
        return counter.count_board(*rest).layouts if rest else 0

    def draw_given(
        self, safe: CellSet, mines: CellSet, counter: LayoutCounter, rng: Random
    ) -> CellSet | None:
        """Return all the mines of one of the layouts that `count_given` counts, or None if none.

        Each is as likely. Raises `OutOfStepsError` if `counter` runs out.
        """
        rest = self._given(safe, mines)
        drawn = counter.draw_board(*rest, rng) if rest else None
        return None if drawn is None else drawn | mines | self.settled.mines

    def _given(self, safe: CellSet, mines: CellSet) -> tuple[list[Clue], CellSet, int] | None:
        """Return the clues, cells and mines left by a supposition, or None if it breaks a clue."""
        others, rest = self.settled.unknown & ~(safe | mines), []
        for own, need in self.clues.values():
            need -= (own & mines).bit_count()
            own &= others
            if not 0 <= need <= own.bit_count():
                return None
            if own:
                rest.append((own, need))
        return rest, others, self.settled.mines_left - mines.bit_count()

    def odds(self) -> Odds:
        """Return each covered cell's chance of a mine, whether exact, and the proved cells."""
        proved, geometry = self.proved, self.proved.geometry
        covered = (self.history[0].before if self.history else self.settled).unknown
        near = covered & geometry.around(proved.opened)
        frontier, far = dict[Cell, float](), None
        for box, chance in (proved.safe, 0.0), (proved.mines, 1.0), *self.chances():
            for cell in geometry.cells(box & near):
                frontier[cell] = chance
            if box & (covered ^ near):
                far = chance
        return Odds(frontier, far, self.exact, proved)


def share(part: int, whole: int) -> float:
    """Return `part / whole`, kept strictly between 0 and 1 so that it never looks certain."""
    return min(part / whole or _NEARLY_0, _NEARLY_1)


def analyse(position: Position, counter: LayoutCounter) -> Analysis:
    """Prove what single numbers and pairs can, then count the layouts to prove the rest.

    If the counter's budget runs out, the result is not `exact`, and has what was proved by then.
    Raises `ContradictionError` on finding that no layout fits.
    """
    history = list(rounds(position, counter.budget))
    settled = history[-1].after if history else position
    clues = settled.clues()
    if not 0 <= settled.mines_left <= settled.unknown.bit_count():
        raise ContradictionError(IMPOSSIBLE)
    parts = components(clues.values())
    component_counts = {}
    # The smallest go first, so that they are counted even if a large one uses up the budget.
    for part in sorted(parts, key=len):
        try:
            component_counts[part] = counter.count_component(part)
        except OutOfStepsError:
            continue
        if not component_counts[part].layouts:
            raise ContradictionError(IMPOSSIBLE)
    count = None
    if len(component_counts) == len(parts):
        with suppress(OutOfStepsError):
            count = combine(
                [*component_counts.values()], settled.unknown, settled.mines_left, counter.budget
            )
    if count is None:
        proofs = [counted.proved() for counted in component_counts.values()]
        safe, mines = sum(safe for safe, _ in proofs), sum(mines for _, mines in proofs)
    elif count.layouts:
        safe, mines = count.proved()
    else:
        raise ContradictionError(IMPOSSIBLE)
    return Analysis(history, settled, clues, component_counts, count, settled.knowing(safe, mines))


def analyse_view(view: View, steps: int = POSITION_STEPS) -> Analysis:
    """Return a view's provably safe cells and mines, with a count of the layouts that fit it.

    If that takes over `steps` units of work, the result is not `exact`, and has what was proved by
    then. Flags are ignored. Raises `ContradictionError` on finding that no layout fits.
    """
    return analyse(Position.of(view), LayoutCounter(Budget(steps)))


def odds(view: View) -> Odds:
    """Return every covered cell's chance of a mine, taking all fitting layouts as equally likely.

    Flags are ignored. If there are too many layouts to count, the chances are estimates and `exact`
    is false. Raises `ContradictionError` on finding that no layout fits.

    >>> from minesweeper.rules.size import Size
    >>> odds(View(Size(4, 1, 1), bytes([10, 1, 10, 10]))).chances
    {0: 0.5, 2: 0.5, 3: 0.0}
    """
    return analyse_view(view).odds()
