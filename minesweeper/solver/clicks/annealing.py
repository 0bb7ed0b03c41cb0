"""Finds a cheap set of chords by simulated annealing, on the whole board at once.

Each round visits every number, and adds or drops its chord if that costs no click, and now and
then if it costs one. Such losses get rarer from round to round, and the cheapest set seen is kept.
Numbers three rows or columns apart share no neighbour, so a ninth of the board is decided in one
step, with arithmetic on integers that hold a small number for each cell.

A step sees only a cell's neighbours, so it cannot tell whether two chains that touch the cell meet
elsewhere. Whole chains are traced once a round, which gives a correction for each cell.
"""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from minesweeper.solver.cell_sets import CellSet, Geometry, bits
from minesweeper.solver.clicks.clearing import Clearing

_ROUNDS = 27
# The chances of dropping and of adding a chord at the loss of a click. They fall to 0 by the end.
_DROP_CHANCE, _ADD_CHANCE = 0.15, 0.02
# The first round adds only chords that save this many clicks, and each later one asks one less.
_FIRST_SAVING = 3
_WIDTH = 5  # Bits for each cell's number.
_TOP, _FULL = _WIDTH - 1, (1 << _WIDTH) - 1


def cheap_chords(clearing: Clearing) -> CellSet:
    """Return a good set of chords, always the same for the same layout.

    It prices them as on a covered board, where each chain takes a reveal to start.
    """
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
    best = latest = _survey(clearing, 0)
    for number, (may_drop, may_add) in enumerate(_accepted_losses(geometry)):
        on = chords * _FULL
        off = everywhere ^ on
        # A chord keeps the correction that it had when it was added.
        beside = base + sum(map(_widen, latest.beside))
        corrected = (corrected & on) + (beside & off) - (count_runs(chords | zeros) & off)
        bias = corrected + (may_add + chordable & off) - (may_drop & on)
        bias -= max(_FIRST_SAVING - number, 0) * chordable & off
        for ninth, rest in ninths:
            chords &= rest
            # Singles that no other chord opens, mines that another has flagged, and chains joined.
            saved = count_around(around(chords) & counted ^ singles) + count_runs(chords | zeros)
            chords |= saved + bias >> _TOP & ninth
        latest = _survey(clearing, _narrow(chords))
        best = min(best, latest)
    return best.chords


class _Survey(NamedTuple):
    """What a set of chords costs, and where its chains lie."""

    clicks: int
    chords: CellSet
    # The cells that touch at least one, two and three chains.
    beside: tuple[CellSet, CellSet, CellSet]


def _survey(clearing: Clearing, chords: CellSet) -> _Survey:
    around = clearing.geometry.around
    reached = around(chords)
    clicks = chords.bit_count() + (reached & clearing.unflagged).bit_count()
    clicks += (clearing.singles & ~reached).bit_count()
    one = two = three = 0
    for chain in clearing.chains(chords):
        near = around(chain)
        clicks += 1
        one, two, three = one | near, two | one & near, three | two & near
    return _Survey(clicks, chords, (one, two, three))


def _without_needless(clearing: Clearing, chords: CellSet) -> CellSet:
    """Drop each chord that saves nothing, judged by whole chains."""
    geometry = clearing.geometry
    for bit in bits(chords):
        others, block = chords ^ 1 << bit, geometry.block(bit)
        alone = block & ~geometry.around(others)
        saved = (alone & clearing.singles).bit_count() - (alone & clearing.unflagged).bit_count()
        if saved > 2:
            continue
        links, joined = others | clearing.zeros, 0
        while touching := block & links:
            links ^= clearing.chain_from(touching & -touching, links)
            joined += 1
        if saved + joined <= 2:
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
def _accepted_losses(geometry: Geometry) -> list[tuple[int, int]]:
    """For each round, widened sets of the cells where dropping and adding may lose a click."""
    rng = Random(0)

    def draw(chance: float) -> int:
        digits = (b"1" * round(256 * chance)).ljust(256, b"0")
        return int(rng.randbytes(geometry.stride * geometry.height).translate(digits), 1 << _WIDTH)

    heats = [left / _ROUNDS for left in reversed(range(_ROUNDS))]
    return [(draw(_DROP_CHANCE * heat), draw(_ADD_CHANCE * heat**2)) for heat in heats]
