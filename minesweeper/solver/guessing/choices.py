"""Exact figures for comparing the cells of a small position, as lessons and puzzles do.

Each function returns None if the position is too large to work out exactly, and raises
`ContradictionError` if no layout fits it.
"""

from contextlib import suppress

from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import bits
from minesweeper.solver.counting.analysis import analyse_view
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.guessing.coin_flips import coin_flips
from minesweeper.solver.guessing.endgame import MOST_CELLS, share_won
from minesweeper.solver.position import Position


def win_chances(view: View) -> dict[Cell, float] | None:
    """Return each covered cell's chance of a win, by revealing it and then playing perfectly."""
    analysis, bare = analyse_view(view), Position.of(view)
    position = bare.knowing(0, analysis.proved.mines)
    geometry, cells = position.geometry, position.unknown
    with suppress(OutOfStepsError):
        if analysis.exact and cells.bit_count() <= MOST_CELLS:
            won = share_won(
                geometry, position.clues().values(), cells, position.mines_left, Budget()
            )
            return {geometry.cell(bit): won.get(bit, 0.0) for bit in bits(bare.unknown)}
    return None


def opening_chances(view: View) -> dict[Cell, float] | None:
    """Return each covered cell's chance of being empty, so that revealing it starts an opening."""
    analysis, counter = analyse_view(view), LayoutCounter(Budget())
    settled, geometry = analysis.settled, analysis.settled.geometry
    with suppress(OutOfStepsError):
        if analysis.count:
            chances = {}
            for bit in bits(Position.of(view).unknown):
                block = geometry.block(bit)
                possible = not block & analysis.proved.mines
                empty = possible and analysis.count_given(block & settled.unknown, 0, counter)
                chances[geometry.cell(bit)] = empty / analysis.count.layouts
            return chances
    return None


def fifty_fifties(view: View) -> frozenset[Cell] | None:
    """Return the cells of each 50/50 that neither a later number nor the mine count can settle.

    It finds the two usual shapes: two cells side by side, and a 2×2 square.
    """
    analysis = analyse_view(view)
    with suppress(OutOfStepsError):
        if analysis.count:
            return frozenset(
                cell
                for flip in coin_flips(analysis, LayoutCounter(Budget()))
                if 2 * flip.layouts == analysis.count.layouts
                for cell in analysis.proved.geometry.cells(flip.heads | flip.tails)
            )
    return None
