"""Auto-flag: a number with exactly as many unopened neighbours as mines flags them all."""

from collections.abc import Iterable

from minesweeper.rules.minefield import REVEALABLE, Minefield
from minesweeper.rules.size import Cell
from minesweeper.rules.view import is_open


def flags_due(minefield: Minefield, changed: Iterable[Cell]) -> list[Cell]:
    """Return the cells to flag after a move that changed these cells, in reading order.

    Only the numbers that the move opened, or opened a neighbour of, are looked at. So a flag that
    the player takes off stays off until another number proves it. Flags are not evidence, and the
    layout is not read.
    """
    if minefield.over:
        return []
    cells, neighbours = minefield.cells, minefield.size.neighbours
    opened = [cell for cell in changed if is_open(cells[cell])]
    due: set[Cell] = set()
    for cell in set(opened).union(*map(neighbours, opened)):
        if cells[cell] and is_open(cells[cell]):
            unopened = [it for it in neighbours(cell) if not is_open(cells[it])]
            if len(unopened) == cells[cell]:
                due.update(it for it in unopened if cells[it] in REVEALABLE)
    return sorted(due)
