"""A layout in play: moves, and how they win or lose."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.options import Options
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import (
    EXPLODED,
    FLAG,
    HIDDEN,
    MINE,
    QUESTION,
    WRONG_FLAG,
    View,
    is_open,
)


class Status(StrEnum):
    """How far a game has come. It is ready until its first reveal."""

    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Move(StrEnum):
    """What a player can do to a cell."""

    REVEAL = "reveal"
    FLAG = "flag"
    CHORD = "chord"
    # A right click with question marks on. Its own move, so that a log replays without settings.
    MARK = "mark"
    # A flag that auto-flag placed. Only the server makes this move, and it is not a click.
    AUTO_FLAG = "auto-flag"


NEXT_MARK = {
    Move.FLAG: {HIDDEN: FLAG, FLAG: HIDDEN, QUESTION: FLAG},
    Move.MARK: {HIDDEN: FLAG, FLAG: QUESTION, QUESTION: HIDDEN},
    Move.AUTO_FLAG: {HIDDEN: FLAG, QUESTION: FLAG},
}
REVEALABLE = (HIDDEN, QUESTION)
_IS_FLAG, _IS_MINED = (bytes(byte == it for byte in range(256)) for it in (FLAG, MINED))


@dataclass(slots=True)
class Minefield:
    """A layout in play: what has been opened and marked, and whether that has won or lost.

    The layout may be None until the first reveal. With several lives, a mine that has been hit
    stays shown, and counts as a flag. In a fair game the layout may be replaced between moves, by
    one that fits every open number.

    >>> layout = Layout.of(4, 1, mines=[0])
    >>> mines = Minefield.new(layout.size, layout)
    >>> mines.play(Move.REVEAL, 3), mines.status.value
    ([3, 2, 1, 0], 'won')
    """

    options: Options
    layout: Layout | None
    # What the player has opened and marked. `view` adds what an ending shows.
    cells: bytearray
    status: Status = Status.READY
    # A full but wrong set of flags did not win, which told the player something for free.
    tested_flags: bool = False
    keeps_secret: bool = field(default=False, compare=False)  # A loss shows no other mine.

    @classmethod
    def of(cls, options: Options, layout: Layout | None = None) -> "Minefield":
        """Return a minefield with every cell covered."""
        return cls(options, layout, bytearray([HIDDEN]) * options.size.cells)

    @classmethod
    def new(cls, size: Size, layout: Layout | None = None, **options: Any) -> "Minefield":
        """Return a covered minefield, with the default for each option that is not given."""
        return cls.of(Options(size=size, **options), layout)

    def untouched(self) -> "Minefield":
        """Return a covered minefield on which the same moves give the same game again."""
        covered = self.of(self.options, self.layout)
        covered.tested_flags = self.options.fair and self.tested_flags
        return covered

    def copy(self) -> "Minefield":
        """Return a minefield in the same state, on which moves can be tried."""
        return replace(self, cells=self.cells.copy())

    def before_losing_reveal(self, cell: Cell) -> "Minefield":
        """Return a copy of a lost minefield that is in play again, with `cell` covered.

        If no cell is then open, its status is ready.
        """
        cells = self.cells.copy()
        cells[cell] = HIDDEN
        status = Status.PLAYING if is_open(min(cells)) else Status.READY
        return replace(self, cells=cells, status=status)

    @property
    def size(self) -> Size:
        """The board's width, height and number of mines."""
        return self.options.size

    @property
    def over(self) -> bool:
        """Whether it has been won or lost."""
        return self.status in (Status.WON, Status.LOST)

    @property
    def hits(self) -> int:
        """How many mines have been hit."""
        return self.cells.count(EXPLODED)

    @property
    def mines_left(self) -> int:
        """The mines less the flags, and with several lives less the mines hit. It is 0 once won."""
        if self.status is Status.WON:
            return 0
        return (
            self.size.mines - self.cells.count(FLAG) - (self.hits if self.options.lives > 1 else 0)
        )

    @property
    def view(self) -> View:
        """What the player sees. The end shows the mines, except a loss with `keeps_secret`."""
        if not self.over or (self.keeps_secret and self.status is Status.LOST):
            return View(self.size, bytes(self.cells))
        shown = _after_win if self.status is Status.WON else _after_loss
        return View(self.size, bytes(map(shown, self.cells, self._counts)))

    def covers(self, cell: Cell | None) -> bool:
        """Return whether there is such a cell, and it has not been opened."""
        return cell is not None and not is_open(self.cells[cell])

    def targets(self, move: Move, cell: Cell) -> list[Cell]:
        """Return the cells that a move would reveal directly, before any zero spreads.

        A reveal gives its cell, if covered and unflagged. A chord gives such neighbours of an open
        number, if the flags and hit mines around it match it. Anything else gives none.
        """
        cells = self.cells
        if move is Move.REVEAL and cells[cell] in REVEALABLE:
            return [cell]
        if move is Move.CHORD and is_open(cells[cell]):
            around = self.size.neighbours(cell)
            if sum(cells[n] in (FLAG, EXPLODED) for n in around) == cells[cell]:
                return [n for n in around if cells[n] in REVEALABLE]
        return []

    def play(self, move: Move, cell: Cell) -> list[Cell]:
        """Make a move, which may win or lose, and return the cells that look different for it.

        Once the game is over it does nothing. Opening a cell with no layout raises `ValueError`.
        """
        if self.over:
            return []
        if move in NEXT_MARK:
            changed = self._mark(move, cell)
        else:
            changed = self._reveal(self.targets(move, cell))
        if changed and self.status is Status.PLAYING:
            self._check_win()
        if self.over:
            pairs = enumerate(zip(self.cells, self.view.cells, strict=True))
            uncovered = [n for n, (was, shown) in pairs if was != shown]
            changed = list(dict.fromkeys(changed + uncovered))
        return changed

    @property
    def _counts(self) -> bytes:
        if self.layout is None:
            raise ValueError("The mines must be laid before the first reveal.")
        return self.layout.counts

    @property
    def flag_win_has_lapsed(self) -> bool:
        """Whether flags can no longer win this fair game, since a full set of them was wrong."""
        # Mines may later move under a set of flags that was wrong. Played again on its last layout,
        # the game would then end too soon, so flags win no fair game in which that could happen.
        return self.options.flag_win and self.options.fair and self.tested_flags

    def _mark(self, move: Move, cell: Cell) -> list[Cell]:
        if self.cells[cell] not in NEXT_MARK[move]:
            return []
        self.cells[cell] = NEXT_MARK[move][self.cells[cell]]
        return [cell]

    def _reveal(self, targets: list[Cell]) -> list[Cell]:
        if not targets:
            return []
        cells, counts = self.cells, self._counts
        self.status = Status.PLAYING
        for cell in targets:
            cells[cell] = counts[cell]
            if counts[cell] == MINED:
                cells[cell] = EXPLODED
                if self.hits >= self.options.lives:
                    self.status = Status.LOST
        opened = list(targets)
        for cell in opened:  # The list is its own queue: it grows as the opening spreads.
            if cells[cell] == 0:
                for neighbour in self.size.neighbours(cell):
                    if cells[neighbour] in REVEALABLE:
                        cells[neighbour] = counts[neighbour]
                        opened.append(neighbour)
        return opened

    def _check_win(self) -> None:
        cells, mines = self.cells, self.size.mines
        flags = cells.count(FLAG)
        hits = self.hits if self.options.lives > 1 else 0
        if flags + hits + cells.count(HIDDEN) + cells.count(QUESTION) == mines:
            self.status = Status.WON
        elif flags == mines and self.options.flag_win and not self.flag_win_has_lapsed:
            if cells.translate(_IS_FLAG) == self._counts.translate(_IS_MINED):
                self.status = Status.WON
            else:
                self.tested_flags = True


def _after_win(state: int, count: int) -> int:
    if count == MINED:
        return EXPLODED if state == EXPLODED else FLAG
    return count


def _after_loss(state: int, count: int) -> int:
    if count == MINED:
        return MINE if state in REVEALABLE else state
    return WRONG_FLAG if state == FLAG else state
