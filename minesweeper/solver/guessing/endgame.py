"""Perfect play, by searching every way the game can go, once few layouts are left.

List all the layouts that fit. Revealing a cell loses those with a mine there, and splits the rest
by the number that it shows. Each part is a smaller game of the same kind, and a part of one layout
is won. The best cell is the one whose parts win the most layouts in all.

A set of layouts is an integer here: bit `i` stands for the `i`-th layout.
"""

from collections.abc import Iterable
from itertools import combinations
from math import comb
from operator import itemgetter

from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import Bit, CellSet, Geometry, bits
from minesweeper.solver.position import Clue

MOST_CELLS = 100  # The search recurses once for each.

Layouts = int
# A cell, the layouts in which it is safe, and those split by the number that it would show.
Option = tuple[Bit, Layouts, list[Layouts]]


def _list_layouts(
    clues: Iterable[Clue], cells: CellSet, mines: int, budget: Budget
) -> list[CellSet]:
    """Return every way to lay `mines` in `cells` that fits the clues, each as its set of mines."""
    layouts, unfilled = [0], cells
    for own, need in [*clues, (cells, mines)]:
        fresh = [1 << bit for bit in bits(own & unfilled)]
        unfilled &= ~own
        fewest = mines - unfilled.bit_count()
        grown = []
        for layout in layouts:
            missing = need - (layout & own).bit_count()
            if missing >= 0 and fewest <= layout.bit_count() + missing <= mines:
                budget.spend(comb(len(fresh), missing))
                grown += [layout + sum(added) for added in combinations(fresh, missing)]
        layouts = grown
    return layouts


def best_play(
    geometry: Geometry, clues: Iterable[Clue], cells: CellSet, mines: int, budget: Budget
) -> Bit:
    """Return which of `cells` to reveal to win the most often, if play after it is perfect.

    They hold `mines` mines, in any way that fits the clues, and none of them may be provably safe.
    Raises `OutOfStepsError` if the budget runs out.
    """
    return _Search(budget).best(*_options(geometry, clues, cells, mines, budget))[1]


def share_won(
    geometry: Geometry, clues: Iterable[Clue], cells: CellSet, mines: int, budget: Budget
) -> dict[Bit, float]:
    """Return, for each of `cells`, the share of layouts won by revealing it and then perfect play.

    They hold `mines` mines, in any way that fits the clues. Raises `OutOfStepsError` if the budget
    runs out.
    """
    everything, options = _options(geometry, clues, cells, mines, budget)
    search = _Search(budget)
    return {
        bit: sum([search.won(part, options) for part in by_number]) / everything.bit_count()
        for bit, _, by_number in options
    }


def _options(
    geometry: Geometry, clues: Iterable[Clue], cells: CellSet, mines: int, budget: Budget
) -> tuple[Layouts, list[Option]]:
    """Return all the layouts that fit, and how revealing each cell would split them."""
    layouts = _list_layouts(clues, cells, mines, budget)
    everything = (1 << len(layouts)) - 1
    budget.spend(len(layouts) * cells.bit_count() // 10)
    mined = {
        bit: sum([1 << index for index, layout in enumerate(layouts) if layout >> bit & 1])
        for bit in bits(cells)
    }
    options = []
    for bit, fatal in mined.items():
        by_number = [everything ^ fatal]
        for neighbour in bits(geometry.block(bit) & cells):
            mine = mined[neighbour]
            pairs = zip([*by_number, 0], [0, *by_number], strict=True)
            by_number = [same & ~mine | lower & mine for same, lower in pairs]
        options.append((bit, everything ^ fatal, [part for part in by_number if part]))
    return everything, options


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[Layouts, int] = {}

    def best(self, alive: Layouts, options: list[Option]) -> tuple[int, Bit]:
        """Return how many of the `alive` layouts perfect play wins, and its first cell."""
        self._budget.spend(2 + len(options) // 2)
        telling, guesses = [], []
        for option in options:
            bit, safe, by_number = option
            safe &= alive
            if not safe:
                continue
            for part in by_number:
                if part & safe:
                    break
            if part & safe == safe:
                continue  # It can show only one number, so revealing it would teach nothing.
            if safe == alive:
                return sum([self.won(part & alive, options) for part in by_number]), bit
            telling.append(option)
            guesses.append((safe.bit_count(), bit, by_number))
        if not guesses:  # Nothing more can be learnt: one layout wins.
            return 1, max(options, key=lambda option: (option[1] & alive).bit_count())[0]
        guesses.sort(key=itemgetter(0), reverse=True)
        most, choice = 0, guesses[0][1]
        for wins, bit, by_number in guesses:
            for part in by_number:
                if wins <= most:
                    break
                part &= alive
                wins -= part.bit_count() - self.won(part, telling)
            if wins > most:
                most, choice = wins, bit
        return most, choice

    def won(self, alive: Layouts, options: list[Option]) -> int:
        """Return how many of the `alive` layouts perfect play wins."""
        if not alive & alive - 1:
            return alive.bit_count()
        if alive not in self._wins:
            self._wins[alive] = self.best(alive, options)[0]
        return self._wins[alive]
