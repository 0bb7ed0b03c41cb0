"""A player that sees only the view: it reveals what it can prove, and else the best guess."""

from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import View
from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import Cells, first, grid_of
from minesweeper.solver.counting.analysis import analyse, analyse_view
from minesweeper.solver.counting.board import Counter
from minesweeper.solver.deduction import rounds
from minesweeper.solver.guessing.guess import best_guess, opening
from minesweeper.solver.position import Position


class Bot:
    """Plays one game. It remembers the mines that it has proved."""

    def __init__(self) -> None:
        self._mines: Cells = 0

    def choose(self, view: View) -> tuple[Cell, ...]:
        """The cells to reveal next, in a game that is not over."""
        position, budget = Position.of(view).knowing(0, self._mines), Budget()
        for step in rounds(position, budget):
            position = step.after
            if position.safe:
                break
        else:
            analysis = analyse(position, Counter(budget))
            position = analysis.proved
            if not position.safe:
                return (position.grid.cell(best_guess(analysis)),)
        self._mines = position.mines
        return position.grid.cells(position.safe)


def best_move(view: View) -> Cell | None:
    """A safe cell, else the best guess. None when only mines are covered."""
    analysis = analyse_view(view)
    proved = analysis.proved
    if proved.safe:
        return proved.grid.cell(first(proved.safe))
    return proved.grid.cell(best_guess(analysis)) if proved.unknown else None


def first_move(size: Size) -> Cell:
    grid = grid_of(size.width, size.height)
    return grid.cell(opening(grid))


def bot_wins(layout: Layout, start: Cell) -> bool:
    """Let the bot play a board by the game's own rules."""
    game, bot = Minefield.new(layout.size, layout, flag_win=False), Bot()
    game.play(Move.REVEAL, start)
    while not game.over:
        for cell in bot.choose(game.view):
            game.play(Move.REVEAL, cell)
    return game.status is Status.WON
