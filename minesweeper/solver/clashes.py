"""Finding the numbers that make a position impossible.

Start with all the numbers. Leave out half of them, then a quarter, and so on down to one at a time.
Whenever the rest still fit no layout, go on with the rest.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver.budget import POSITION_STEPS, Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, bits
from minesweeper.solver.counting.board import LayoutCounter, components
from minesweeper.solver.deduction import one_number
from minesweeper.solver.position import ContradictionError, Position

_MOST_NAMED = 3


class Clash(NamedTuple):
    """Open numbers that no layout fits together."""

    numbers: tuple[Cell, ...]
    with_mine_count: bool  # They clash only with the mine count, and would fit another.

    def in_english(self, view: View) -> str:
        """Return a sentence naming up to three of the numbers, and the mine count if at fault."""
        named = [f"the {view.cells[it]} at {view.size.place(it)}" for it in self.numbers]
        if len(named) > _MOST_NAMED:
            named[_MOST_NAMED:] = ["other numbers"]
        if self.with_mine_count:
            named.append(f"a mine count of {view.size.mines}")
        return f"This position contradicts itself: no layout fits {' and '.join(named)}."


def clash(view: View) -> Clash:
    """Return open numbers of an impossible view that no layout fits together.

    The result also says whether they clash only with the mine count. Each number is needed for the
    contradiction, unless the search reached its limit on work first.
    """
    position, budget = Position.of(view), Budget(2 * POSITION_STEPS)
    counter = LayoutCounter(budget)

    def fails(numbers: list[Bit], *, counted: bool) -> bool:
        budget.spend(2 * len(numbers))
        part = replace(position, opened=sum(1 << number for number in numbers))
        while any(found := one_number(part)):
            part = part.knowing(*found)
        try:
            clues = part.clues().values()
        except ContradictionError:
            return True
        if counted:
            return not counter.count_board(clues, part.unknown, part.mines_left).layouts
        return not all(counter.count_component(group).layouts for group in components(clues))

    numbers, counted = bits(position.opened), False
    with suppress(OutOfStepsError):
        counted = not fails(numbers, counted=False)
        chunk = len(numbers)
        while chunk:
            for at in reversed(range(0, len(numbers), chunk)):
                if fails(rest := numbers[:at] + numbers[at + chunk :], counted=counted):
                    numbers = rest
            chunk //= 2
    return Clash(tuple(map(position.geometry.cell, numbers)), counted)
