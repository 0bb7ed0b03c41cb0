"""Making boards that can be cleared by logic alone from their first reveal."""

from contextlib import suppress
from random import Random

from minesweeper.messages import Message
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.logic import Logic
from minesweeper.rules.size import BoardError, Cell, Size
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import CellSet, Geometry, geometry_of
from minesweeper.solver.generating.dealer import Dealer
from minesweeper.solver.generating.limits import check_no_guess
from minesweeper.solver.generating.stalls import with_stalls

_DRAWING_STEPS = 100_000
_STEPS = 5_000_000
# A board has two stalls, and one more for every so many of its cells.
_CELLS_PER_STALL = {Logic.MEDIUM: 56, Logic.HARD: 150}


class OutOfBudgetError(BoardError):
    """No board was found within the work allowed."""


def no_guess_layout(
    size: Size, start: Cell, rng: Random, logic: Logic = Logic.ANY, steps: int = _STEPS
) -> Layout:
    """Return a random layout that opens an area at `start`, and needs no guess from there.

    From there it has the grade `logic`. Raises `BoardError` if such boards cannot have this size,
    and `OutOfBudgetError` if none is found within about `steps` units of work.
    """
    check_no_guess(size, logic)
    geometry = geometry_of(size.width, size.height)
    area = geometry.around(1 << geometry.bit(start))
    # The caller's generator may be the system's slow one, so it only seeds a fast one.
    fast = Random(rng.getrandbits(256))
    dealer = Dealer(geometry, logic, fast, area, geometry.everything ^ area, size.mines)
    mines = None
    if logic in _CELLS_PER_STALL:
        with suppress(OutOfStepsError):
            mines = with_stalls(dealer, 2 + size.cells // _CELLS_PER_STALL[logic], Budget(steps))
    else:
        mines = dealer.complete(min(steps, _DRAWING_STEPS), steps)
    if mines:
        return Layout(size, _counts(geometry, mines))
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
