"""A proof as plain data: steps in cell numbers, with no words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver.deduction import Fault, Rule


class Pattern(StrEnum):
    """What a player calls a step, easiest first. The values are stored."""

    SATISFIED = "satisfied"  # A number has all its mines.
    CORNER = "corner"  # A number has no more cells than mines.
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    REDUCTION = "reduction"  # One of those two, once known mines are taken off.
    OVERLAP = "overlap"  # Any other two numbers.
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    SUPPOSE = "suppose"
    COUNT = "count"


class Case(NamedTuple):
    """What is supposed, what follows from it, and the numbers at which that fails."""

    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    steps: "tuple[ProofStep, ...]"
    fault: Fault
    numbers: tuple[Cell, ...]


class ProofStep(NamedTuple):
    """The open cells `numbers` prove `safe` and `mines`, given the cells that earlier steps decide.

    Cells are in reading order, but a pair lists first the number whose own cells are mines.
    """

    rule: Rule
    pattern: Pattern
    numbers: tuple[Cell, ...]
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    reduced: bool = False  # Its numbers make the pattern only once known mines are taken off.
    uses_mine_count: bool = False
    case: Case | None = None  # For a supposition: the opposite case, and how it fails.
    # Cells of which at least one is a mine, though it is not known which. This explains a bad
    # chord.
    not_all_safe: tuple[Cell, ...] = ()


@dataclass(frozen=True, slots=True)
class Proof:
    """Steps that lead from `view` to a conclusion, which is the last of them."""

    view: View
    steps: tuple[ProofStep, ...]
    # The player's flags that can be proved. The steps start from them.
    flags: tuple[Cell, ...] = ()

    @property
    def conclusion(self) -> ProofStep:
        """The proof's last step."""
        return self.steps[-1]

    @property
    def pattern(self) -> Pattern:
        """The hardest step's pattern, or `REDUCTION` for a 1-1 or 1-2 hidden by known mines."""
        return max(map(family, self.steps), key=[*Pattern].index)


def family(step: ProofStep) -> Pattern:
    """Return the step's pattern, or `REDUCTION` for a reduced 1-1 or 1-2."""
    return Pattern.REDUCTION if step.reduced and step.rule is Rule.PAIR else step.pattern
