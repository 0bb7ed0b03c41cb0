"""3BV: the fewest clicks that clear a board without flags."""

from collections.abc import Iterator, Sequence

from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import Cell
from minesweeper.rules.view import is_open


def three_bv(layout: Layout, states: Sequence[int]) -> tuple[int, int]:
    """How much of the board's 3BV is open in `states`, and the whole 3BV.

    >>> three_bv(Layout.of(5, 1, mines=[1]), [1, 10, 10, 10, 10])
    (1, 2)
    """
    solved = [all(is_open(states[cell]) for cell in click) for click in _needed_clicks(layout)]
    return sum(solved), len(solved)


def _needed_clicks(layout: Layout) -> Iterator[list[Cell]]:
    """The zeros of each opening, then each number that touches no zero."""
    counts, size = layout.counts, layout.size
    reached: set[Cell] = set()
    for first, count in enumerate(counts):
        if count or first in reached:
            continue
        zeros = [first]
        reached.add(first)
        for zero in zeros:
            fresh = [cell for cell in size.neighbours(zero) if cell not in reached]
            reached.update(fresh)
            zeros.extend(cell for cell in fresh if not counts[cell])
        yield zeros
    for cell, count in enumerate(counts):
        if count != MINED and cell not in reached:
            yield [cell]
