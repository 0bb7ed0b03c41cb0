"""Playing a puzzle that is to be cleared in the fewest clicks."""

from collections.abc import Iterable

from minesweeper.play.coach import study
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import HIDDEN, View, is_open
from minesweeper.runtime.jobs import Solve
from minesweeper.solver import Solution


class ClickPuzzle:
    """The puzzle's minefield, and the clicks made on it. Those that change nothing are free."""

    def __init__(self, view: View, solution: Solution, moves: Iterable[tuple[Move, Cell]]) -> None:
        self.minefield = Minefield.new(view.size, solution.layout, flag_win=False)
        self.minefield.cells[:], self.minefield.status = view.cells, Status.PLAYING
        assert solution.layout
        self.mines = solution.layout.mines
        self.allowed = len(solution.clicks)
        self.made: list[tuple[Move, Cell]] = []
        for move, cell in moves:
            self.play(move, cell)

    @property
    def has_ended(self) -> bool:
        """Whether the board is cleared or lost, or the clicks are used up."""
        return self.minefield.over or len(self.made) == self.allowed

    def play(self, move: Move, cell: Cell) -> None:
        """Make a move, unless the puzzle has ended.

        A reveal of an open number is a chord. One of a mine is a flag, since the mines are shown.
        """
        state = self.minefield.cells[cell]
        if move is Move.REVEAL and is_open(state):
            move = Move.CHORD
        elif move is Move.REVEAL and state == HIDDEN and cell in self.mines:
            move = Move.FLAG
        if not self.has_ended and self.minefield.play(move, cell):
            self.made.append((move, cell))

    def judge(self, solve: Solve) -> bool | None:
        """Return True if it is cleared, False if it no longer can be in time, and else None."""
        if self.has_ended:
            return self.minefield.status is Status.WON
        needed = study.clicks_needed(self.minefield, solve) if self.made else None
        return False if needed and len(self.made) + needed > self.allowed else None
