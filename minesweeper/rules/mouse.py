"""Which gesture each press and release of a mouse makes.

`static/js/input/mouse.js` does the same in the page. `tests/support/mouse_cases.py` tests both.
Only the page flags on Shift+click. In a replay file that is a chord, read as the middle button.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import is_open


class Button(Enum):
    LEFT = auto()
    RIGHT = auto()
    MIDDLE = auto()


class Click(NamedTuple):
    """A move and the cell that it is made on."""

    move: Move
    cell: Cell


@dataclass(slots=True)
class Mouse:
    """Turns presses and releases into moves, without playing them. A cell of None is off the board.

    >>> from minesweeper.rules.size import Size
    >>> mouse = Mouse(Minefield.new(Size(4, 4, 1)))
    >>> mouse.press(Button.LEFT, 0), mouse.release(Button.LEFT, 1)
    (None, Click(move=<Move.REVEAL: 'reveal'>, cell=1))
    """

    minefield: Minefield
    click_chords: bool = False  # A left click on an open number chords.
    question_marks: bool = False
    held: set[Button] = field(default_factory=set)
    _armed: Move | None = None  # What the next release does.
    # The open cell under a right press. It starts a chord if a left press follows, and is otherwise
    # a wasted click.
    _undecided: Cell | None = None

    def press(self, button: Button, cell: Cell | None) -> Click | None:
        """Note that a button went down on a cell, and return any move.

        Only a right press on a covered cell, without the left held, makes one: a flag, or with
        `question_marks` a mark. A left press readies a reveal, and the middle or both a chord.
        """
        self.held.add(button)
        self._undecided = None
        if cell is None and not self._armed:
            return None
        if button is Button.MIDDLE or self.held >= {Button.LEFT, Button.RIGHT}:
            self._armed = Move.CHORD
        elif button is Button.LEFT:
            self._armed = None if cell is None else Move.REVEAL
        elif self._is_open(cell):
            self._undecided = cell
        elif cell is not None:
            return self._flag(cell)
        return None

    def release(self, button: Button, cell: Cell | None) -> Click | None:
        """Note that a button came up on a cell, and return any move.

        It is the reveal or chord that the presses readied, or None off the board. With
        `click_chords`, a reveal on an open cell is a chord. A lone right click that began on an
        open cell gives a flag or mark on an open cell, which only counts as a click.
        """
        self.held.discard(button)
        armed, self._armed = self._armed, None
        undecided, self._undecided = self._undecided, None
        if undecided is not None and not armed:
            # It counts as a click wherever it ends, but on an open cell, so that it flags nothing.
            return self._flag(cell if cell is not None and self._is_open(cell) else undecided)
        if armed is None or cell is None:
            return None
        on_number = self.click_chords and self._is_open(cell)
        return Click(Move.CHORD if on_number else armed, cell)

    def _flag(self, cell: Cell) -> Click:
        return Click(Move.MARK if self.question_marks else Move.FLAG, cell)

    def _is_open(self, cell: Cell | None) -> bool:
        return cell is not None and is_open(self.minefield.cells[cell])
