"""The measures of a board and of a game: 3BV, openings, rate and efficiency.

3BV is the fewest clicks that clear a board without flags.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import Cell
from minesweeper.rules.view import View, is_open

_Cells = Callable[[bytes], Sequence[int]]
_OPEN = bytes(map(is_open, range(256)))
_COVERED_AS_MINE = bytes(state if is_open(state) else MINED for state in range(256))


class Stats(NamedTuple):
    """A finished game's time, 3BV and clicks, and the measures that follow from them."""

    milliseconds: int
    three_bv: int
    solved: int
    clicks: int

    @property
    def rate(self) -> float | None:
        """Solved 3BV a second. A game that its first reveal ended took no time, and has none."""
        return self.solved * 1000 / self.milliseconds if self.milliseconds else None

    @property
    def efficiency(self) -> int:
        """Solved 3BV over clicks, in whole percent."""
        return round(100 * self.solved / self.clicks)

    @property
    def estimate(self) -> int | None:
        """The ms that the whole board would take at this rate; None with no time or none solved."""
        return self.milliseconds * self.three_bv // self.solved if self.rate else None

    @property
    def in_whole_numbers(self) -> tuple[int, int]:
        """Solved 3BV a second in thousandths, and per click in hundredths of a percent.

        Both are rounded down, so that they add up exactly. With no time taken, the rate is 0.
        """
        rate = self.solved * 1_000_000 // self.milliseconds if self.milliseconds else 0
        return rate, self.solved * 10_000 // self.clicks


def openings_and_islands(layout: Layout) -> tuple[int, int]:
    """Count the regions of zeros, and the groups of numbers that touch no zero.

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


def three_bv(layout: Layout, states: bytes | bytearray) -> tuple[int, int]:
    """Return how much of the board's 3BV is open in `states`, and its whole 3BV.

    >>> three_bv(Layout.of(5, 1, mines=[1]), bytes([1, 10, 10, 10, 10]))
    (1, 2)
    """
    openings, numbers, total = _clicks_of(layout)
    opened = bytes(states).translate(_OPEN)
    solved = sum(all(zeros(opened)) for zeros in openings) + sum(numbers(opened + b"\0"))
    return solved, total


def solving_times(layout: Layout, opened_at: Mapping[Cell, int]) -> tuple[list[int], int]:
    """Return in order the time at which each solved part of the 3BV was, and the whole 3BV.

    >>> solving_times(Layout.of(5, 1, mines=[1]), {2: 70, 3: 90, 4: 90})
    ([90], 2)
    """
    clicks = list(_needed_clicks(layout))
    solved = (it for it in clicks if all(cell in opened_at for cell in it))
    return sorted(max(opened_at[cell] for cell in it) for it in solved), len(clicks)


def three_bv_in_view(view: View) -> int:
    """Return the 3BV solved so far, as far as a player can tell.

    That is one for each open region of zeros, and each open number that touches none. Unlike
    `three_bv`, it does not give away which numbers touch a covered zero.
    """
    # A covered cell is never a click and never spreads one, just like a mine.
    return sum(1 for _ in _needed_clicks(Layout(view.size, view.cells.translate(_COVERED_AS_MINE))))


# A race's standings ask about one layout once for each racer.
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
