"""Reasoning from the mine count, as a sum that a player can check.

Pick numbers that share no cell, and add up the mines that they need. If that is all the mines that
are left, every other cell is safe. If the rest of the mines only just fit in the other cells, those
are all mines. The best numbers to pick are found by dynamic programming, in reading order.
"""

from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import Bit, CellSet, bits
from minesweeper.solver.deduction import Deduction, Fault, Rule
from minesweeper.solver.position import Position

# How a position fails, and the numbers that show it.
Failure = tuple[Fault, tuple[Bit, ...]]


class Sum(NamedTuple):
    """Numbers that share no cell, and how many mines they need in all."""

    numbers: tuple[Bit, ...]
    need: int
    others: CellSet  # The unknown cells that none of them touches.


def by_sum(position: Position, budget: Budget) -> Deduction | Failure | None:
    """Compare the mines left with the sum needed by numbers that share no cell.

    Return a deduction if all other cells are then safe or mines, a failure if the mines left are
    too few or too many, and else None. Raises `OutOfStepsError` if the budget runs out.
    """
    left = position.mines_left
    if left <= 0 or left >= position.unknown.bit_count():
        least = most = Sum((), 0, position.unknown)
    else:
        least = _best_disjoint(position, budget, mines=True)
        most = _best_disjoint(position, budget, mines=False)
    room = most.need + most.others.bit_count()
    if left < least.need:
        return Fault.NEED_MORE, least.numbers
    if left > room:
        return Fault.NO_ROOM, most.numbers
    if left == least.need and least.others:
        return Deduction(Rule.SUM, position, least.numbers, least.others, 0)
    if left == room and most.others:
        return Deduction(Rule.SUM, position, most.numbers, 0, most.others)
    return None


def _best_disjoint(position: Position, budget: Budget, *, mines: bool) -> Sum:
    """Return numbers that share no cell and account for the most mines, or the most safe cells."""
    numbers = bits(position.geometry.around(position.unknown) & position.opened)
    clues = [position.clue(number) for number in numbers]
    ahead = [0]
    for cells, _ in reversed(clues):
        ahead.append(ahead[-1] | cells)
    ahead.pop()
    # For each set of taken cells that later numbers touch: the best score, and its numbers.
    best: dict[CellSet, tuple[int, tuple[Bit, ...]]] = {0: (0, ())}
    for number, (cells, need) in zip(numbers, clues, strict=True):
        budget.spend(2 * len(best))
        # Of equal sums, the one with fewer terms wins.
        worth = (need if mines else cells.bit_count() - need) * len(numbers) * 2 - 1
        later, earlier, best = ahead.pop(), best, {}
        for taken, (score, chosen) in earlier.items():
            choices = [(taken, (score, chosen))]
            if not taken & cells:
                choices.append((taken | cells, (score + worth, (*chosen, number))))
            for used, choice in choices:
                best[used & later] = max(choice, best.get(used & later, choice))
    _, chosen = best[0]
    picked = [position.clue(number) for number in chosen]
    others = position.unknown ^ sum(cells for cells, _ in picked)
    return Sum(chosen, sum(need for _, need in picked), others)
