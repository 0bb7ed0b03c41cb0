"""Sets of cells as integers, so that a rule is applied to the whole board in a few operations.

Each cell has one bit in such a set. Every row is followed by one unused bit, so a shift to the
side never carries a cell into the next row. Union is `|`, intersection is `&`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NewType

from minesweeper.rules.size import Cell

# Not a `NewType`: every `|` and `&` gives a plain int, which would take a call to wrap again.
CellSet = int
# A cell's place in a set, which is not its `Cell` number. Hot paths skip the call to `Bit`.
Bit = NewType("Bit", int)
# A number per cell, as four sets: the cells whose number has the binary digit 1, 2, 4 and 8.
Digits = tuple[CellSet, CellSet, CellSet, CellSet]

_BINARY = bytes.maketrans(b"01", bytes([0, 1]))


def bits(cells: CellSet) -> list[Bit]:
    """Return the place of each bit that is set, lowest first, which is reading order.

    >>> bits(0b1010)
    [1, 3]
    """
    found = []
    while cells:
        bit = cells.bit_length() - 1
        found.append(bit)
        cells ^= 1 << bit
    found.reverse()
    return found  # type: ignore[return-value]


def first_bit(cells: CellSet) -> Bit:
    """Return the place of the lowest bit that is set. The set must not be empty."""
    return (cells & -cells).bit_length() - 1  # type: ignore[return-value]


class Geometry:
    """Converts between cells and bits, and finds neighbours, for one width and height.

    >>> geometry = Geometry(3, 2)
    >>> geometry.cells(geometry.around(geometry.set_of([2])))
    (1, 2, 4, 5)
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = stride = width + 1
        self.everything = sum(((1 << width) - 1) << row * stride for row in range(height))
        inside = sum(((1 << width - 1) - 1 & ~1) << row * stride for row in range(1, height - 1))
        self.rim = self.everything ^ inside
        self._block = 7 | 7 << stride | 7 << 2 * stride

    def bit(self, cell: Cell) -> Bit:
        """Return the place that a cell has in a `CellSet`."""
        return Bit(cell + cell // self.width)

    def cell(self, bit: Bit) -> Cell:
        """Return the number of the cell that has this place in a `CellSet`."""
        return bit - bit // self.stride

    def set_of(self, cells: Iterable[Cell]) -> CellSet:
        """Return the `CellSet` that holds the given cell numbers."""
        found, width = 0, self.width
        for cell in cells:
            found |= 1 << cell + cell // width
        return found

    def cells(self, cells: CellSet) -> tuple[Cell, ...]:
        """Return the members of a set as cell numbers, in reading order."""
        stride = self.stride
        return tuple([bit - bit // stride for bit in bits(cells)])

    def by_bit(self, states: bytes, padding: bytes) -> bytes:
        """Return `states`, a byte per cell, with `padding` between rows, for a `Bit` to index."""
        width = self.width
        return padding.join([states[at : at + width] for at in range(0, len(states), width)])

    def spread(self, cells: CellSet) -> int:
        """Return the set with each bit widened to a byte, so that sets can be added up."""
        return int.from_bytes(f"{cells:b}".encode().translate(_BINARY))

    def block(self, bit: int) -> CellSet:
        """Return the 3×3 block around a cell, itself included. At an edge some bits are no cell."""
        return self._block << bit >> self.stride + 1

    def around(self, cells: CellSet) -> CellSet:
        """Return the given cells together with all their neighbours."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def count_around(self, cells: CellSet) -> Digits:
        """Count, for every cell at once, how many of `cells` lie in its 3×3 block.

        The four sets returned hold the cells whose count has the binary digit 1, 2, 4 and 8.
        """
        stride = self.stride
        row_ones, row_twos = _add(cells << 1, cells, cells >> 1)
        ones, carry = _add(row_ones << stride, row_ones, row_ones >> stride)
        twos, fours = _add(row_twos << stride, row_twos, row_twos >> stride)
        overflow = twos & carry
        return ones, twos ^ carry, fours ^ overflow, fours & overflow


def _add(a: CellSet, b: CellSet, c: CellSet) -> tuple[CellSet, CellSet]:
    """Add three sets cell by cell, and return the ones and the twos of the sums."""
    odd = a ^ b
    return odd ^ c, a & b | odd & c


geometry_of = lru_cache(maxsize=32)(Geometry)
