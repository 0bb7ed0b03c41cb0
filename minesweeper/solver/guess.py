"""The guess most likely to win the game, when no cell is safe."""

from contextlib import suppress

from minesweeper.solver.analysis import Analysis
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.endgame import best_play, list_layouts
from minesweeper.solver.grid import Grid, Spot, first

_ENDGAME_LAYOUTS = 400
_ENDGAME_STEPS = 40_000


def best_guess(analysis: Analysis) -> Spot:
    """The position must have an unknown cell and no safe one."""
    settled, count = analysis.settled, analysis.count
    if not settled.opened:
        return opening(settled.grid)
    if count and count.layouts <= _ENDGAME_LAYOUTS:
        budget = Budget(_ENDGAME_STEPS)
        with suppress(OutOfStepsError):
            clues = analysis.clues.values()
            layouts = list_layouts(clues, settled.unknown, settled.mines_left, budget)
            return best_play(settled.grid, settled.unknown, layouts, budget)[0]
    return first(min(analysis.chances(), key=lambda box: box[1])[0])


def opening(grid: Grid) -> Spot:
    """A first reveal always opens an area; a little way in from a corner, it wins most often."""
    inset = 3 if grid.width * grid.height > 256 else 2
    return min(inset, grid.height // 2) * grid.stride + min(inset, grid.width // 2)
