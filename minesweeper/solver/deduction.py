"""The record of one step of reasoning, and the two cheap rules that prove most cells.

One number: if it has all its mines, its other covered neighbours are safe. If it has only as many
covered neighbours as it needs mines, they are all mines.

A pair: take two numbers that share some cells, and call the rest of each one's cells its own. If
the first needs as many more mines than the second as it has own cells, those are all mines. The
shared cells then satisfy the second, so its own cells are safe.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, CellSet
from minesweeper.solver.position import Position

# Rows down and columns right, from a number to each later one that can share two cells with it.
PAIR_OFFSETS = [(0, 1), (0, 2), (1, -2), (1, -1), (1, 0), (1, 1), (1, 2), (2, -1), (2, 0), (2, 1)]


class Rule(Enum):
    """Kinds of reasoning, simplest first."""

    ONE_NUMBER = auto()
    PAIR = auto()
    RUN = auto()  # Three or four numbers in a line.
    SUM = auto()  # The mines that are left.
    SUPPOSE = auto()
    # Only counting proves it, since no reasoning short enough to show was found. The first counts
    # one group of numbers, and the second also uses the mine count.
    ALL_LAYOUTS = auto()
    ALL_LAYOUTS_OF_BOARD = auto()


# How hard each rule is to follow, where one number is 1. Players know a run by sight.
EFFORT = {Rule.ONE_NUMBER: 1, Rule.PAIR: 5, Rule.RUN: 4, Rule.SUM: 6, Rule.SUPPOSE: 3}


class Fault(Enum):
    """How a supposition fails."""

    TOO_MANY = auto()  # One number touches more mines than it shows.
    TOO_FEW = auto()  # One number has too few cells left.
    PAIR = auto()  # The first of two cannot get its mines without giving the second too many.
    NEED_MORE = auto()  # Numbers that share no cell need more mines than the board has left.
    NO_ROOM = auto()  # Such numbers and all the other cells cannot take the mines that are left.


class DeadEnd(NamedTuple):
    """A refuted supposition: `safe` and `mines` lead by `steps` to a `fault` at `numbers`."""

    safe: CellSet
    mines: CellSet
    steps: "list[Deduction]"
    fault: Fault
    numbers: tuple[Bit, ...]

    @property
    def all_numbers(self) -> tuple[Bit, ...]:
        """The numbers that any step uses or that fail, in reading order."""
        return tuple(sorted({*self.numbers, *(n for step in self.steps for n in step.numbers)}))

    @property
    def uses_mine_count(self) -> bool:
        """Whether any step, or the failure, relies on the board's mine count."""
        counted = self.fault in (Fault.NEED_MORE, Fault.NO_ROOM)
        return counted or any(step.uses_mine_count for step in self.steps)

    @property
    def effort(self) -> int:
        """How hard the steps and the failure are to follow: the sum of their rules' `EFFORT`."""
        rule = Rule.ONE_NUMBER if self.fault in (Fault.TOO_MANY, Fault.TOO_FEW) else Rule.PAIR
        return EFFORT[rule] + effort(self.steps)


class Deduction(NamedTuple):
    """One step of reasoning: `numbers` prove `safe` and `mines`, given what was known `before`.

    A pair lists first the number whose own cells are mines. A supposition has a `dead_end`.
    """

    rule: Rule
    before: Position
    numbers: tuple[Bit, ...]
    safe: CellSet
    mines: CellSet
    dead_end: DeadEnd | None = None

    @property
    def decided(self) -> CellSet:
        """The cells that this step proves safe or mined."""
        return self.safe | self.mines

    @property
    def after(self) -> Position:
        """The position once this step's cells are known."""
        return self.before.knowing(self.safe, self.mines)

    @property
    def uses_mine_count(self) -> bool:
        """Whether this step relies on the board's mine count."""
        if self.dead_end:
            return self.dead_end.uses_mine_count
        return self.rule in (Rule.SUM, Rule.ALL_LAYOUTS_OF_BOARD)

    @property
    def givens(self) -> CellSet:
        """The cells, proved earlier, that this step relies on: all, if it uses the mine count."""
        before = self.before
        if self.rule is Rule.ONE_NUMBER:
            near = before.geometry.block(self.numbers[0])
            return near & (before.mines if self.safe else before.safe)
        return before.decided_around(self.numbers, everywhere=self.uses_mine_count)


def effort(steps: list[Deduction]) -> int:
    """Return how hard steps are to follow: the sum of their rules' `EFFORT`, nested ones too."""
    return sum([EFFORT[it.rule] + (it.dead_end.effort if it.dead_end else 0) for it in steps])


class Round(NamedTuple):
    """The result of applying one cheap rule to the whole board at once."""

    before: Position
    after: Position
    pairs: list[Deduction]  # Empty in a round of the one-number rule.

    @property
    def decided(self) -> CellSet:
        """The cells that this round proves safe or mined."""
        return self.before.unknown ^ self.after.unknown


def one_number(position: Position) -> tuple[CellSet, CellSet]:
    """Return the unknown cells that some single number proves safe, and those it proves mines."""
    around, unknown = position.geometry.around, position.unknown
    satisfied = position.numbers_matching(position.mines)
    crowded = position.numbers_matching(position.mines | unknown)
    return around(satisfied) & unknown, around(crowded) & unknown


def pairs(position: Position, budget: Budget) -> list[Deduction]:
    """Return a deduction for each pair of overlapping numbers that proves some cell.

    Raises `OutOfStepsError` if the budget runs out, and `ContradictionError` if a number has too
    many mines or too few cells.
    """
    geometry = position.geometry
    frontier = geometry.around(position.unknown) & position.opened
    budget.spend(frontier.bit_count() * (2 + len(position.states) // 1500))
    clues = position.clues()
    later = [down * geometry.stride + side for down, side in PAIR_OFFSETS]
    found = []
    for a, (cells_a, need_a) in clues.items():
        for offset in later:
            b: Bit = a + offset  # type: ignore[assignment]
            if b not in clues:
                continue
            cells_b, need_b = clues[b]
            shared = cells_a & cells_b
            if not shared or cells_a == cells_b:
                continue
            own_a, own_b = cells_a ^ shared, cells_b ^ shared
            if need_a - need_b == own_a.bit_count():
                found.append(Deduction(Rule.PAIR, position, (a, b), own_b, own_a))
            elif need_b - need_a == own_b.bit_count():
                found.append(Deduction(Rule.PAIR, position, (b, a), own_a, own_b))
    return found


def rounds(position: Position, budget: Budget) -> Iterator[Round]:
    """Yield rounds of deduction over the whole board, each from the last, until stuck.

    A round proves all that single numbers can, or if that is nothing, all that pairs of numbers
    can. Only pairs draw on the budget, and the rounds end early if it runs out. Raises
    `ContradictionError` on finding a number with too many mines or too few cells.
    """
    while True:
        safe, mines = one_number(position)
        found = []
        if not safe | mines:
            try:
                found = pairs(position, budget)
            except OutOfStepsError:
                return
            if not found:
                return
            for pair in found:
                safe |= pair.safe
                mines |= pair.mines
        after = position.knowing(safe, mines)
        yield Round(position, after, found)
        position = after
