"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from minesweeper.messages import Message
from minesweeper.rules.size import BoardError, Cell, Size, check_sides

MINED = 9


@dataclass(frozen=True, slots=True)
class Layout:
    """A byte per cell: `MINED`, or how many mines the cell touches.

    >>> list(Layout.of(3, 1, mines=[0]).counts)
    [9, 1, 0]
    """

    size: Size
    counts: bytes

    @classmethod
    def of(cls, width: int, height: int, mines: Iterable[Cell]) -> "Layout":
        check_sides(width, height)
        mined = set(mines)
        size = Size(width, height, len(mined))
        if not 0 < size.mines < size.cells:
            raise BoardError(Message("A board needs at least one mine and one safe cell."))
        counts = bytearray(size.cells)
        for mine in mined:
            for neighbour in size.neighbours(mine):
                counts[neighbour] += 1
        for mine in mined:
            counts[mine] = MINED
        return cls(size, bytes(counts))

    @property
    def mines(self) -> list[Cell]:
        return [cell for cell, count in enumerate(self.counts) if count == MINED]


def random_layout(size: Size, start: Cell, rng: Random) -> Layout:
    """Lay mines uniformly, but never on `start` or its neighbours."""
    clear = {start, *size.neighbours(start)}
    room = [cell for cell in range(size.cells) if cell not in clear]
    return Layout.of(size.width, size.height, rng.sample(room, size.mines))
