"""Turning a game's blunders and needless guesses into puzzles, as part of its review."""

from typing import NamedTuple

from minesweeper import solver
from minesweeper.formats.position_code import write_code
from minesweeper.play.game.solver_tasks import GradedMove
from minesweeper.rules.layout import Layout
from minesweeper.rules.view import View

# A game of blind clicking must not fill a player's puzzles. Its last mistakes are taken.
MOST_PER_SEAT = 3


class Mistake(NamedTuple):
    move: int
    seat: int
    grade: str
    pattern: str
    position: str


def as_puzzle(
    number: int, seat: int, move: GradedMove, view: View, layout: Layout
) -> Mistake | None:
    """The part of the view around the move and the nearest safe cell, if one will do."""
    proof = solver.proof_of_safety(view, move.judgement.safe)
    if not proof:
        return None
    safe = solver.odds(view).safe
    # The player should know the spot again, but it may be too far from anything safe.
    for spot in (move.cell, *view.size.neighbours(move.cell)), (move.cell,), ():
        if part := solver.cut(proof, layout, safe, spot):
            return Mistake(number, seat, move.judgement.grade, proof.pattern, write_code(part))
    return None
