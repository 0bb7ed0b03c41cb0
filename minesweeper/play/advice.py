"""What the solver adds to a board: hints, odds, and the verdict on a loss."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from minesweeper import solver
from minesweeper.model.game import Game
from minesweeper.model.seat import HINT_STEPS, Seat
from minesweeper.play.events import minefield_after
from minesweeper.play.moves import Meter
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import WRONG_FLAG, View
from minesweeper.solver import Grade, Judgement
from minesweeper.store import Database, log


class SafeStart(NamedTuple):
    """The hint before a first reveal that is promised to be safe."""

    cell: Cell | None  # None if any cell will do.


class GradedMove(NamedTuple):
    judgement: Judgement
    cell: Cell


class WrongChord(NamedTuple):
    cell: Cell
    wrong_flags: list[Cell]


class ShownOdds(NamedTuple):
    odds: solver.Odds
    frontier: frozenset[Cell]
    # The chance that all other covered cells share. None if there are none, or if it is certain.
    far_chance: float | None

    @classmethod
    def of(cls, view: View) -> "ShownOdds":
        odds, frontier = solver.odds(view), solver.frontier(view)
        far = next((chance for cell, chance in odds.chances.items() if cell not in frontier), 0)
        return cls(odds, frontier, far if 0 < far < 1 else None)


@dataclass(frozen=True)
class Advice:
    hint: solver.Hint | SafeStart | None = None
    explained: bool = False  # The hint was asked for twice, so its reasoning shows.
    odds: ShownOdds | None = None
    verdict: GradedMove | WrongChord | None = None


NO_ADVICE = Advice()


def advise(db: Database, game: Game, seat: Seat, meter: Meter) -> Advice:
    """What to show beside the board at one seat."""
    if game.status is Status.LOST:
        with meter():
            return Advice(verdict=_verdict(db, game))
    if seat.paused or game.over or not (seat.hint_step or seat.odds):
        return NO_ADVICE
    if game.status is Status.READY and (game.minefield.layout is None or game.start is not None):
        return Advice(SafeStart(game.start)) if seat.hint_step else NO_ADVICE
    view = game.minefield.view
    with meter():
        odds = ShownOdds.of(view) if seat.odds else None
        hint = solver.hint(view) if seat.hint_step else None
    return Advice(hint, seat.hint_step == HINT_STEPS, odds)


def judge_start(before: Minefield, start: Cell | None, targets: list[Cell]) -> Judgement | None:
    """Grade a first reveal where one cell was promised to be safe, which no view shows."""
    if start is None or before.status is not Status.READY:
        return None
    judgement = solver.judge(before.view, targets)
    if targets == [start]:
        return replace(judgement, grade=Grade.CERTAIN, chance=0.0)
    return replace(judgement, grade=Grade.NEEDLESS, safe=(start,))


def _verdict(db: Database, lost: Game) -> GradedMove | WrongChord:
    with db.read() as tx:
        *events, fatal = log.read(tx, lost.id)
    if fatal.kind is Move.CHORD:
        shown = lost.minefield.view.cells
        around = lost.size.neighbours(fatal.cell)
        return WrongChord(fatal.cell, [cell for cell in around if shown[cell] == WRONG_FLAG])
    before, targets = minefield_after(lost, events), [fatal.cell]
    judgement = judge_start(before, lost.start, targets) or solver.judge(before.view, targets)
    return GradedMove(judgement, fatal.cell)
