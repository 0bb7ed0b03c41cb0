"""A player's view as sets of cells, with what has been proved about it so far."""

from dataclasses import dataclass

from minesweeper.messages import Message
from minesweeper.rules.size import BoardError, Cell
from minesweeper.rules.view import BLANK, EXPLODED, FLAG, HIDDEN, View, is_open
from minesweeper.solver.cell_sets import Bit, CellSet, Digits, Geometry, bits, geometry_of

# What a number still says: these unknown cells hold this many mines.
Clue = tuple[CellSet, int]

_OPEN = bytes(ord("01"[is_open(state)]) for state in range(256))
_ONLY = [bytes(ord("01"[state == wanted]) for state in range(256)) for wanted in range(16)]
_DIGITS = [bytes(ord("01"[state >> place & 1]) for state in range(256)) for place in range(4)]

IMPOSSIBLE = Message("This position contradicts itself.")


class ContradictionError(BoardError):
    """No layout of the mines fits the numbers. `clash` finds the numbers at fault."""


@dataclass(slots=True)
class Position:
    """A view with the cells proved so far. It is never changed, and a flag proves nothing."""

    view: View
    geometry: Geometry
    states: bytes  # The view's cells, indexed by `Bit`.
    digits: Digits
    opened: CellSet
    # The covered cells, in three parts.
    unknown: CellSet
    safe: CellSet = 0
    mines: CellSet = 0

    @classmethod
    def of(cls, view: View) -> "Position":
        """Return a view's position, in which nothing is proved yet but any exploded mines."""
        geometry = geometry_of(view.size.width, view.size.height)
        states = geometry.by_bit(view.cells, bytes([HIDDEN]))
        backwards = states[::-1]
        opened = int(backwards.translate(_OPEN), 2)
        ones, twos, fours, eights = (int(backwards.translate(digit), 2) for digit in _DIGITS)
        digits = ones, twos, fours, eights
        # A mine that was hit stays in view where a game has several lives.
        blank, hit = _showing(states, BLANK), _showing(states, EXPLODED)
        unknown = geometry.everything ^ opened ^ blank ^ hit
        return cls(view, geometry, states, digits, opened, unknown, 0, hit)

    @property
    def flags(self) -> CellSet:
        """The cells that the player has flagged, rightly or not."""
        return _showing(self.states, FLAG)

    def knowing(self, safe: CellSet, mines: CellSet) -> "Position":
        """Return a copy in which the unknown cells among `safe` and `mines` count as proved."""
        mines &= self.unknown
        safe &= self.unknown ^ mines
        return Position(
            self.view,
            self.geometry,
            self.states,
            self.digits,
            self.opened,
            self.unknown ^ safe ^ mines,
            self.safe | safe,
            self.mines | mines,
        )

    @property
    def mines_left(self) -> int:
        """How many mines are not yet proved."""
        return self.view.size.mines - self.mines.bit_count()

    def numbers_matching(self, cells: CellSet) -> CellSet:
        """Return the open numbers that touch exactly as many of `cells` as they show."""
        a, b, c, d = self.geometry.count_around(cells)
        ones, twos, fours, eights = self.digits
        return self.opened & ~(a ^ ones | b ^ twos | c ^ fours | d ^ eights)

    def decided_around(self, numbers: tuple[Bit, ...], *, everywhere: bool) -> CellSet:
        """Return the proved cells that touch `numbers`, or with `everywhere` all proved cells."""
        decided = self.safe | self.mines
        if everywhere:
            return decided
        return decided & self.geometry.around(sum([1 << number for number in numbers]))

    def clue(self, number: Bit) -> Clue:
        """Return the unknown cells around a number, and how many mines it still needs."""
        block = self.geometry.block(number)
        return block & self.unknown, self.states[number] - (block & self.mines).bit_count()

    def clues(self) -> dict[Bit, Clue]:
        """Map each number that touches unknown cells to those cells and the mines it still needs.

        Raises `ContradictionError` if a number has too many mines or too few cells.
        """
        frontier = self.geometry.around(self.unknown) & self.opened
        if self.opened & ~(frontier | self.numbers_matching(self.mines)):
            raise ContradictionError(IMPOSSIBLE)
        clues = {}
        for number in bits(frontier):
            cells, need = clues[number] = self.clue(number)
            if not 0 <= need <= cells.bit_count():
                raise ContradictionError(IMPOSSIBLE)
        return clues


def _showing(states: bytes, state: int) -> CellSet:
    return int(states[::-1].translate(_ONLY[state]), 2) if state in states else 0


def frontier(view: View) -> frozenset[Cell]:
    """Return the covered cells, flagged or not, that touch an open number."""
    position = Position.of(view)
    geometry = position.geometry
    return frozenset(geometry.cells(geometry.around(position.opened) & position.unknown))
