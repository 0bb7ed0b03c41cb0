"""Starting, answering and stopping a rush. The server keeps its clock and its score."""

from dataclasses import replace
from functools import partial

from minesweeper.formats.position_code import read_code
from minesweeper.model.player import Player
from minesweeper.model.rush import LENGTH, SECONDS, Rush
from minesweeper.play.game import games, solver_tasks
from minesweeper.rules.size import LEVELS, Cell
from minesweeper.rules.view import HIDDEN, View
from minesweeper.runtime import clock, jobs
from minesweeper.runtime.jobs import Job, Solve, Subject
from minesweeper.store import Database, rushes

# Rushes that start within this many milliseconds share their puzzles. So a crowd that starts
# together waits for one set, and sets never occupy more than one worker.
SHARED_FOR = 5000


def latest(db: Database, player: Player) -> Rush:
    """Return the player's rush under way, or their last one, or an empty one."""
    with db.read() as tx:
        return rushes.find(tx, player.id)


def asked(rush: Rush) -> View:
    """Return the position that a running rush now asks about."""
    return read_code(rush.puzzles[len(rush.answers)].position)


def start(db: Database, player: Player, solve: Solve) -> None:
    """Start a rush, unless the player has one running. Its clock starts once its puzzles exist."""
    if latest(db, player).is_running(clock.steady()):
        return
    subject, period = Subject("rush", LEVELS["beginner"]), clock.steady() // SHARED_FOR
    work = partial(solver_tasks.rush_puzzles, LENGTH)
    puzzles = solve(Job(jobs.STUDY, subject, period, lambda: work))
    with db.write() as tx:
        games.lock_player(tx, player)
        now, last = clock.steady(), rushes.find(tx, player.id)
        if not last.is_running(now):
            rushes.save(tx, player.id, Rush(last.best, now + 1000 * SECONDS, puzzles))


def answer(db: Database, player: Player, turn: str, cell: Cell) -> Rush:
    """Take a covered cell as the answer to the puzzle that `turn` names, and return the rush.

    Nothing changes if the rush is over or has moved on, as after a repeated request.
    """
    now = clock.steady()
    with db.write() as tx:
        games.lock_player(tx, player)
        rush = rushes.find(tx, player.id)
        if rush.is_running(now) and rush.turn == turn and asked(rush).cells[cell] == HIDDEN:
            rush = replace(rush, answers=(*rush.answers, cell))
            rushes.save_answers(tx, player.id, rush)
    return rush


def stop(db: Database, player: Player) -> None:
    """End the player's rush now, if one is running. Its score counts."""
    with db.write() as tx:
        games.lock_player(tx, player)
        now, rush = clock.steady(), rushes.find(tx, player.id)
        if rush.is_running(now):
            rushes.save(tx, player.id, replace(rush, ends_at=now))
