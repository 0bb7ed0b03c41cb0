"""Small questions about what a player could see in a position without much thought."""

from itertools import islice

from minesweeper.rules.size import Cell
from minesweeper.rules.view import View, is_open
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.analysis import analyse_view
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


def is_fifty_fifty(view: View, cell: Cell) -> bool:
    """Return whether a cell and one other hold one mine, and no number can ever tell which.

    That is so if every other cell that touches only one of the two is a proved mine.
    """
    proved, size = analyse_view(view).proved, view.size
    geometry = proved.geometry
    for number in size.neighbours(cell):
        if not is_open(view.cells[number]):
            continue
        unknown, need = proved.clue(geometry.bit(number))
        pair = geometry.cells(unknown)
        if need == 1 and len(pair) == 2 and cell in pair:
            one, other = (geometry.set_of(size.neighbours(it)) for it in pair)
            if not (one ^ other) & ~(unknown | proved.mines):
                return True
    return False
