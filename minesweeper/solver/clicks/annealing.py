"""Finds a cheap set of chords by simulated annealing, on the whole board at once.

Each round visits every number, and adds or drops its chord if that costs no click, and now and
then if it does. Such losses get rarer from round to round. Numbers three rows or columns apart
share no neighbour, so a ninth of the board is decided in one step, with arithmetic on integers that
hold a small number for each cell.

A step sees only a cell's neighbours, so it cannot tell whether two chains that touch the cell meet
elsewhere. Whole chains are traced once a round, which gives a correction for each cell.
"""

from functools import lru_cache
from random import Random

from minesweeper.solver.cell_sets import CellSet, Geometry, bits
from minesweeper.solver.clicks.clearing import Clearing

ROUNDS = 28
_FIRST_CHANCE = 0.04  # Of accepting the loss of a click. It falls to 0 by the last round.
_WIDTH = 5  # Bits for each cell's number.
_TOP, _FULL = _WIDTH - 1, (1 << _WIDTH) - 1


def cheap_chords(clearing: Clearing) -> CellSet:
    """Return a good set of chords, always the same for the same position."""
    return _without_needless(clearing, _anneal(clearing))


def _anneal(clearing: Clearing) -> CellSet:
    geometry = clearing.geometry
    row = geometry.stride * _WIDTH
    zeros, singles, mines = map(_widen, (clearing.zeros, clearing.singles, clearing.unflagged))
    chordable = _widen(clearing.chordable)
    ninths = [(ninth & chordable, chordable & ~ninth) for ninth in _ninths(geometry)]

    def around(cells: int) -> int:
        wide = cells | cells << _WIDTH | cells >> _WIDTH
        return wide | wide << row | wide >> row

    def count_around(cells: int) -> int:
        wide = cells + (cells << _WIDTH) + (cells >> _WIDTH)
        return wide + (wide << row) + (wide >> row)

    def count_runs(cells: int) -> int:
        """For each cell, how many separate groups its neighbours among `cells` form."""
        west, east = cells << _WIDTH, cells >> _WIDTH
        north, south = cells << row, cells >> row
        # Going clockwise, a group begins after each side that is not among them.
        return (
            ((north | east << row | east) ^ north)
            + ((east | east >> row | south) ^ east)
            + ((south | west >> row | west) ^ south)
            + ((west | west << row | north) ^ west)
        )

    # A cell's number is 15 plus the clicks that its chord saves, so its top bit says "chord it".
    # A chord costs itself, a reveal and its flags.
    everywhere, counted = chordable * _FULL, singles | mines
    base = 13 * chordable - (count_around(mines) & everywhere)
    chords = corrected = 0
    for losses in _accepted_losses(geometry):
        on = chords * _FULL
        off = everywhere ^ on
        # A chord keeps the correction that it had when it was added.
        beside = sum(map(_widen, _chains_beside(clearing, _narrow(chords))))
        corrected = (corrected & on) + (base + beside & off) - (count_runs(chords | zeros) & off)
        bias = corrected + (losses + chordable & off) - (losses & on)
        for ninth, rest in ninths:
            chords &= rest
            # Singles that no other chord opens, mines that another has flagged, and chains joined.
            saved = count_around(around(chords) & counted ^ singles) + count_runs(chords | zeros)
            chords |= saved + bias >> _TOP & ninth
    return _narrow(chords)


def _chains_beside(clearing: Clearing, chords: CellSet) -> tuple[CellSet, CellSet, CellSet]:
    """The cells that touch at least one, two and three chains. All that is open counts as one."""
    paid, one, two, three = clearing.open, 0, 0, 0
    for chain in clearing.chains(chords):
        near = clearing.geometry.around(chain)
        if chain & clearing.open:
            paid |= near
        else:
            one, two, three = one | near, two | one & near, three | two & near
    return one | paid, two | one & paid, three | two & paid


def _without_needless(clearing: Clearing, chords: CellSet) -> CellSet:
    """Drop each chord that saves nothing, judged by whole chains."""
    geometry = clearing.geometry
    for bit in bits(chords):
        others, block = chords ^ 1 << bit, geometry.block(bit)
        alone = block & ~geometry.around(others)
        saved = (alone & clearing.singles).bit_count() - (alone & clearing.unflagged).bit_count()
        if saved > 2:
            continue
        links, unpaid, is_paid = others | clearing.zeros, 0, bool(clearing.open >> bit & 1)
        while touching := block & links:
            chain = clearing.chain_from(touching & -touching, links)
            links ^= chain
            if chain & clearing.open:
                is_paid = True
            else:
                unpaid += 1
        if saved + unpaid + is_paid <= 2:
            chords = others
    return chords


def _widen(cells: CellSet) -> int:
    """The set with `_WIDTH` bits for each cell, holding 1 for a member."""
    return int(f"{cells:b}", 1 << _WIDTH)


def _narrow(cells: int) -> CellSet:
    return int(f"{cells:b}"[::_WIDTH], 2)


@lru_cache(maxsize=8)
def _ninths(geometry: Geometry) -> list[int]:
    """Nine widened sets that cover the board, in each of which no two cells share a neighbour."""
    ninths = [0] * 9
    for bit in bits(geometry.everything):
        row, col = divmod(bit, geometry.stride)
        ninths[row % 3 * 3 + col % 3] |= 1 << bit
    return list(map(_widen, ninths))


@lru_cache(maxsize=8)
def _accepted_losses(geometry: Geometry) -> list[int]:
    """For each round, how many clicks a change at each cell may lose: 0 or 1."""
    rng, rounds = Random(0), []
    for left in reversed(range(ROUNDS)):
        digits = (b"1" * round(256 * _FIRST_CHANCE * left / ROUNDS)).ljust(256, b"0")
        drawn = rng.randbytes(geometry.stride * geometry.height)
        rounds.append(int(drawn.translate(digits), 1 << _WIDTH))
    return rounds
