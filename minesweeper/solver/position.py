"""A player's view as sets of cells, with what has been proved about it so far."""

from dataclasses import dataclass

from minesweeper.rules.size import BoardError
from minesweeper.rules.view import HIDDEN, View, is_open
from minesweeper.solver.cell_sets import Cells, Digits, Grid, Spot, first, grid_of, spots

# What a number still says: these unknown cells hold this many mines.
Clue = tuple[Cells, int]

_OPEN = bytes(ord("01"[is_open(state)]) for state in range(256))
_DIGITS = [bytes(ord("01"[state >> bit & 1]) for state in range(256)) for bit in range(4)]


class ContradictionError(BoardError):
    """No layout of the mines fits the numbers."""


@dataclass(slots=True)
class Position:
    """Never changed once made. Flags are not here: they prove nothing."""

    view: View
    grid: Grid
    states: bytes  # By spot.
    digits: Digits
    opened: Cells
    # The covered cells, in three parts.
    unknown: Cells
    safe: Cells = 0
    mines: Cells = 0

    @classmethod
    def of(cls, view: View) -> "Position":
        grid = grid_of(view.size.width, view.size.height)
        states = grid.by_spot(view.cells, bytes([HIDDEN]))
        backwards = states[::-1]
        opened = int(backwards.translate(_OPEN), 2)
        ones, twos, fours, eights = (int(backwards.translate(digit), 2) for digit in _DIGITS)
        digits = ones, twos, fours, eights
        return cls(view, grid, states, digits, opened, grid.everything ^ opened)

    def knowing(self, safe: Cells, mines: Cells) -> "Position":
        """The position once more cells are proved."""
        mines &= self.unknown
        safe &= self.unknown ^ mines
        return Position(
            self.view,
            self.grid,
            self.states,
            self.digits,
            self.opened,
            self.unknown ^ safe ^ mines,
            self.safe | safe,
            self.mines | mines,
        )

    @property
    def mines_left(self) -> int:
        return self.view.size.mines - self.mines.bit_count()

    def numbers_matching(self, cells: Cells) -> Cells:
        """The numbers that touch exactly as many of `cells` as they show."""
        a, b, c, d = self.grid.count_around(cells)
        ones, twos, fours, eights = self.digits
        return self.opened & ~(a ^ ones | b ^ twos | c ^ fours | d ^ eights)

    def clue(self, number: Spot) -> Clue:
        block = self.grid.block(number)
        return block & self.unknown, self.states[number] - (block & self.mines).bit_count()

    def clues(self) -> dict[Spot, Clue]:
        """The clue of each number that touches an unknown cell."""
        frontier = self.grid.around(self.unknown) & self.opened
        if broken := self.opened & ~(frontier | self.numbers_matching(self.mines)):
            raise self.contradiction(first(broken))
        clues = {}
        for number in spots(frontier):
            cells, need = clues[number] = self.clue(number)
            if not 0 <= need <= cells.bit_count():
                raise self.contradiction(number)
        return clues

    def contradiction(self, number: Spot) -> ContradictionError:
        return ContradictionError(
            f"This position contradicts itself: no layout fits {self._name(number)} "
            "and the cells around it."
        )

    def wrong_total(self) -> ContradictionError:
        total = self.view.size.mines
        mines = "1 mine" if total == 1 else f"{total} mines"
        around = self.grid.around
        numbers = around(self.unknown) & self.opened or around(self.mines) & self.opened
        if numbers := numbers or self.opened:
            cause = f"fits {self._name(first(numbers))} and the other numbers"
        else:
            cause = "fits on the board"
        return ContradictionError(
            f"This position contradicts itself: no layout of {mines} {cause}."
        )

    def _name(self, number: Spot) -> str:
        return f"the {self.states[number]} at {self.view.size.place(self.grid.cell(number))}"
