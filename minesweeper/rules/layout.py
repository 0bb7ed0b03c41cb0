"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from minesweeper.rules.size import Cell, Size, check_size

MINED = 9


@dataclass(frozen=True, slots=True)
class Layout:
    """A board's mines. `counts` has a byte per cell: `MINED`, or how many mines the cell touches.

    >>> list(Layout.of(3, 1, mines=[0]).counts)
    [9, 1, 0]
    """

    size: Size
    counts: bytes

    @classmethod
    def of(cls, width: int, height: int, mines: Iterable[Cell]) -> "Layout":
        """Return the layout with mines on the given cells.

        Raises `BoardError` if a side is out of range, or there is no mine or no safe cell.
        """
        mined = set(mines)
        size = Size(width, height, len(mined))
        check_size(size)
        counts = bytearray(size.cells)
        for mine in mined:
            for neighbour in size.neighbours(mine):
                counts[neighbour] += 1
        for mine in mined:
            counts[mine] = MINED
        return cls(size, bytes(counts))

    @property
    def mines(self) -> list[Cell]:
        """The cells that hold a mine, in reading order."""
        return [cell for cell, count in enumerate(self.counts) if count == MINED]

    def rows(self, mine: str, safe: str) -> list[str]:
        """Return a string for each row, with `mine` for each mine and `safe` for any other cell."""
        cells = "".join(mine if count == MINED else safe for count in self.counts)
        return [cells[at : at + self.size.width] for at in range(0, len(cells), self.size.width)]


class BoardWithStart(NamedTuple):
    """A layout, and the safe cell that is opened for each player as their game begins."""

    layout: Layout
    start: Cell


def random_layout(size: Size, start: Cell, rng: Random) -> Layout:
    """Return a layout with mines laid at random, but never on `start` or its neighbours."""
    clear = {start, *size.neighbours(start)}
    room = [cell for cell in range(size.cells) if cell not in clear]
    return Layout.of(size.width, size.height, rng.sample(room, size.mines))
