"""Exact counting: independent components, joined through the number of mines left."""

from collections.abc import Iterable
from math import comb
from operator import mul
from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import Cells
from minesweeper.solver.counting.component import Box, Tally, plan, tally
from minesweeper.solver.position import Clue

Component = tuple[Clue, ...]

_MOST_REMEMBERED = 1000


class Count(NamedTuple):
    """How many layouts fit, and in how many of them any one cell of each box is a mine."""

    layouts: int
    boxes: list[tuple[Cells, int]]

    def proved(self) -> tuple[Cells, Cells]:
        """The safe cells and the mines."""
        safe = sum([box for box, mined in self.boxes if not mined])
        return safe, sum([box for box, mined in self.boxes if mined == self.layouts])


def components(clues: Iterable[Clue]) -> list[Component]:
    """Split clues into groups that share no cell. The last clue ends the last group."""
    groups: list[tuple[Cells, list[Clue]]] = []
    seen = 0
    for clue in dict.fromkeys(clues):
        cells, members = clue[0], [clue]
        shared = cells & seen
        seen |= cells
        index = len(groups)
        while shared:  # Clues come in reading order, so their groups are among the latest.
            index -= 1
            if groups[index][0] & shared:
                other_cells, others = groups.pop(index)
                shared &= ~other_cells
                cells |= other_cells
                others += members
                members = others
        groups.append((cells, members))
    return [tuple(members) for _, members in groups]


class Counter:
    """Counts within one budget, and remembers components, which most moves leave unchanged."""

    def __init__(self, budget: Budget, known: dict[Component, Tally] | None = None) -> None:
        self.budget = budget
        self._tallies = dict(known or {})

    def tally(self, component: Component, boxes: list[Box] | None = None) -> Tally:
        known = self._tallies.get(component)
        if known is None:
            if len(self._tallies) >= _MOST_REMEMBERED:
                self._tallies.clear()
            known = tally(component, boxes or plan(component, self.budget), self.budget)
            self._tallies[component] = known
        return known

    def count(self, clues: Iterable[Clue], unknown: Cells, mines: int) -> Count:
        """Count the layouts of `mines` mines in `unknown` that fit the clues."""
        tallies = [self.tally(component) for component in components(clues)]
        return combine(tallies, unknown, mines, self.budget)

    def count_given(
        self, safe: Cells, mined: Cells, clues: Iterable[Clue], unknown: Cells, mines: int
    ) -> int:
        """How many of those layouts have mines in all of `mined` and none in `safe`."""
        others, rest = unknown & ~(safe | mined), []
        for own, need in clues:
            need -= (own & mined).bit_count()
            own &= others
            if not 0 <= need <= own.bit_count():
                return 0
            if own:
                rest.append((own, need))
        return self.count(rest, others, mines - mined.bit_count()).layouts


def combine(tallies: list[Tally], unknown: Cells, mines: int, budget: Budget) -> Count:
    """Join components with the free cells, which touch no number and take the other mines."""
    free, spread = unknown, 0
    for part in tallies:
        if not part.layouts:
            return Count(0, [])
        free ^= part.cells
        mines -= part.fewest
        spread += len(part.layouts) - 1
    room = free.bit_count()
    if not 0 <= mines <= room + spread:
        return Count(0, [])
    spread = min(spread, mines)
    budget.spend(_cost(tallies, spread, room))

    # earlier[i][n]: the ways for the components before the i-th to take n extra mines.
    earlier = [[1]]
    for part in tallies:
        earlier.append(_product(earlier[-1], part.layouts)[: spread + 1])
    # later[n]: the ways for everything not yet visited to finish, once n extra mines are taken.
    later = _free_layouts(room, mines, spread)
    by_extra = list(map(mul, earlier.pop(), later))
    layouts = sum(by_extra)
    if not layouts:
        return Count(0, [])
    boxes = []
    if free:
        boxes.append((free, sum(map(mul, by_extra, range(mines, -1, -1))) // room))
    for part in reversed(tallies):
        before, own = earlier.pop(), part.layouts
        weights = [sum(map(mul, before, later[extra:])) for extra in range(len(own))]
        boxes += [(box, sum(map(mul, mined, weights))) for box, mined in part.boxes]
        later = [sum(map(mul, own, later[n : n + len(own)])) for n in range(len(before))]
    return Count(layouts, boxes)


def _cost(tallies: list[Tally], spread: int, room: int) -> int:
    """Steps for `combine`, whose integers grow with the free cells and the components."""
    terms = sum([len(part.layouts) * (spread + 1) + len(part.boxes) for part in tallies])
    return 5 + room // 10 + terms * (1 + (room + 4 * len(tallies)) * len(tallies) // 150_000)


def _product(left: list[int], right: list[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for shift, factor in enumerate(right):
        for index, ways in enumerate(left, shift):
            product[index] += ways * factor
    return product


def _free_layouts(room: int, mines: int, spread: int) -> list[int]:
    """The ways to lay `mines` in `room` cells, then one mine fewer, and so on."""
    row, ways = [], 0
    for left in range(mines, mines - spread - 1, -1):
        ways = ways * (left + 1) // (room - left) if ways else comb(room, left)
        row.append(ways)
    return row
