"""Bringing games in from replay files, and removing them again.

Workers read the files. Each game is then stored in a transaction of its own, with a rest after it,
so that nobody's move waits for an archive and an import can stop anywhere.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, tzinfo
from enum import StrEnum
from functools import partial
from typing import AnyStr, NamedTuple

from minesweeper.errors import RetryLaterError
from minesweeper.messages import Figure, Message
from minesweeper.model.game import Game, Result
from minesweeper.model.player import Player
from minesweeper.play.game import games
from minesweeper.play.history import import_tasks
from minesweeper.play.history.import_tasks import ReadGame
from minesweeper.rules import modes
from minesweeper.rules.events import Event
from minesweeper.rules.minefield import Status
from minesweeper.runtime import clock, pools
from minesweeper.runtime.jobs import T
from minesweeper.runtime.tokens import new_token
from minesweeper.runtime.workers import Share
from minesweeper.store import Database, Transaction, coaching, copies, imports, recordings
from minesweeper.store import games as stored_games

MOST_GAMES = 50_000
FILES_PER_JOB, BYTES_PER_JOB = 12, 400_000
GAMES_PER_STEP = 12
# After a transaction the database is left alone for this many times as long as it took.
REST = 2
# A file's date before this is a clock that was never set.
EARLIEST = int(datetime(1990, 1, 1, tzinfo=UTC).timestamp()) * 1000

BUSY = Message("The server is busy with other imports.")
# Each holds a thread while it waits for a worker.
_places = threading.BoundedSemaphore(8)


class Outcome(StrEnum):
    ADDED = "added"
    KNOWN = "known"  # The player had it already.
    REFUSED = "refused"


class Report(NamedTuple):
    """What became of one file."""

    outcome: Outcome
    replay: str | None = None
    remark: Message | str | None = None


def bring(
    db: Database, player: Player, files: Sequence[bytes], zone: tzinfo, share: Share
) -> list[Report]:
    """Import each file that can be. `zone` is for those that give only a local time."""
    reports = []
    with place():
        room = MOST_GAMES - count(db, player)
        for job in _jobs(files):
            for read in in_worker(import_tasks.read_games, job, share):
                if isinstance(read, ReadGame):
                    reports.append(_keep(db, player, read, zone, has_room=room > 0))
                    room -= reports[-1].outcome is Outcome.ADDED
                else:
                    reports.append(Report(Outcome.REFUSED, remark=read))
        db.checkpoint()
    return reports


def count(db: Database, player: Player) -> int:
    with db.read() as tx:
        return imports.count(tx, player.id)


def no_room() -> Message:
    return Message("You can keep at most %(most)s imported games.", most=Figure(MOST_GAMES))


def remove_all(db: Database, player: Player, seconds: float) -> bool:
    """Remove the player's imported games. False if some are left when the time is up."""
    deadline = time.monotonic() + seconds
    while True:
        with unhurried(db) as tx:
            games.lock_player(tx, player)
            if not remove_games(tx, player.id):
                return True
        db.checkpoint()
        if time.monotonic() >= deadline:
            return False


def add_game(
    tx: Transaction, game: Game, moves: Sequence[Event], path: bytes | None, fingerprint: int
) -> None:
    """Every imported game is stored here, finished, while its player is locked."""
    stored_games.add(tx, game, fingerprint=fingerprint)
    recordings.add(tx, game.id, moves, path)


def remove_games(tx: Transaction, player_id: str) -> int:
    """Remove a few of a locked player's imported games, and return how many."""
    game_ids = imports.some(tx, player_id, GAMES_PER_STEP)
    coaching.keep_answered(tx, game_ids)
    stored_games.remove(tx, game_ids)
    return len(game_ids)


@contextmanager
def place() -> Iterator[None]:
    """One of the few places for imports under way. Raises `RetryLaterError` if none is free."""
    if not _places.acquire(blocking=False):
        raise RetryLaterError(BUSY)
    try:
        yield
    finally:
        _places.release()


@contextmanager
def unhurried(db: Database, *, durable: bool = True) -> Iterator[Transaction]:
    """A transaction with a rest after it."""
    with db.write(durable=durable) as tx:
        began = time.perf_counter()
        yield tx
    time.sleep(min(REST * (time.perf_counter() - began), 0.1))


def _jobs(files: Sequence[bytes]) -> Iterator[list[bytes]]:
    """A few files at a time, so that no other work waits long for a worker."""
    job: list[bytes] = []
    for data in files:
        job.append(data)
        if len(job) == FILES_PER_JOB or sum(map(len, job)) >= BYTES_PER_JOB:
            yield job
            job = []
    if job:
        yield job


def in_worker(
    read: Callable[[Sequence[AnyStr]], list[T | Message | str]],
    sources: Sequence[AnyStr],
    share: Share,
) -> list[T | Message | str]:
    """Have a worker read some files or lines. For each, what it holds or why it is refused."""
    share.check()
    try:
        done = pools.LARGE.submit(partial(read, sources)).result()
    except CancelledError:
        raise RetryLaterError(BUSY) from None
    share.charge(done.seconds)
    if isinstance(done.error, pools.WorkerDiedError):
        # Each is read by itself, so that only the one which kills a worker is refused.
        if len(sources) == 1:
            return [done.error.message]
        return [it for source in sources for it in in_worker(read, [source], share)]
    if done.error:
        raise done.error
    found: list[T | Message | str] = done.result
    return found


def _keep(db: Database, player: Player, read: ReadGame, zone: tzinfo, *, has_room: bool) -> Report:
    dated = _start_of(read, zone)
    game, moves = _game_of(player, read, dated or clock.now() - read.moves[-1].clock)
    with unhurried(db) as tx:
        games.lock_player(tx, player)
        if known := copies.find(tx, player.id, game, read.fingerprint):
            return Report(Outcome.KNOWN, known.result.replay if known.result else None)
        if not has_room:
            return Report(Outcome.REFUSED, remark=no_room())
        add_game(tx, game, moves, read.path, read.fingerprint)
    assert game.result is not None
    undated = Message("The file has no date that can be used, so the game has today’s.")
    return Report(Outcome.ADDED, game.result.replay, None if dated else undated)


def _start_of(read: ReadGame, zone: tzinfo) -> int | None:
    started = read.started
    if isinstance(started, str):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(started)
            started = round(moment.replace(tzinfo=moment.tzinfo or zone).timestamp() * 1000)
    if isinstance(started, int) and EARLIEST <= started <= clock.now() + clock.DAY:
        return started
    return None


def _game_of(player: Player, read: ReadGame, started: int) -> tuple[Game, list[Event]]:
    game = games.new_game(player, modes.IMPORTED, read.minefield)
    game.assisted, game.started_at = read.assisted, started
    game.start = read.start
    game.version, game.clicks = len(read.moves), read.clicks
    game.clock = game.stopwatch.counted = read.moves[-1].clock
    was_paused = False if game.status is Status.WON and not game.assisted else None
    game.result = Result(started + game.clock, new_token(), read.three_bv, read.solved, was_paused)
    return game, [Event(started + at, at, 0, move, cell) for at, move, cell in read.moves]
