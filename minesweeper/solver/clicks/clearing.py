"""What is left to do on a board, and the moves that do it with a given set of chords."""

from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.minefield import REVEALABLE, Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import BLANK, EXPLODED, FLAG, HIDDEN
from minesweeper.solver.cell_sets import CellSet, bits, first_bit, geometry_of


class Click(NamedTuple):
    """A reveal, a chord, or a flag that is placed or removed."""

    move: Move
    cell: Cell


class Clearing:
    """A layout and a position on it, as the sets of cells that decide what clearing it costs.

    A solution is fixed, apart from its order, by the cells that it chords. Chords and hidden zeros
    that touch form a *chain*, and once any cell of a chain is open, the rest follow from it. So the
    clicks are: one for each chord, one for each unflagged mine beside a chord, one for each chain
    with no open cell, and one for each of `singles` that no chord reaches.
    """

    def __init__(self, layout: Layout, cells: bytes | bytearray | None = None) -> None:
        size = layout.size
        self.geometry = geometry = geometry_of(size.width, size.height)
        states = bytes([HIDDEN]) * size.cells if cells is None else bytes(cells)
        if len(states) != size.cells:
            raise ValueError(f"The position has {len(states)} cells, and the layout {size.cells}.")
        mines = self._where(layout.counts, MINED)
        flags = self._where(states, FLAG)
        self.wrong_flags = flags & ~mines
        self.unflagged = mines & ~flags & ~self._where(states, EXPLODED)
        self.hidden = (self._where(states, *REVEALABLE) | flags) & ~mines  # Safe cells only.
        self.zeros = self._where(layout.counts, 0) & self.hidden
        # The hidden numbers that no opening will uncover.
        self.singles = self.hidden & ~geometry.around(self.zeros)
        numbers = geometry.everything & ~mines & ~self.zeros & ~self._where(states, BLANK)
        self.chordable = numbers & geometry.around(self.hidden)
        self.open = self.chordable & ~self.hidden

    def chains(self, chords: CellSet) -> Iterator[CellSet]:
        """Yield each group of touching cells among `chords` and the hidden zeros."""
        left = chords | self.zeros
        while left:
            chain = self.chain_from(left & -left, left)
            left ^= chain
            yield chain

    def chain_from(self, start: CellSet, among: CellSet) -> CellSet:
        """Return the cells of `among` that are joined to `start`, which is part of it."""
        # This is `Geometry.around` written out, since most of the annealing's time is spent here.
        stride = self.geometry.stride
        while True:
            wide = start | start << 1 | start >> 1
            grown = (wide | wide << stride | wide >> stride) & among
            if grown == start:
                return start
            start = grown

    def clicks(self, chords: CellSet) -> list[Click]:
        """Return moves that clear the board with these chords, less any that would open nothing.

        Each chain is played to its end, and a mine is flagged just before its first chord.
        """
        geometry = self.geometry
        hidden, unflagged = self.hidden, self.unflagged
        clicks = [Click(Move.FLAG, cell) for cell in geometry.cells(self.wrong_flags)]

        def uncover(cells: CellSet) -> None:
            nonlocal hidden
            if zeros := cells & hidden & self.zeros:
                cells |= geometry.around(self.chain_from(zeros, self.zeros))
            hidden &= ~cells

        for chain in self.chains(chords):
            waiting = chain & chords
            if not waiting & ~hidden:
                first = first_bit(chain & self.zeros or chain)
                clicks.append(Click(Move.REVEAL, geometry.cell(first)))
                uncover(1 << first)
            while ready := waiting & ~hidden:
                bit = first_bit(ready)
                waiting ^= 1 << bit
                block = geometry.block(bit)
                if block & hidden:
                    clicks += [Click(Move.FLAG, it) for it in geometry.cells(block & unflagged)]
                    clicks.append(Click(Move.CHORD, geometry.cell(bit)))
                    unflagged &= ~block
                    uncover(block)
        return clicks + [Click(Move.REVEAL, geometry.cell(bit)) for bit in bits(hidden)]

    def _where(self, states: bytes, *wanted: int) -> CellSet:
        digits = bytearray(b"0" * 256)
        for state in wanted:
            digits[state] = ord("1")
        return int(self.geometry.by_bit(states.translate(digits), b"0")[::-1], 2)
