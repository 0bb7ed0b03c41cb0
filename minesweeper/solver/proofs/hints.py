"""The most useful thing to tell a player who is stuck."""

from dataclasses import dataclass

from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, View
from minesweeper.solver.cell_sets import CellSet
from minesweeper.solver.counting.analysis import Analysis, analyse_view
from minesweeper.solver.guessing.guess import best_guess
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.proof import Proof
from minesweeper.solver.proofs.search import prove

_FLAGGED = bytes(ord("01"[state == FLAG]) for state in range(256))


@dataclass(frozen=True, slots=True)
class Hint:
    """A proof of a safe cell whenever there is one.

    Otherwise a `guess`, unless every safe cell is open, and a proof of mines that the player has
    not flagged, if there are any.
    """

    proof: Proof | None = None
    guess: Cell | None = None
    chance: float = 0.0  # That `guess` is a mine.
    best_chance: float = 0.0  # The lowest of any cell: the best guess is not always the safest.
    exact: bool = True  # False when the guess and the chances come from an estimate.


def hint(view: View) -> Hint:
    """A wrong flag if one can be proved, else the simplest safe cell, else the best guess."""
    analysis = analyse_view(view)
    proved = analysis.proved
    targets, flags = _targets(proved)
    proof = prove(analysis, targets, flags) if targets else None
    if proved.safe or not proved.unknown:
        return Hint(proof)
    guess, chances = best_guess(analysis), analysis.chances()
    return Hint(
        proof,
        proved.geometry.cell(guess),
        chance=next(chance for box, chance in chances if box >> guess & 1),
        best_chance=min(chance for _, chance in chances),
        exact=analysis.exact,
    )


def simple_hint(analysis: Analysis) -> Hint | None:
    """The same hint, if it is of a safe cell that the cheap rules prove."""
    targets, flags = _targets(analysis.proved)
    return Hint(prove(analysis, targets, flags)) if targets & analysis.settled.safe else None


def _targets(proved: Position) -> tuple[CellSet, CellSet]:
    """The cells that are most worth proving, and the flags."""
    flags = int(proved.states[::-1].translate(_FLAGGED), 2)
    return proved.safe & flags or proved.safe or proved.mines & ~flags, flags
