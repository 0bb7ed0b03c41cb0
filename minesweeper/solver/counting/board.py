"""Counting the layouts of a whole board exactly, and drawing one of them evenly.

The clues fall into components that share no cell. Each is counted by itself, once for each number
of mines that it might hold. They depend on each other only through the mine count: whatever they
leave goes in the free cells, which touch no number. So for each way to share out the mines,
multiply the components' layouts and the ways to lay the rest in the free cells, and add these up.
"""

from collections.abc import Iterable
from math import comb
from operator import mul
from random import Random
from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import CellSet
from minesweeper.solver.counting.component import (
    Box,
    ComponentCount,
    count_component,
    draw_cells,
    draw_component,
    draw_index,
    plan,
)
from minesweeper.solver.position import Clue

Component = tuple[Clue, ...]

_MOST_REMEMBERED = 1000


class BoardCount(NamedTuple):
    """How many layouts fit the whole board, and in how many any one cell of each box is a mine."""

    layouts: int
    boxes: list[tuple[CellSet, int]]

    def proved(self) -> tuple[CellSet, CellSet]:
        """Return the cells that are safe in every layout, and those that are mines in every one."""
        safe = sum([box for box, mined in self.boxes if not mined])
        return safe, sum([box for box, mined in self.boxes if mined == self.layouts])


def components(clues: Iterable[Clue]) -> list[Component]:
    """Split clues (cells and their mine count) into groups, so that no two groups share a cell.

    Repeated clues are dropped. The last of the rest comes last in the last group.
    """
    groups: list[tuple[CellSet, list[Clue]]] = []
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


class LayoutCounter:
    """Counts layouts within one budget. It caches components, since a move changes few of them."""

    def __init__(
        self, budget: Budget, known: dict[Component, ComponentCount] | None = None
    ) -> None:
        self.budget = budget
        self._known = dict(known or {})

    def count_component(
        self, component: Component, boxes: list[Box] | None = None
    ) -> ComponentCount:
        """Count, for each number of mines, the layouts that fit a linked group of clues.

        Results are cached. `boxes` is the group's `plan`, if the caller has one. Raises
        `OutOfStepsError` if the budget runs out.
        """
        known = self._known.get(component)
        if known is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            known = count_component(component, boxes or plan(component, self.budget), self.budget)
            self._known[component] = known
        return known

    def count_board(self, clues: Iterable[Clue], unknown: CellSet, mines: int) -> BoardCount:
        """Count the layouts of `mines` mines in `unknown` that fit the clues.

        The result also has how many of them put a mine in each cell. Raises `OutOfStepsError` if
        the budget runs out.
        """
        parts = [self.count_component(component) for component in components(clues)]
        return combine(parts, unknown, mines, self.budget)

    def draw_board(
        self, clues: Iterable[Clue], unknown: CellSet, mines: int, rng: Random
    ) -> CellSet | None:
        """Return one of the layouts of `mines` mines in `unknown` that fit the clues, or None.

        Each is as likely. The mines are first shared out, in proportion to the layouts that each
        way leaves, and then laid within each component and the free cells. Raises
        `OutOfStepsError` if the budget runs out.
        """
        groups = components(clues)
        parts = [self.count_component(group) for group in groups]
        shares = _share_out(parts, unknown, mines, self.budget)
        if shares is None:
            return None
        free, mines, earlier, later = shares
        weights = list(map(mul, earlier.pop(), later))
        if not any(weights):
            return None
        extra = draw_index(weights, rng)
        drawn = draw_cells(free, mines - extra, rng)
        for group, part in zip(reversed(groups), reversed(parts), strict=True):
            before = earlier.pop()
            weights = [
                ways * before[extra - own] if 0 <= extra - own < len(before) else 0
                for own, ways in enumerate(part.layouts)
            ]
            own = draw_index(weights, rng)
            drawn |= draw_component(group, part.fewest + own, self.budget, rng)
            extra -= own
        return drawn


class _Shares(NamedTuple):
    """The ways to share out the mines. A component's extra mines are those beyond its fewest."""

    free: CellSet
    mines: int  # Those that are left once each component has its fewest.
    # earlier[i][n]: the ways for the components before the i-th to take n extra mines.
    earlier: list[list[int]]
    # later[n]: the ways for the free cells to take the rest, once n extra mines are taken.
    later: list[int]


def _share_out(
    parts: list[ComponentCount], unknown: CellSet, mines: int, budget: Budget
) -> _Shares | None:
    """Return the ways to share out `mines` mines, or None if there plainly are none."""
    free, spread = unknown, 0
    for part in parts:
        if not part.layouts:
            return None
        free ^= part.cells
        mines -= part.fewest
        spread += len(part.layouts) - 1
    room = free.bit_count()
    if not 0 <= mines <= room + spread:
        return None
    spread = min(spread, mines)
    budget.spend(_cost(parts, spread, room))
    earlier = [[1]]
    for part in parts:
        earlier.append(_product(earlier[-1], part.layouts)[: spread + 1])
    return _Shares(free, mines, earlier, _free_layouts(room, mines, spread))


def combine(
    parts: list[ComponentCount], unknown: CellSet, mines: int, budget: Budget
) -> BoardCount:
    """Count the layouts of `mines` mines in `unknown`, and how many put a mine in each cell.

    `parts` are the counts for separate groups of its cells, and the other cells take any mines left
    over. The count is 0 if nothing fits. Raises `OutOfStepsError` if the budget runs out.
    """
    shares = _share_out(parts, unknown, mines, budget)
    if shares is None:
        return BoardCount(0, [])
    free, mines, earlier, later = shares
    by_extra = list(map(mul, earlier.pop(), later))
    layouts = sum(by_extra)
    if not layouts:
        return BoardCount(0, [])
    boxes = []
    if free:
        boxes.append((free, sum(map(mul, by_extra, range(mines, -1, -1))) // free.bit_count()))
    # Going back, `later` takes in each component that has been visited.
    for part in reversed(parts):
        before, own = earlier.pop(), part.layouts
        weights = [sum(map(mul, before, later[extra:])) for extra in range(len(own))]
        boxes += [(box, sum(map(mul, mined, weights))) for box, mined in part.boxes]
        later = [sum(map(mul, own, later[n : n + len(own)])) for n in range(len(before))]
    return BoardCount(layouts, boxes)


def _cost(parts: list[ComponentCount], spread: int, room: int) -> int:
    """Estimate the steps of `combine`, whose integers grow with the free cells and components."""
    terms = sum([len(part.layouts) * (spread + 1) + len(part.boxes) for part in parts])
    return 5 + room // 10 + terms * (1 + (room + 4 * len(parts)) * len(parts) // 150_000)


def _product(left: list[int], right: list[int]) -> list[int]:
    """Multiply two polynomials, each given as its coefficients."""
    product = [0] * (len(left) + len(right) - 1)
    for shift, factor in enumerate(right):
        for index, ways in enumerate(left, shift):
            product[index] += ways * factor
    return product


def _free_layouts(room: int, mines: int, spread: int) -> list[int]:
    """Return the ways to lay `mines` in `room` cells, then one mine fewer, and so on."""
    row, ways = [], 0
    for left in range(mines, mines - spread - 1, -1):
        ways = ways * (left + 1) // (room - left) if ways else comb(room, left)
        row.append(ways)
    return row
