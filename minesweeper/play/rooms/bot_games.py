"""The games of bots in a race.

A bot's moves are worked out before its round starts, and stored as the log of a game that stays
unopened in the store. The standings read from that log how far the bot has come by now. Only when
the round ends is the game stored as played, and only then has it a replay.
"""

import threading
from array import array
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache, cached

from minesweeper.model.game import Game
from minesweeper.model.room import Room
from minesweeper.play.game import records
from minesweeper.play.game.solver_tasks import bot_races
from minesweeper.rules.events import Control, Event
from minesweeper.rules.layout import BoardWithStart
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.view import HIDDEN
from minesweeper.runtime import clock, jobs
from minesweeper.runtime.jobs import Job, Solve, Subject
from minesweeper.solver.racer import TimedMove
from minesweeper.store import Transaction, games, log

# Each bot's moves, by its number as a member.
Plans = Mapping[int, Sequence[TimedMove]]
# Timelines are kept for this many cells of boards in all, which is some 4 MB.
KEPT_CELLS = 500_000


class Snapshot(NamedTuple):
    """A racer's game at one moment."""

    status: Status
    clock: int
    cells: bytes


class _Timeline(NamedTuple):
    """A bot's whole game. It never takes a flag back, so no cell changes more than once."""

    starts_at: int
    end: Snapshot
    changed_at: Sequence[int]  # For each cell, by the game's clock.

    def at(self, time: int | None) -> Snapshot:
        """Return the game as it is at a time, or with None at its end."""
        if time is None or (reading := time - self.starts_at) >= self.end.clock:
            return self.end
        if reading < 0:
            return Snapshot(Status.READY, 0, bytes([HIDDEN]) * len(self.changed_at))
        pairs = zip(self.end.cells, self.changed_at, strict=True)
        cells = bytes([state if at <= reading else HIDDEN for state, at in pairs])
        return Snapshot(Status.PLAYING, reading, cells)


def plan(room: Room, board: BoardWithStart, solve: Solve) -> Plans:
    """Have a worker play a board for each of a room's bots. Call it with no lock held."""
    ratings = {it.number: it.bot for it in room.players if it.bot}
    if not ratings:
        return {}
    options = room.options.for_games
    work = partial(bot_races, options, board, ratings)
    key = options, board, *ratings.items()
    return solve(Job(jobs.BOTS, Subject(room.id, options.size), key, lambda: work))


def store_plan(tx: Transaction, game: Game, moves: Sequence[TimedMove]) -> None:
    """Store all the moves that a bot will make in its stored game, once its countdown is over."""
    starts_at = game.seats[0].waits_until
    events = [Event(starts_at + it.clock, it.clock, 0, it.move, it.cell) for it in moves]
    log.add_recording(tx, game.id, events, None)


def now(tx: Transaction, game_id: str) -> Snapshot | None:
    """Return how a bot's unfinished game stands by the clock, or None if it has been removed."""
    timeline = _timeline(tx, game_id)
    return timeline.at(clock.steady()) if timeline else None


def finish(tx: Transaction, game: Game, at: int | None) -> None:
    """Store a bot's locked game as it stands at the time `at`, or with None as played to its end.

    If it is not over by then, it is lost as any racer's is when time is up. A game that is stored
    as finished already, or has not begun by then, is left as it is.
    """
    timeline = None if game.over else _timeline(tx, game.id)
    if timeline is None or (reached := timeline.at(at)).status is Status.READY:
        return
    events = log.read(tx, game.id)
    game.clicks = bisect_right(events, reached.clock, key=lambda it: it.clock)
    game.minefield.status, game.clock = reached.status, reached.clock
    game.minefield.cells[:] = reached.cells
    if not game.over:
        game.minefield.status = Status.LOST
        time_up = Event(timeline.starts_at + game.clock, game.clock, 0, Control.TIME_UP)
        events[game.clicks :] = [time_up]
        log.replace_recording(tx, game.id, events)
    game.version = len(events)
    records.note_start(tx, game)
    records.note_result(tx, game)
    games.save(tx, game, game.seats[0], status_changed=True)


@cached(
    LRUCache(KEPT_CELLS, lambda it: len(it.changed_at) if it else 100),
    key=lambda _, game_id: game_id,
    lock=threading.Lock(),
)
def _timeline(tx: Transaction, game_id: str) -> _Timeline | None:
    """Play a bot's stored moves. Each process does that once for a game."""
    game, events = games.find_any(tx, game_id), log.read(tx, game_id)
    if not (game and events):
        return None
    minefield, changed_at = game.minefield.untouched(), array("q", [0]) * game.size.cells
    for event in events:
        if isinstance(event.kind, Move):
            before = bytes(minefield.cells)
            for cell in minefield.play(event.kind, event.cell):
                # The last move also returns the mines that the end shows.
                if minefield.cells[cell] != before[cell]:
                    changed_at[cell] = event.clock
    end = Snapshot(minefield.status, events[-1].clock, bytes(minefield.cells))
    return _Timeline(events[0].at, end, changed_at)
