"""Sets of cells as integers, so that a rule is applied to the whole board in a few operations.

A cell's *spot* is its bit in such a set. Every row is followed by one unused bit, so a shift
to the side never carries a cell into the next row. Union is `|`, intersection is `&`.
"""

from collections.abc import Iterable
from functools import lru_cache

from minesweeper.rules.size import Cell

Cells = int
Spot = int
# A number per cell, as four sets: the cells whose number has the bit 1, 2, 4 and 8.
Digits = tuple[Cells, Cells, Cells, Cells]

_BINARY = bytes.maketrans(b"01", bytes([0, 1]))


def spots(cells: Cells) -> list[Spot]:
    """The members of a set, in reading order.

    >>> spots(0b1010)
    [1, 3]
    """
    found = []
    while cells:
        spot = cells.bit_length() - 1
        found.append(spot)
        cells ^= 1 << spot
    found.reverse()
    return found


def first(cells: Cells) -> Spot:
    return (cells & -cells).bit_length() - 1


class Grid:
    """The geometry of one shape of board.

    >>> grid = Grid(3, 2)
    >>> grid.cells(grid.around(grid.set_of([2])))
    (1, 2, 4, 5)
    """

    __slots__ = ("_block", "everything", "height", "rim", "stride", "width")

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = stride = width + 1
        self.everything = sum(((1 << width) - 1) << row * stride for row in range(height))
        inside = sum(((1 << width - 1) - 1 & ~1) << row * stride for row in range(1, height - 1))
        self.rim = self.everything ^ inside
        self._block = 7 | 7 << stride | 7 << 2 * stride

    def spot(self, cell: Cell) -> Spot:
        return cell + cell // self.width

    def cell(self, spot: Spot) -> Cell:
        return spot - spot // self.stride

    def set_of(self, cells: Iterable[Cell]) -> Cells:
        found, width = 0, self.width
        for cell in cells:
            found |= 1 << cell + cell // width
        return found

    def cells(self, cells: Cells) -> tuple[Cell, ...]:
        stride = self.stride
        return tuple([spot - spot // stride for spot in spots(cells)])

    def by_spot(self, states: bytes, padding: bytes) -> bytes:
        """A byte per cell, spaced out to a byte per spot."""
        width = self.width
        return padding.join([states[at : at + width] for at in range(0, len(states), width)])

    def spread(self, cells: Cells) -> int:
        """The set with a whole byte for each spot, which leaves room to add sets up."""
        return int.from_bytes(f"{cells:b}".encode().translate(_BINARY))

    def block(self, spot: Spot) -> Cells:
        """A cell and its neighbours. It spills over the edges: intersect it with real cells."""
        return self._block << spot >> self.stride + 1

    def around(self, cells: Cells) -> Cells:
        """The cells and all their neighbours."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def count_around(self, cells: Cells) -> Digits:
        """How many of `cells` lie in each cell's block: binary addition, on all cells at once."""
        stride = self.stride
        row_ones, row_twos = _add(cells << 1, cells, cells >> 1)
        ones, carry = _add(row_ones << stride, row_ones, row_ones >> stride)
        twos, fours = _add(row_twos << stride, row_twos, row_twos >> stride)
        overflow = twos & carry
        return ones, twos ^ carry, fours ^ overflow, fours & overflow


def _add(a: Cells, b: Cells, c: Cells) -> tuple[Cells, Cells]:
    odd = a ^ b
    return odd ^ c, a & b | odd & c


@lru_cache(maxsize=32)
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)
