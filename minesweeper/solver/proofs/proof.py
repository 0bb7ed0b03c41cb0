"""A proof as plain data: steps in cell numbers, with no words."""

from dataclasses import dataclass
from typing import NamedTuple

from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver.deduction import Rule


class ProofStep(NamedTuple):
    """The open cells `numbers` prove `safe` and `mines`, given the cells that earlier steps decide.

    Cells are in reading order, but a pair lists first the number whose own cells are mines.
    """

    rule: Rule
    numbers: tuple[Cell, ...]
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    # Cells that hide at least one mine, though none is proved to: all that dooms some chords.
    not_all_safe: tuple[Cell, ...] = ()

    @property
    def uses_mine_count(self) -> bool:
        return self.rule is Rule.MINE_COUNT


@dataclass(frozen=True, slots=True)
class Proof:
    """Steps that lead from `view` to a conclusion, which is the last of them.

    An earlier step lists only the cells that a later one needs, and no cell is decided twice.
    """

    view: View
    steps: tuple[ProofStep, ...]
    # The cells, decided by earlier steps, that the conclusion itself takes as given.
    known_safe: tuple[Cell, ...] = ()
    known_mines: tuple[Cell, ...] = ()

    @property
    def conclusion(self) -> ProofStep:
        return self.steps[-1]
