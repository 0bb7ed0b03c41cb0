"""Turning a game's blunders and needless guesses into puzzles, as part of its review."""

from typing import NamedTuple

from minesweeper import solver
from minesweeper.formats.position_code import write_code
from minesweeper.play.game.solver_tasks import GradedMove
from minesweeper.rules.layout import Layout
from minesweeper.rules.view import View

# Only a player's last few mistakes become puzzles, or blind clicking would make hundreds.
MOST_PER_SEAT = 3


class Mistake(NamedTuple):
    """A blunder or needless guess in a game, with the small puzzle that was made from it."""

    move: int  # Its number, from 1.
    seat: int
    grade: str
    pattern: str
    position: str  # As a position code.


def as_puzzle(
    number: int, seat: int, move: GradedMove, view: View, layout: Layout
) -> Mistake | None:
    """Make a puzzle of a mistake, by cutting out the part of `view` that proves a safe cell.

    `view` is the position before the move. Returns None if no small enough part has such a proof.
    """
    proof = solver.proof_of_safety(view, move.judgement.safe)
    if not proof:
        return None
    safe = solver.odds(view).safe
    # Include the move and its neighbours if they fit, so that the player recognises the place.
    for spot in (move.cell, *view.size.neighbours(move.cell)), (move.cell,), ():
        if part := solver.cut(proof, layout, safe, spot):
            return Mistake(number, seat, move.judgement.grade, proof.pattern, write_code(part))
    return None
