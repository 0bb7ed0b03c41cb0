"""What the solver adds to a board: hints, odds, and the verdict on a loss."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from minesweeper import solver
from minesweeper.errors import RetryLaterError
from minesweeper.model.game import Game, Seat
from minesweeper.play.game import fair_grading, game_clock
from minesweeper.play.game.solver_tasks import GradedMove, ShownOdds, judge_reveal, shown_odds
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, HIDDEN, QUESTION, WRONG_FLAG
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job, Solve
from minesweeper.store import Database, log

_UNMARKED = bytes.maketrans(bytes([FLAG, QUESTION]), bytes([HIDDEN, HIDDEN]))


class SafeStart(NamedTuple):
    """The hint before a first reveal that is promised to be safe."""

    cell: Cell | None  # None if any cell will do.


class WrongChord(NamedTuple):
    """The verdict on a chord that lost the game because of wrong flags."""

    cell: Cell
    wrong_flags: list[Cell]
    graded: GradedMove | None = None  # In a fair game.


@dataclass(frozen=True)
class Advice:
    """What the solver adds to a board at one seat."""

    hint: solver.Hint | SafeStart | None = None
    step: int = 0  # Of the hint's proof, from 1 or back from -1. At 0 it says where to look.
    odds: ShownOdds | None = None
    fair: bool = False  # If no cell is certainly safe, a guess is.
    verdict: GradedMove | WrongChord | None = None
    wait: int = 0  # For how many milliseconds more a racer may not move.
    put_off: RetryLaterError | None = None  # Why there is none of the above yet.


NO_ADVICE = Advice()


def advise(db: Database, game: Game, seat: Seat, solve: Solve) -> Advice:
    """Return the hint and odds that a seat has asked for, or the verdict on a lost game.

    A won or paused game gets none, and a room's game only how long its player must still wait. If
    the solver is busy, the advice says so instead, so that the board never waits for it.
    """
    try:
        return _advice(db, game, seat, solve)
    except RetryLaterError as error:
        return Advice(put_off=error)


def _advice(db: Database, game: Game, seat: Seat, solve: Solve) -> Advice:
    if game.mode.in_round:
        wait = seat.waits_until - game_clock.time_now(game)
        # The start is opened by the next request, which even a wait that is just over must bring.
        return NO_ADVICE if game.over else Advice(wait=max(wait, game.status is Status.READY))
    if game.status is Status.LOST:
        return Advice(verdict=_verdict(db, game, solve))
    if seat.paused or game.over or not (seat.hint_step or seat.odds):
        return NO_ADVICE
    if game.status is Status.READY and (game.minefield.layout is None or game.start is not None):
        return Advice(SafeStart(game.start)) if seat.hint_step else NO_ADVICE
    view, odds, hint = game.minefield.view, None, None
    glance = solver.Glance(view)

    def quick_odds() -> ShownOdds | None:
        return shown_odds(view, found) if (found := glance.odds()) else None

    if seat.odds:
        # Flags are never trusted, so they leave the odds as they were.
        opened = view.cells.translate(_UNMARKED)
        odds = solve(Job(jobs.ODDS, game, opened, lambda: partial(shown_odds, view), quick_odds))
    covered_start = game.start if game.minefield.covers(game.start) else None
    if odds and game.options.fair:
        odds = odds.in_fair_game(covered_start)
    if game.options.fair and covered_start is not None:
        # The solver does not know of the promised start, which keeps any guess from being forced.
        return Advice(SafeStart(game.start) if seat.hint_step else None, odds=odds)
    if seat.hint_step:
        hint = solve(
            Job(jobs.HINT, game, view.cells, lambda: partial(solver.hint, view), glance.hint)
        )
    return Advice(hint, seat.hint_step - (seat.hint_step > 0), odds, game.options.fair)


def _verdict(db: Database, lost: Game, solve: Solve) -> GradedMove | WrongChord | None:
    with db.read() as tx:
        [fatal] = log.read(tx, lost.id, after=lost.version - 1)
    graded = None
    if lost.options.fair:
        graded = solve(Job(jobs.VERDICT, lost, None, partial(_prepare_fair_verdict, db, lost)))
    if fatal.kind is Move.CHORD:
        if lost.minefield.keeps_secret:
            return None  # Saying which flags were wrong would show that the others are mines.
        shown = lost.minefield.view.cells
        around = lost.size.neighbours(fatal.cell)
        return WrongChord(fatal.cell, [it for it in around if shown[it] == WRONG_FLAG], graded)
    if lost.options.fair:
        return graded
    before = lost.minefield.before_losing_reveal(fatal.cell)
    judge = partial(judge_reveal, before, lost.start, fatal.cell)
    return solve(Job(jobs.VERDICT, lost, None, lambda: judge))


def _prepare_fair_verdict(db: Database, lost: Game) -> Callable[[], GradedMove | None]:
    with db.read() as tx:
        moves = [(it.move, it.cell) for it in log.moves(tx, lost.id)]
    return partial(fair_grading.judge_last, lost.minefield.untouched(), lost.start, moves)
