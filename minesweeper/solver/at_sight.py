"""Small questions about what a player could see in a position without much thought."""

from itertools import islice

from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver.budget import Budget
from minesweeper.solver.deduction import one_number, rounds
from minesweeper.solver.position import Position

_MOST_ROUNDS, _MOST_STEPS = 5, 1000


def plainly_safe(view: View) -> tuple[Cell, ...]:
    """Return the covered cells beside a number whose mines are each shown by a single number."""
    position = Position.of(view)
    _, mines = one_number(position)
    safe, _ = one_number(position.knowing(0, mines))
    return position.geometry.cells(safe)


def mines_around(view: View, number: Cell) -> tuple[Cell, ...] | None:
    """Return the mines around an open number, or None unless a few simple steps prove them all."""
    position = Position.of(view)
    around = position.geometry.set_of(view.size.neighbours(number))
    for round_ in islice(rounds(position, Budget(_MOST_STEPS)), _MOST_ROUNDS):
        if not around & round_.after.unknown:
            return position.geometry.cells(around & round_.after.mines)
    return None
