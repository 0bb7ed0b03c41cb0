"""The fewest reveals, flags and chords that clear a layout, for someone who knows the mines.

Unlike the rest of the solver, this reads the layout. Its moves open every safe cell, so they need
neither the flag win nor auto-flag.
"""

from minesweeper.rules.layout import Layout
from minesweeper.solver.budget import POSITION_STEPS, Budget, OutOfStepsError
from minesweeper.solver.clicks.annealing import cheap_chords
from minesweeper.solver.clicks.clearing import Clearing, Click
from minesweeper.solver.clicks.exact import cheapest_chords


def fewest_clicks(layout: Layout) -> list[Click]:
    """Return a short list of moves that clears a covered board. A shorter one may exist.

    The same layout always gives the same moves.

    >>> len(fewest_clicks(Layout.of(3, 3, mines=[4])))
    5
    """
    clearing = Clearing(layout)
    return clearing.clicks(cheap_chords(clearing))


def proven_fewest_clicks(
    layout: Layout, cells: bytes | bytearray | None = None, steps: int = POSITION_STEPS
) -> list[Click] | None:
    """Return moves that clear the layout, such that no shorter list does.

    `cells` is the position to start from, as in `Minefield.cells`, and by default all is covered.
    Returns None if the proof would take more than `steps`.

    >>> [(move.value, cell) for move, cell in proven_fewest_clicks(Layout.of(4, 1, mines=[1]))]
    [('reveal', 3), ('reveal', 0)]
    """
    clearing = Clearing(layout, cells)
    try:
        return clearing.clicks(cheapest_chords(clearing, Budget(steps)))
    except OutOfStepsError:
        return None
