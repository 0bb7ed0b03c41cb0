"""3BV: the fewest clicks that clear a board without flags."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import Cell
from minesweeper.rules.view import is_open

_Cells = Callable[[bytes], Sequence[int]]
_OPEN = bytes(map(is_open, range(256)))


def three_bv(layout: Layout, states: Sequence[int]) -> tuple[int, int]:
    """How much of the board's 3BV is open in `states`, and the whole 3BV.

    >>> three_bv(Layout.of(5, 1, mines=[1]), [1, 10, 10, 10, 10])
    (1, 2)
    """
    solved = [all(is_open(states[cell]) for cell in click) for click in _needed_clicks(layout)]
    return sum(solved), len(solved)


def openings_and_islands(layout: Layout) -> tuple[int, int]:
    """How many regions of zeros there are, and how many of numbers that touch no zero.

    >>> openings_and_islands(Layout.of(8, 1, mines=[1, 3, 4]))
    (1, 2)
    """
    firsts = [click[0] for click in _needed_clicks(layout)]
    numbers = {cell for cell in firsts if layout.counts[cell]}
    openings, islands = len(firsts) - len(numbers), 0
    while numbers:
        islands += 1
        island = [numbers.pop()]
        for cell in island:
            joined = numbers.intersection(layout.size.neighbours(cell))
            numbers -= joined
            island += joined
    return openings, islands


def progress(layout: Layout, states: bytes) -> tuple[int, int]:
    """The same as `three_bv`, but quicker for many games on one layout."""
    openings, numbers, total = _clicks_of(layout)
    opened = states.translate(_OPEN)
    solved = sum(all(zeros(opened)) for zeros in openings) + sum(numbers(opened + b"\0"))
    return solved, total


@lru_cache(maxsize=32)
def _clicks_of(layout: Layout) -> tuple[list[_Cells], _Cells, int]:
    """A getter of each opening's zeros, and one of all cells that are a click by themselves."""
    clicks = list(_needed_clicks(layout))
    singles = [click[0] for click in clicks if len(click) == 1]
    # With the cell that is added past the end, twice, a getter always gives a tuple.
    numbers = itemgetter(-1, -1, *singles)
    return [itemgetter(*click) for click in clicks if len(click) > 1], numbers, len(clicks)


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
