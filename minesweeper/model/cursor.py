"""The cursor's path through a game."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from minesweeper.model import packing

# A position is measured from the board's top left corner, in this many parts of a cell.
PER_CELL = 16
# One position is kept for each stretch of this many milliseconds in which the cursor moved.
STEP = 25
MOST_POINTS = 20_000


class Path(NamedTuple):
    """Where the cursor was from each reading of the game's clock until the next."""

    clocks: Sequence[int] = ()
    xs: Sequence[int] = ()
    ys: Sequence[int] = ()

    def pack(self) -> bytes | None:
        """Return the path as compressed bytes for the database, or None if it is empty."""
        return packing.pack(*self) if self.clocks else None

    @classmethod
    def unpack(cls, packed: bytes | None) -> "Path":
        """Return the path that `pack` made into these bytes. None gives an empty path."""
        return cls(*packing.unpack(packed, 3)) if packed else cls()

    @classmethod
    def of(cls, points: Sequence[tuple[int, int, int]]) -> "Path":
        """Make a path from (clock, x, y) points, without repeats or a clock that runs backwards."""
        if not points:
            return cls()
        moved = [it for before, it in pairwise(points) if it[1] != before[1] or it[2] != before[2]]
        clocks, xs, ys = zip(points[0], *moved, strict=True)
        return cls(list(accumulate(clocks, max)), xs, ys)


def worth_keeping(times: Sequence[int], presses: Collection[int] = ()) -> list[int]:
    """Thin out a cursor's positions, given their times, and return the indexes of those to keep.

    These are the indexes in `presses`, and the last position in each `STEP` milliseconds. If that
    makes more than `MOST_POINTS`, they are thinned evenly.
    """
    places, place = set(presses), 0
    while place < len(times):
        place = bisect_left(times, (times[place] // STEP + 1) * STEP, place + 1)
        places.add(place - 1)
    kept = sorted(places)
    return kept[:: -(-len(kept) // MOST_POINTS) or 1]
