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
    """The members of a set, in reading order.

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
    """The first member, in reading order, of a set that is not empty."""
    return (cells & -cells).bit_length() - 1  # type: ignore[return-value]


class Geometry:
    """For one width and height: converts between cells and bits, and finds neighbours.

    >>> geometry = Geometry(3, 2)
    >>> geometry.cells(geometry.around(geometry.set_of([2])))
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

    def bit(self, cell: Cell) -> Bit:
        return Bit(cell + cell // self.width)

    def cell(self, bit: Bit) -> Cell:
        return bit - bit // self.stride

    def set_of(self, cells: Iterable[Cell]) -> CellSet:
        found, width = 0, self.width
        for cell in cells:
            found |= 1 << cell + cell // width
        return found

    def cells(self, cells: CellSet) -> tuple[Cell, ...]:
        """The members of a set as cell numbers, in reading order."""
        stride = self.stride
        return tuple([bit - bit // stride for bit in bits(cells)])

    def by_bit(self, states: bytes, padding: bytes) -> bytes:
        """A byte per cell, spaced out to a byte per bit."""
        width = self.width
        return padding.join([states[at : at + width] for at in range(0, len(states), width)])

    def spread(self, cells: CellSet) -> int:
        """The set with a whole byte for each bit, which leaves room to add sets up."""
        return int.from_bytes(f"{cells:b}".encode().translate(_BINARY))

    def block(self, bit: int) -> CellSet:
        """A cell and its neighbours. It spills over the edges: intersect it with real cells."""
        return self._block << bit >> self.stride + 1

    def around(self, cells: CellSet) -> CellSet:
        """The cells and all their neighbours."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def count_around(self, cells: CellSet) -> Digits:
        """How many of `cells` lie in each cell's block: binary addition, on all cells at once."""
        stride = self.stride
        row_ones, row_twos = _add(cells << 1, cells, cells >> 1)
        ones, carry = _add(row_ones << stride, row_ones, row_ones >> stride)
        twos, fours = _add(row_twos << stride, row_twos, row_twos >> stride)
        overflow = twos & carry
        return ones, twos ^ carry, fours ^ overflow, fours & overflow


def _add(a: CellSet, b: CellSet, c: CellSet) -> tuple[CellSet, CellSet]:
    odd = a ^ b
    return odd ^ c, a & b | odd & c


@lru_cache(maxsize=32)
def geometry_of(width: int, height: int) -> Geometry:
    return Geometry(width, height)
