"""Deciding whether a guess is forced, and moving the mines out of its way.

A guess is forced if no covered cell is certainly safe, and its own cell is not certainly a mine. If
it has a mine, the layout is replaced by an even draw from all that fit the view and leave the cell
clear. If it has none, the layout is already such a draw. Either way the odds stay true.

The draw is made in both cases, so that the time taken does not tell whether the mines moved.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.minefield import REVEALABLE, Minefield, Move
from minesweeper.rules.size import Cell
from minesweeper.solver.budget import POSITION_STEPS, Budget, OutOfStepsError
from minesweeper.solver.cell_sets import CellSet, first_bit
from minesweeper.solver.counting.analysis import Analysis, analyse
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import rounds
from minesweeper.solver.position import Position

# For all the moves of one referee.
QUICK_STEPS = 4000
PATIENT_STEPS = 16 * POSITION_STEPS
# What a patient referee allows each piece of work once its steps are spent.
_FEWEST_STEPS = 10_000
# A draw counts a component again, and then makes another pass over every component.
_DRAW_STEPS = 3 * POSITION_STEPS
_FIRST_WINDOW = 16


class Ruling(NamedTuple):
    """The cells of a move that are forced guesses, and the layout on which to play the move."""

    forced: tuple[Cell, ...]
    layout: Layout


class Referee:
    """Rules on the moves of a fair game, within one budget for them all.

    A `quick` referee works for a few milliseconds in all, and then gives up. Any other always
    rules, and takes a guess to be forced if it finds no safe cell before its budget runs out.
    """

    def __init__(self, rng: Random, *, quick: bool = False) -> None:
        self._rng, self._quick = rng, quick
        self._steps = QUICK_STEPS if quick else PATIENT_STEPS

    def rule(
        self, minefield: Minefield, targets: Sequence[Cell], start: Cell | None = None
    ) -> Ruling | None:
        """Rule on revealing one cell or a chord's cells, or return None on giving up.

        A chord's cells are taken one at a time: those that are certainly safe by then, and
        otherwise the first in reading order. A `start` that was promised to be safe counts as
        certainly so. The minefield is not changed.
        """
        trial, left, forced = minefield.copy(), sorted(targets), []
        try:
            while left and not trial.over:
                proved, analysis = self._prove(trial, left)
                bit, safe = proved.geometry.bit, proved.safe
                if start is not None and trial.covers(start):
                    safe |= 1 << bit(start)
                next_cells = [it for it in left if safe >> bit(it) & 1] or left[:1]
                if analysis and not safe and proved.unknown >> bit(left[0]) & 1:
                    forced.append(left[0])
                    trial.layout = self._clear(left[0], trial, analysis)
                if next_cells == left:
                    break
                for cell in next_cells:
                    trial.play(Move.REVEAL, cell)
                left = [it for it in left if trial.cells[it] in REVEALABLE]
        except OutOfStepsError:
            return None
        assert trial.layout
        return Ruling(tuple(forced), trial.layout)

    def _prove(self, trial: Minefield, cells: list[Cell]) -> tuple[Position, Analysis | None]:
        """Return enough proved cells to choose the next of `cells`, and any count that it took."""
        area = trial.size.cells
        self._charge(40 + area // 25)
        position = Position.of(trial.view)
        geometry = position.geometry
        # For a single cell it only matters whether any cell at all is safe.
        wanted = geometry.set_of(cells) if len(cells) > 1 else geometry.everything
        with self._budget(POSITION_STEPS) as budget:
            for round_ in rounds(position, budget):
                self._charge(15 + area // 200)
                position = round_.after
                if position.safe & wanted:
                    return position, None
        # Counting does not charge for listing the clues.
        numbers = geometry.around(position.unknown) & position.opened
        self._charge(numbers.bit_count() * (2 + area // 1500))
        with self._budget(POSITION_STEPS) as budget:
            analysis = analyse(position, LayoutCounter(budget))
        if self._quick and not (analysis.exact or analysis.proved.safe & wanted):
            raise OutOfStepsError
        return analysis.proved, analysis

    def _clear(self, cell: Cell, trial: Minefield, analysis: Analysis) -> Layout:
        """Return the layout on which to play a forced guess at `cell`."""
        layout, geometry = trial.layout, analysis.settled.geometry
        assert layout
        self._charge(layout.size.cells)
        guess, mines = geometry.set_of([cell]), None
        if analysis.exact:
            with self._budget(_DRAW_STEPS) as budget, suppress(OutOfStepsError):
                counter = LayoutCounter(budget, analysis.component_counts)
                mines = analysis.draw_given(guess, 0, counter, self._rng)
        if mines is None and self._quick:
            raise OutOfStepsError
        if mines is None:
            mines = self._draw_nearby(guess, geometry.set_of(layout.mines), analysis)
        drawn = Layout.of(geometry.width, geometry.height, geometry.cells(mines))
        return drawn if layout.counts[cell] == MINED else layout

    def _draw_nearby(self, guess: CellSet, laid: CellSet, analysis: Analysis) -> CellSet:
        """Return the mines drawn afresh in the largest window around a guess that can be counted.

        The others stay as they are `laid`. If no window has a layout that leaves the guess clear,
        they all do: the cell may be a mine in every layout, and no number may change.
        """
        unknown, mines = analysis.settled.unknown, laid
        with self._budget(POSITION_STEPS) as budget, suppress(OutOfStepsError):
            counter = LayoutCounter(budget)
            for window in _windows(guess, analysis.settled):
                kept = unknown & ~window
                drawn = analysis.draw_given(kept & ~laid | guess, kept & laid, counter, self._rng)
                mines = mines if drawn is None else drawn
        return mines

    @contextmanager
    def _budget(self, most: int) -> Iterator[Budget]:
        """Yield a budget of up to `most` steps, and take what is spent of it from the total."""
        allowed = min(most, self._steps if self._quick else max(self._steps, _FEWEST_STEPS))
        budget = Budget(allowed)
        try:
            yield budget
        finally:
            self._steps = max(self._steps - allowed + budget.left, 0)

    def _charge(self, steps: int) -> None:
        """Take the steps of work that has no budget from the total. A quick referee may give up."""
        if self._quick and steps > self._steps:
            raise OutOfStepsError
        self._steps = max(self._steps - steps, 0)


def _windows(guess: CellSet, position: Position) -> Iterator[CellSet]:
    """Yield ever larger sets of unknown cells, each with the guess and those that touch no number.

    A window grows through the numbers that its cells touch, and so follows a chain of them. When it
    has all the cells that are linked to it, it goes on with another group.
    """
    around, unknown = position.geometry.around, position.unknown
    frontier = around(position.opened) & unknown
    window, wanted = guess, _FIRST_WINDOW
    while rest := frontier & ~window:
        window |= around(around(window) & position.opened) & rest or 1 << first_bit(rest)
        if window.bit_count() >= wanted and frontier & ~window:
            yield window | unknown ^ frontier
            wanted = window.bit_count() * 3 // 2
    yield unknown
