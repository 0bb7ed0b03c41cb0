"""The solver's public names, for people who write bots. See docs/bots.md.

A position is given as the game's JSON gives it: rows of cells such as "hidden", "flag" and "3", and
the board's number of mines. A cell is (row, col), from 0. Bad input raises `BoardError`.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from minesweeper import solver
from minesweeper.rules.logic import Logic
from minesweeper.rules.size import BoardError, Size, check_size
from minesweeper.rules.view import FLAG, HIDDEN, QUESTION, STATE_NAMES, View

__all__ = ["BoardError", "Hint", "Odds", "Step", "hint", "no_guess_board", "odds"]

Place = tuple[int, int]
Rows = Sequence[Sequence[str]]
# A flag is no evidence, so the solver takes it for a covered cell.
_STATES = {STATE_NAMES[it]: it for it in range(9)} | {
    STATE_NAMES[it]: HIDDEN for it in (HIDDEN, FLAG, QUESTION)
}


class Odds(NamedTuple):
    """Each covered cell's chance of a mine. It is 0 or 1 only for a proved cell."""

    chances: dict[Place, float]
    exact: bool  # False if there were too many layouts to count, and the rest are estimates.


class Step(NamedTuple):
    """The open cells `numbers` prove `safe` and `mines`, given what the earlier steps prove."""

    numbers: list[Place]
    safe: list[Place]
    mines: list[Place]
    uses_mine_count: bool


class Hint(NamedTuple):
    """A cell to reveal, its chance of a mine, and the steps that prove it safe, if any do."""

    cell: Place
    chance: float
    proof: list[Step]


def odds(cells: Rows, mines: int) -> Odds:
    """Return the chance of a mine in each covered cell of a position."""
    view = _view(cells, mines)
    found = solver.odds(view)
    chances = sorted(found.chances.items())
    return Odds({view.size.locate(cell): chance for cell, chance in chances}, found.exact)


def hint(cells: Rows, mines: int) -> Hint | None:
    """Return the easiest safe cell, or else the best guess, or None if only mines are covered."""
    view = _view(cells, mines)
    found = solver.hint(view)
    if found.proof:
        steps = steps_of(found.proof)
        return Hint(steps[-1].safe[0], 0.0, steps)
    return None if found.guess is None else Hint(view.size.locate(found.guess), found.chance, [])


def no_guess_board(
    width: int,
    height: int,
    mines: int,
    start: Place,
    logic: str = "any",
    seed: int | None = None,
) -> list[str]:
    """Return a board that logic alone clears from `start`, as rows of "*" for a mine and "."."""
    if logic not in list(Logic):
        raise BoardError(f"The logic is one of {', '.join(Logic)}, and not {logic!r}.")
    size = solver.no_guess_size(width, height, mines, logic=Logic(logic))
    if not size.contains(*start):
        raise BoardError(f"The start {start} is off the board.")
    layout = solver.no_guess_layout(size, size.cell(*start), Random(seed), Logic(logic))
    return layout.rows("*", ".")


def steps_of(proof: solver.Proof) -> list[Step]:
    """Return the solver's proof with rows and columns in place of cell numbers."""
    locate = proof.view.size.locate
    return [
        Step(
            [*map(locate, it.numbers)],
            [*map(locate, it.safe)],
            [*map(locate, it.mines)],
            it.uses_mine_count,
        )
        for it in proof.steps
    ]


def _view(cells: Rows, mines: int) -> View:
    size = Size(len(cells[0]) if cells else 0, len(cells), mines)
    check_size(size)
    for row, names in enumerate(cells):
        if len(names) != size.width:
            raise BoardError(f"Row {row} has {len(names)} cells, but row 0 has {size.width}.")
        for col, name in enumerate(names):
            if name not in _STATES:
                raise BoardError(
                    f"The cell {row, col} is {name!r}, but in a game under way a cell is one of "
                    "the strings '0' to '8', 'hidden', 'flag' and 'question'."
                )
    return View(size, bytes(_STATES[name] for names in cells for name in names))
