"""What the solver adds to a board: hints, odds, and the verdict on a loss."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from minesweeper import solver
from minesweeper.play.moves import Meter
from minesweeper.rules.attempt import HINT_STEPS, Attempt
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import WRONG_FLAG
from minesweeper.solver import Grade, Judgement
from minesweeper.store import Database, log
from minesweeper.store.games import SavedGame


class SafeStart(NamedTuple):
    """The hint before a first reveal that is promised to be safe."""

    cell: Cell | None  # None if any cell will do.


class GradedMove(NamedTuple):
    judgement: Judgement
    cell: Cell


class WrongChord(NamedTuple):
    cell: Cell
    wrong_flags: list[Cell]


@dataclass(frozen=True)
class Advice:
    hint: solver.Hint | SafeStart | None = None
    explained: bool = False  # The hint was asked for twice, so its reasoning shows.
    odds: solver.Odds | None = None
    verdict: GradedMove | WrongChord | None = None


NO_ADVICE = Advice()


def advise(db: Database, saved: SavedGame, meter: Meter) -> Advice:
    attempt, status = saved.attempt, saved.game.status
    if status is Status.LOST:
        with meter():
            return Advice(verdict=_verdict(db, saved))
    if attempt.pause or status is Status.WON or not (attempt.hint_step or attempt.odds):
        return NO_ADVICE
    if status is Status.READY and (saved.game.layout is None or saved.start is not None):
        return Advice(SafeStart(saved.start)) if attempt.hint_step else NO_ADVICE
    with meter():
        odds = solver.odds(attempt.view) if attempt.odds else None
        hint = solver.hint(attempt.view) if attempt.hint_step else None
    return Advice(hint, attempt.hint_step == HINT_STEPS, odds)


def judge_start(game: Minefield, start: Cell | None, targets: list[Cell]) -> Judgement | None:
    """Grade a first reveal where one cell was promised to be safe, which no view shows."""
    if start is None or game.status is not Status.READY:
        return None
    judgement = solver.judge(game.view, targets)
    if targets == [start]:
        return replace(judgement, grade=Grade.CERTAIN, chance=0.0)
    return replace(judgement, grade=Grade.NEEDLESS, safe=(start,))


def _verdict(db: Database, lost: SavedGame) -> GradedMove | WrongChord:
    with db.read() as tx:
        *events, fatal = log.read(tx, lost.id)
    if fatal.kind is Move.CHORD:
        shown = lost.game.view.cells
        around = lost.size.neighbours(fatal.cell)
        return WrongChord(fatal.cell, [cell for cell in around if shown[cell] == WRONG_FLAG])
    before, targets = Attempt.replayed(lost.game, events).game, [fatal.cell]
    judgement = judge_start(before, lost.start, targets) or solver.judge(before.view, targets)
    return GradedMove(judgement, fatal.cell)
