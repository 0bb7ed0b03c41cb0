"""Laying the mines that a player has not yet seen, so that logic clears the rest of the board.

The first method is to draw random layouts until the solver clears one. That makes every such layout
equally likely, but on a dense board it would take too long.

The second is to repair one layout. Play it by the cheap rules, and wherever they get stuck, move a
mine from there to a random cell. A moved mine changes numbers that earlier deductions used, so the
board is then played again from the start, until it plays through with no change.
"""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from minesweeper.rules.logic import Logic
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import CellSet, Geometry, bits
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.generating.rehearsal import Rehearsal, has_coin_flip

# Drawing is quick up to expert's density. Above that, it is tried only on small boards.
_DRAWING_DENSITY = 0.21
_SMALL_BOARD = 64


@dataclass(frozen=True, slots=True)
class Dealer:
    """Completes a partly laid board, using no reasoning beyond what its `logic` allows."""

    geometry: Geometry
    logic: Logic
    rng: Random
    known: CellSet  # The cells that have been opened or proved mines, from which play goes on.
    room: CellSet  # The cells that may still get a mine or lose one.
    to_lay: int  # How many mines go in the room.
    laid: CellSet = 0  # The mines outside the room.

    def complete(self, drawing_steps: int, repair_steps: int) -> CellSet | None:
        """Return all the mines of a board that logic clears, or None if the steps run out."""
        cells = self.geometry.everything.bit_count()
        if self.laid.bit_count() + self.to_lay <= _DRAWING_DENSITY * cells or cells <= _SMALL_BOARD:
            with suppress(OutOfStepsError):
                return self._draw(Budget(drawing_steps))
        with suppress(OutOfStepsError):
            return self._repair(Budget(repair_steps))
        return None

    def scatter(self, budget: Budget) -> CellSet:
        """Return all the mines, with those in the room laid uniformly.

        It tosses a weighted coin for every cell, and then corrects the total.
        """
        room, length = self.room, self.room.bit_length()
        budget.spend(10 + length // 50)
        weight = 256 * self.to_lay // (room.bit_count() or 1)
        mines = 0
        for place in range(8):  # Each toss halves the chance so far, and adds a half or nothing.
            toss = self.rng.getrandbits(length)
            mines = mines | toss if weight >> place & 1 else mines & toss
        mines &= room
        extra = mines.bit_count() - self.to_lay
        for _ in range(abs(extra)):
            mines ^= self.any_of(mines if extra > 0 else room ^ mines)
        return mines | self.laid

    def any_of(self, cells: CellSet) -> CellSet:
        """Return one of these cells at random. There must be one."""
        length = cells.bit_length().bit_length()
        while True:
            cell = 1 << self.rng.getrandbits(length)
            if cell & cells:
                return cell

    def _draw(self, budget: Budget) -> CellSet:
        counter = LayoutCounter(budget)
        may_count = self.logic in (Logic.ANY, Logic.HARD)
        while True:
            mines = self.scatter(budget)
            if has_coin_flip(self.geometry, mines):
                continue
            rehearsal = Rehearsal(self.geometry, mines, self.known, budget)
            if rehearsal.play(counter) if may_count else self._clears(rehearsal):
                return mines

    def _repair(self, budget: Budget) -> CellSet | None:
        mines = self.scatter(budget)
        while True:
            rehearsal = Rehearsal(self.geometry, mines, self.known, budget)
            while not self._clears(rehearsal):
                if not self._move_a_mine(rehearsal):
                    return None
            if rehearsal.mines == mines:
                return mines
            mines = rehearsal.mines

    def _clears(self, rehearsal: Rehearsal) -> bool:
        return rehearsal.play_cheaply(pairs=self.logic is not Logic.EASY)

    def _move_a_mine(self, rehearsal: Rehearsal) -> bool:
        """Move a mine from where play is stuck. Return False if none there may be moved."""
        around, unknown = self.geometry.around, rehearsal.unknown
        reached = around(rehearsal.opened) & rehearsal.mines & self.room
        # With no mine on the frontier, the unknown cells are walled in by proved mines.
        stuck = reached & unknown or reached & around(unknown) or reached
        # It may move to any safe cell. Using only unexplored ones would crowd the mines to the
        # edges.
        free = self.room & ~rehearsal.mines
        if not (stuck and free):
            return False
        rehearsal.mines ^= 1 << self.rng.choice(bits(stuck)) | self.any_of(free)
        return True
