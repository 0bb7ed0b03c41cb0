"""Making boards that can be cleared by logic alone from their first reveal.

The first method is to draw random layouts until the solver clears one. That makes every no-guess
layout equally likely, but on a dense board it would take too long.

The second is to repair one layout. Play it by the cheap rules, and wherever they get stuck, move a
mine from there to a random cell. A moved mine changes numbers that earlier deductions used, so the
board is then played again from the start, until it plays through with no change.
"""

from contextlib import suppress
from random import Random

from minesweeper.messages import Message, Plural
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import BoardError, Cell, Size, check_sides, most_mines
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, CellSet, Geometry, bits, geometry_of
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.generating.rehearsal import Rehearsal, has_coin_flip

# Drawing is quick up to expert's density. Above that, it is tried only on small boards.
_DRAWING_DENSITY = 0.21
_SMALL_BOARD = 64
_DRAWING_STEPS = 100_000
_REPAIR_STEPS = 5_000_000


class OutOfBudgetError(BoardError):
    """No board was found within the work allowed."""


def most_no_guess_mines(width: int, height: int) -> int:
    """Return the most mines that a no-guess board of this size may have, or 0 if there is none.

    >>> most_no_guess_mines(30, 16), most_no_guess_mines(100, 100), most_no_guess_mines(2, 50)
    (168, 3000, 0)
    """
    short, cells = min(width, height), width * height
    if short == 1:  # Nothing can be learnt about the far side of a mine.
        most = 1
    elif short == 2:  # No number tells a mine from the cell across from it.
        most = 0
    else:
        share = 35 if short >= 9 and cells <= 480 else 30
        most = -(-cells * share // 100)
    return max(min(most, most_mines(width, height)), 0)


def check_no_guess(size: Size) -> None:
    """Raise `BoardError` unless a no-guess board can have these sides and this many mines."""
    most = most_no_guess_mines(size.width, size.height)
    if not most:
        raise BoardError(
            Message(
                "A %(width)s×%(height)s board cannot be made without guessing. Make it at least "
                "3×4, or play it as an ordinary board.",
                width=size.width,
                height=size.height,
            )
        )
    if not 1 <= size.mines <= most:
        raise BoardError(
            Plural(
                "A %(width)s×%(height)s no-guess board holds exactly %(num)s mine.",
                "A %(width)s×%(height)s no-guess board holds 1 to %(num)s mines.",
                most,
                width=size.width,
                height=size.height,
            )
        )


def no_guess_size(width: int, height: int, mines: int) -> Size:
    """Return the `Size` for a no-guess board, or raise `BoardError` naming the limit broken."""
    check_sides(width, height)
    size = Size(width, height, mines)
    check_no_guess(size)
    return size


def no_guess_layout(size: Size, start: Cell, rng: Random, steps: int = _REPAIR_STEPS) -> Layout:
    """Return a random layout that opens an area at `start`, and needs no guess from there.

    Raises `BoardError` if no-guess boards cannot have this size, and `OutOfBudgetError` if none is
    found within about `steps` units of work.
    """
    check_no_guess(size)
    geometry = geometry_of(size.width, size.height)
    # The caller's generator may be the system's slow one, so it only seeds a fast one.
    dealer = _Dealer(geometry, size.mines, geometry.bit(start), Random(rng.getrandbits(256)))
    drawable = size.mines <= _DRAWING_DENSITY * size.cells or size.cells <= _SMALL_BOARD
    for method, allowed in (
        (dealer.draw, min(steps, _DRAWING_STEPS if drawable else 0)),
        (dealer.repair, steps),
    ):
        with suppress(OutOfStepsError):
            return Layout(size, _counts(geometry, method(Budget(allowed))))
    raise OutOfBudgetError(
        Message("No board without guessing was found this time. Try again, or choose fewer mines.")
    )


def _counts(geometry: Geometry, mines: CellSet) -> bytes:
    """Return the `counts` of a layout. This is faster than `Layout.of`, which goes cell by cell."""
    safe = geometry.everything ^ mines
    counts = MINED * geometry.spread(mines)
    for place, digit in enumerate(geometry.count_around(mines)):
        counts += geometry.spread(digit & safe) << place
    by_bit = bytearray(counts.to_bytes(geometry.height * geometry.stride, "little"))
    del by_bit[geometry.width :: geometry.stride]
    return bytes(by_bit)


class _Dealer:
    """Lays mines for one size and start, in either of two ways."""

    def __init__(self, geometry: Geometry, mines: int, start: Bit, rng: Random) -> None:
        self.geometry, self.mines, self.rng = geometry, mines, rng
        self.start = geometry.around(1 << start)
        self.room = geometry.everything ^ self.start

    def draw(self, budget: Budget) -> CellSet:
        """Draw random layouts until one needs no guess, and return its mines.

        Raises `OutOfStepsError` if the budget runs out first.
        """
        counter = LayoutCounter(budget)
        while True:
            mines = self._scatter(budget)
            if has_coin_flip(self.geometry, mines):
                continue
            if Rehearsal(self.geometry, mines, self.start, budget).play(counter):
                return mines

    def repair(self, budget: Budget) -> CellSet:
        """Return random mines, moved until single numbers and pairs clear the board.

        Raises `OutOfStepsError` if the budget runs out first.
        """
        mines = self._scatter(budget)
        while True:
            rehearsal = Rehearsal(self.geometry, mines, self.start, budget)
            if rehearsal.play_cheaply():
                return mines
            self._move_a_mine(rehearsal)
            while not rehearsal.play_cheaply():
                self._move_a_mine(rehearsal)
            mines = rehearsal.mines

    def _move_a_mine(self, rehearsal: Rehearsal) -> None:
        around = self.geometry.around
        # With no mine on the frontier, the unknown cells are walled in by proved mines.
        reached = around(rehearsal.opened) & rehearsal.mines
        stuck = reached & rehearsal.unknown or reached & around(rehearsal.unknown) or reached
        source = 1 << self.rng.choice(bits(stuck))
        # It may move to any safe cell. Using only unexplored ones would crowd the mines to the
        # edges.
        rehearsal.mines ^= source | self._any_of(self.room ^ rehearsal.mines)

    def _scatter(self, budget: Budget) -> CellSet:
        """Lay mines uniformly: toss a weighted coin for every cell, then correct the total."""
        room, length = self.room, self.room.bit_length()
        budget.spend(10 + length // 50)
        weight = 256 * self.mines // room.bit_count()
        mines = 0
        for place in range(8):  # Each toss halves the chance so far, and adds a half or nothing.
            toss = self.rng.getrandbits(length)
            mines = mines | toss if weight >> place & 1 else mines & toss
        mines &= room
        extra = mines.bit_count() - self.mines
        for _ in range(abs(extra)):
            mines ^= self._any_of(mines if extra > 0 else room ^ mines)
        return mines

    def _any_of(self, cells: CellSet) -> CellSet:
        length = cells.bit_length().bit_length()
        while True:
            cell = 1 << self.rng.getrandbits(length)
            if cell & cells:
                return cell
