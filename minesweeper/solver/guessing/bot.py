"""A player that sees only the view: it reveals what it can prove, and else the best guess."""

from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import CellSet
from minesweeper.solver.counting.analysis import analyse
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import rounds
from minesweeper.solver.guessing.guess import best_guess
from minesweeper.solver.position import Position


class Bot:
    """Chooses the moves on one board. It remembers the mines that it has proved."""

    def __init__(self) -> None:
        self._mines: CellSet = 0

    def choose(self, view: View) -> tuple[Cell, ...]:
        """Return the cells to reveal next: some that are proved safe, or else one best guess.

        It remembers proved mines, so each call must be for a later view of the same unfinished
        game.
        """
        position, budget = Position.of(view).knowing(0, self._mines), Budget()
        for round_ in rounds(position, budget):
            position = round_.after
            if position.safe:
                break
        else:
            analysis = analyse(position, LayoutCounter(budget))
            position = analysis.proved
            if not position.safe:
                guess, _ = best_guess(analysis)
                return (position.geometry.cell(guess),)
        self._mines = position.mines
        return position.geometry.cells(position.safe)


def bot_wins(layout: Layout, start: Cell) -> bool:
    """Return whether a bot wins `layout` from `start`, by proved cells and else its best guess."""
    minefield, bot = Minefield.new(layout.size, layout, flag_win=False), Bot()
    minefield.play(Move.REVEAL, start)
    while not minefield.over:
        for cell in bot.choose(minefield.view):
            minefield.play(Move.REVEAL, cell)
    return minefield.status is Status.WON
