"""Cells that no number may ever tell apart.

A mine and a safe cell side by side can swap unseen when every cell that touches just one of them
is a mine. So can the two diagonals of a square. Half of such layouts are lost whatever the player
does, so a guess that fails in them costs less than its chance suggests.
"""

from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.solver.cell_sets import CellSet, bits
from minesweeper.solver.counting.analysis import Analysis
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.position import Position

# A coin flip that still needs more mines than this around it is too unlikely to matter.
_MOST_MISSING = 2


class CoinFlip(NamedTuple):
    """Two sets of cells, `heads` and `tails`, between which mines might swap unseen."""

    heads: CellSet
    tails: CellSet
    walls: CellSet  # The unknown cells that could tell the two apart, unless they are mines.
    layouts: int  # With mines on `heads` and `walls` but not `tails`. As many have it swapped.


def coin_flips(analysis: Analysis, counter: LayoutCounter) -> Iterator[CoinFlip]:
    """Yield each possible 50/50 beside the open numbers, with how many layouts have it one way.

    That is two cells side by side, or the diagonals of a 2×2 square, whose mines could swap unseen
    if at most two more cells are mines. Raises `OutOfStepsError` if the counter's budget runs out.
    """
    for heads, tails, walls in _shapes(analysis.proved):
        if layouts := analysis.count_given(tails, heads | walls, counter):
            yield CoinFlip(heads, tails, walls, layouts)


def _shapes(position: Position) -> Iterator[tuple[CellSet, CellSet, CellSet]]:
    geometry, unknown, opened = position.geometry, position.unknown, position.opened
    stride, block = geometry.stride, geometry.block
    frontier = geometry.around(opened) & unknown
    numbers = opened | position.safe  # A safe cell will show its number.
    for along, across in (1, stride), (stride, 1):
        beyond = numbers << along | numbers >> 2 * along
        told = beyond | beyond << across | beyond >> across
        for bit in bits(frontier & frontier >> along & ~told):
            walls = (block(bit) ^ block(bit + along)) & unknown
            if walls.bit_count() <= _MOST_MISSING:
                yield 1 << bit, 1 << bit + along, walls
    pairs, near = unknown & unknown >> 1, frontier | frontier >> 1
    for bit in bits(pairs & pairs >> stride & near & near >> stride):
        below = bit + stride
        corners = block(bit) ^ block(bit + 1) ^ block(below) ^ block(below + 1)
        walls = corners & unknown
        if not corners & numbers and walls.bit_count() <= _MOST_MISSING:
            yield 1 << bit | 2 << below, 2 << bit | 1 << below, walls
