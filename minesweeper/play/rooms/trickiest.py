"""The mine that most racers hit in a round, with the proof that they could have avoided it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minesweeper import solver
from minesweeper.model.room import Round
from minesweeper.play.game.solver_tasks import GradedMove, with_proof
from minesweeper.rules.events import LoggedMove
from minesweeper.rules.minefield import Minefield
from minesweeper.rules.size import Cell
from minesweeper.rules.view import EXPLODED, View
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job, Solve, Subject
from minesweeper.store import Database, games, log

# Each racer came to the mine in a position of their own. So many of those are compared.
MOST_COMPARED = 8

Moves = list[LoggedMove]


class Trickiest(NamedTuple):
    """How many racers hit a mine, what one of them saw just before, and that move's verdict."""

    racers: int
    view: View
    move: GradedMove


def of_round(db: Database, round_: Round, solve: Solve) -> Trickiest | None:
    """Return the trickiest spot of a race that is over, or None if no person hit a mine.

    It names no racer. All who ask share one job. Raises `RetryLaterError` if the solver is busy.
    """
    replays = [it.replay for it in round_.results if it.replay and it.hits and not it.bot]
    if not (replays and round_.options.is_race):
        return None
    subject = Subject(round_.id, round_.options.size)
    return solve(Job(jobs.VERDICT, subject, tuple(replays), partial(_prepare, db, replays)))


def _prepare(db: Database, replays: list[str]) -> Callable[[], Trickiest | None]:
    with db.read() as tx:
        played = [game for it in replays if (game := games.find_by_replay(tx, it))]
        hits = [
            (game, cell)
            for game in played
            for cell, state in enumerate(game.minefield.cells)
            if state == EXPLODED
        ]
        racers = Counter(cell for _, cell in hits)
        most = max(racers.values(), default=0)
        compared = [it for it in hits if racers[it[1]] == most][:MOST_COMPARED]
        cases = [(it.minefield.untouched(), log.moves(tx, it.id), cell) for it, cell in compared]
    return partial(_clearest, most, cases)


def _clearest(racers: int, cases: list[tuple[Minefield, Moves, Cell]]) -> Trickiest | None:
    """Return the case with the shortest proof, preferring those that prove the mine itself."""
    found = []
    for minefield, moves, mine in cases:
        view = _before_hit(minefield, moves, mine)
        graded = GradedMove.of(solver.judge(view, [mine]), mine, view.size)
        found.append(Trickiest(racers, view, with_proof(graded, view, [mine])))
    return min(found, key=lambda it: _obscurity(it.move), default=None)


def _before_hit(minefield: Minefield, moves: Moves, mine: Cell) -> View:
    for move, cell, *_ in moves:
        if mine in minefield.targets(move, cell):
            break
        minefield.play(move, cell)
    return minefield.view


def _obscurity(move: GradedMove) -> tuple[bool, bool, int]:
    return not move.proof, move.missed_safe_cell, len(move.proof.steps) if move.proof else 0
