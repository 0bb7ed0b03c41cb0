"""Estimating the chances in a position with too many layouts to count, by belief propagation.

Every cell starts at the board's density. Each clue in turn tells each of its cells how much
likelier it makes a mine there, supposing that its other cells are independent. This is repeated a
few times. The mines that are left over are spread evenly over the cells that touch no number.
"""

from collections.abc import Iterable

from minesweeper.solver.cell_sets import Bit, CellSet, bits
from minesweeper.solver.position import Clue

_MOST_SWEEPS = 12
# The limit on visits to clues, added up over all sweeps.
_MOST_VISITS = 8000
# An estimate proves nothing, so it stays this far from 0 and 1.
_MARGIN = 0.005


def estimate(clues: Iterable[Clue], unknown: CellSet, mines: int) -> list[tuple[CellSet, float]]:
    """Return the unknown cells in sets, each with the estimated chance of a mine in one cell.

    `mines` is how many they hold in all. Each cell of a clue is a set by itself, and the rest share
    one. No chance is 0 or 1.
    """
    free, members = unknown, []
    for cells, need in dict.fromkeys(clues):
        free &= ~cells
        members.append((bits(cells), need))
    density = _clamp(mines / max(unknown.bit_count(), 1))
    ratios = {bit: density / (1 - density) for own, _ in members for bit in own}
    told = [[1.0] * len(own) for own, _ in members]
    for _ in range(min(_MOST_SWEEPS, 1 + _MOST_VISITS // (len(members) + 1))):
        for (own, need), factors in zip(members, told, strict=True):
            _apply_clue(own, need, factors, ratios)
    boxes = [(1 << bit, _clamp(ratio / (1 + ratio))) for bit, ratio in ratios.items()]
    if free:
        left = mines - sum(chance for _, chance in boxes)
        boxes.append((free, _clamp(left / free.bit_count())))
    return boxes


def _apply_clue(own: list[Bit], need: int, factors: list[float], ratios: dict[Bit, float]) -> None:
    """Replace the factors that one clue gives to its cells' ratios of mine to safe."""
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


def _clamp(chance: float) -> float:
    return min(max(chance, _MARGIN), 1 - _MARGIN)
