"""Importing games from replay files, and removing them again.

Workers read the files. Each game is then stored in a transaction of its own, with a rest after it,
so that nobody's move waits for a large import and an import can stop anywhere.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, tzinfo
from enum import StrEnum
from functools import partial
from typing import AnyStr, NamedTuple

from minesweeper.errors import RetryLaterError
from minesweeper.formats.replays import Played
from minesweeper.messages import Figure, Message
from minesweeper.model.game import Game, Result
from minesweeper.model.player import Player
from minesweeper.play.game import games
from minesweeper.play.history import import_tasks
from minesweeper.rules import modes
from minesweeper.rules.events import Event
from minesweeper.rules.minefield import Status
from minesweeper.runtime import clock, pools
from minesweeper.runtime.background import write_then_rest
from minesweeper.runtime.jobs import T
from minesweeper.runtime.tokens import new_token
from minesweeper.runtime.workers import Share
from minesweeper.store import Database, coaching, copies, history, log
from minesweeper.store import games as stored_games

MOST_GAMES = 50_000
FILES_PER_JOB, BYTES_PER_JOB = 12, 400_000
GAMES_PER_STEP = 12
# An earlier date in a file comes from a computer whose clock was never set.
EARLIEST = int(datetime(1990, 1, 1, tzinfo=UTC).timestamp()) * 1000

BUSY = Message("The server is busy with other imports.")
# Imports under way are limited, since each holds a thread while it waits for a worker.
_places = threading.BoundedSemaphore(8)


class Outcome(StrEnum):
    """Whether an imported game was added, was already there, or was refused."""

    ADDED = "added"
    KNOWN = "known"  # The player had it already.
    REFUSED = "refused"


class Report(NamedTuple):
    """What became of one file."""

    outcome: Outcome
    replay: str | None = None
    remark: Message | str | None = None


def import_files(
    db: Database, player: Player, files: Sequence[bytes], zone: tzinfo, share: Share
) -> list[Report]:
    """Add the game in each replay file to a player's history, and return a report on each file.

    `zone` is for files that give only a local time. Raises `RetryLaterError` if the server is busy
    or the player's `share` of processor time is used up.
    """
    reports = []
    with slot():
        space = MOST_GAMES - count(db, player)
        for job in batches(files, len, FILES_PER_JOB, BYTES_PER_JOB):
            for read in in_worker(import_tasks.read_game, job, share):
                if isinstance(read, Played):
                    reports.append(_store(db, player, read, zone, has_space=space > 0))
                    space -= reports[-1].outcome is Outcome.ADDED
                else:
                    reports.append(Report(Outcome.REFUSED, remark=read))
        db.checkpoint()
    return reports


def count(db: Database, player: Player) -> int:
    """Return how many imported games a player has."""
    with db.read() as tx:
        return history.count_imported(tx, player.id)


def limit_message() -> Message:
    """Return the message for a player who has as many imported games as are allowed."""
    return Message("You can keep at most %(most)s imported games.", most=Figure(MOST_GAMES))


def remove_all(db: Database, player: Player, seconds: float) -> bool:
    """Remove a player's imported games for about `seconds`, and return whether all are gone."""
    deadline = time.monotonic() + seconds
    while True:
        with write_then_rest(db) as tx:
            games.lock_player(tx, player)
            game_ids = history.imported_ids(tx, player.id, GAMES_PER_STEP)
            if not game_ids:
                return True
            coaching.keep_answered(tx, game_ids)
            stored_games.remove(tx, game_ids)
        db.checkpoint()
        if time.monotonic() >= deadline:
            return False


@contextmanager
def slot() -> Iterator[None]:
    """Hold one of the few slots for imports under way. Raise `RetryLaterError` if none is free."""
    if not _places.acquire(blocking=False):
        raise RetryLaterError(BUSY)
    try:
        yield
    finally:
        _places.release()


def batches(
    items: Iterable[T], size_of: Callable[[T], int], most_items: int, full_size: int
) -> Iterator[list[T]]:
    """Yield the items in lists, each ending at `most_items` or once its sizes reach `full_size`."""
    batch: list[T] = []
    for item in items:
        batch.append(item)
        if len(batch) == most_items or sum(map(size_of, batch)) >= full_size:
            yield batch
            batch = []
    if batch:
        yield batch


def in_worker(
    read: Callable[[AnyStr], T], sources: Sequence[AnyStr], share: Share
) -> list[T | Message | str]:
    """Run `read` on each file or line in a worker, and return each result or error's message.

    A source that kills the worker gets a message too. The worker's time is charged to `share`.
    Raises `RetryLaterError` if that allowance is used up or the job is cancelled.
    """
    share.check()
    try:
        done = pools.LARGE.submit(partial(import_tasks.read_each, read, sources)).result()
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


def _store(db: Database, player: Player, read: Played, zone: tzinfo, *, has_space: bool) -> Report:
    """Store a game that was read from a file, unless the player has it or has no space left."""
    dated = _start_of(read, zone)
    game, moves = _game_of(player, read, dated or clock.now() - read.moves[-1].clock)
    with write_then_rest(db) as tx:
        games.lock_player(tx, player)
        if known := copies.find(tx, player.id, game, read.fingerprint):
            return Report(Outcome.KNOWN, known.result.replay if known.result else None)
        if not has_space:
            return Report(Outcome.REFUSED, remark=limit_message())
        stored_games.add(tx, game, fingerprint=read.fingerprint)
        log.add_recording(tx, game.id, moves, read.path)
    assert game.result is not None
    undated = Message("The file has no date that can be used, so the game has today’s.")
    return Report(Outcome.ADDED, game.result.replay, None if dated else undated)


def _start_of(read: Played, zone: tzinfo) -> int | None:
    """Return when a game began by its file, or None if the file has no believable date."""
    started = read.started
    if isinstance(started, str):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(started)
            started = round(moment.replace(tzinfo=moment.tzinfo or zone).timestamp() * 1000)
    if isinstance(started, int) and EARLIEST <= started <= clock.now() + clock.DAY:
        return started
    return None


def _game_of(player: Player, read: Played, started: int) -> tuple[Game, list[Event]]:
    game = games.new_game(player, modes.IMPORTED, read.minefield)
    game.assisted, game.started_at = read.assisted, started
    game.start = read.start
    game.version, game.clicks = len(read.moves), read.clicks
    game.clock = game.stopwatch.counted = read.moves[-1].clock
    was_paused = False if game.status is Status.WON and not game.assisted else None
    game.result = Result(started + game.clock, new_token(), read.three_bv, read.solved, was_paused)
    return game, [Event(started + at, at, 0, move, cell) for at, move, cell in read.moves]
