"""Approximate chances, for positions with too many layouts to count."""

from collections.abc import Iterable

from minesweeper.solver.cell_sets import Bit, CellSet, bits
from minesweeper.solver.position import Clue

_MOST_SWEEPS = 12
# Visits to a clue, over all sweeps.
_MOST_VISITS = 8000
# An estimate proves nothing, so it stays this far from 0 and 1.
_DOUBT = 0.005


def estimate(clues: Iterable[Clue], unknown: CellSet, mines: int) -> list[tuple[CellSet, float]]:
    """A chance for every unknown cell, by belief propagation.

    Each clue in turn tells each of its cells how much likelier it makes a mine there, supposing
    that its other cells are independent.
    """
    free, members = unknown, []
    for cells, need in dict.fromkeys(clues):
        free &= ~cells
        members.append((bits(cells), need))
    density = _doubted(mines / max(unknown.bit_count(), 1))
    ratios = {bit: density / (1 - density) for own, _ in members for bit in own}
    told = [[1.0] * len(own) for own, _ in members]
    for _ in range(min(_MOST_SWEEPS, 1 + _MOST_VISITS // (len(members) + 1))):
        for (own, need), factors in zip(members, told, strict=True):
            _consult(own, need, factors, ratios)
    boxes = [(1 << bit, _doubted(ratio / (1 + ratio))) for bit, ratio in ratios.items()]
    if free:
        left = mines - sum(chance for _, chance in boxes)
        boxes.append((free, _doubted(left / free.bit_count())))
    return boxes


def _consult(own: list[Bit], need: int, factors: list[float], ratios: dict[Bit, float]) -> None:
    """Replace what one clue last told its cells. A ratio is mine to safe."""
    beliefs = [ratios[bit] / factor for bit, factor in zip(own, factors, strict=True)]
    # weights[n]: the weight of all the ways to put n mines in the cells.
    weights = [1.0] + [0.0] * need
    for belief in beliefs:
        for mines in range(need, 0, -1):
            weights[mines] += weights[mines - 1] * belief
    for index, belief in enumerate(beliefs):
        if_mine, if_safe = 0.0, 1.0
        for weight in weights[1:]:  # Take this cell back out.
            if_mine, if_safe = if_safe, weight - belief * if_safe
        factor = min(max(if_mine / if_safe, 0.02), 50.0) if if_safe > 0 else 50.0
        # Going half way keeps neighbouring clues from swinging each other back and forth.
        factors[index] = (factor * factors[index]) ** 0.5
        ratios[own[index]] = belief * factors[index]


def _doubted(chance: float) -> float:
    return min(max(chance, _DOUBT), 1 - _DOUBT)
