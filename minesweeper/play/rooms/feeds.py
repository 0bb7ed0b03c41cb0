"""Watching rooms for changes, on behalf of the pages that follow them.

Each server process reads the version numbers of its followed rooms a few times a second. So a move
has nobody to notify, and is noticed in the same way whichever process or machine took it. A room
that has changed is read once, however many follow it.
"""

import logging
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Protocol

from minesweeper.model.game import Game, Seat
from minesweeper.model.room import Member, Room, RoomState
from minesweeper.play.game import redraw
from minesweeper.play.game.batch import Batch
from minesweeper.play.rooms.rooms import Rooms
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import Cell
from minesweeper.runtime import clock
from minesweeper.runtime.background import Background
from minesweeper.store import Database, StoreError, players, rooms

log = logging.getLogger(__name__)

TICK_SECONDS = 0.05
# A shared board is checked at every tick, and other rooms once in so many.
LOBBY_TICKS, RACE_TICKS = 4, 8
# After so many milliseconds, followers' logins are checked again before anything more is shown.
CHECK_LOGINS_AFTER = 10_000
# A bot's moves change nothing in the store, so a room where one is racing is read this often.
FOLLOW_BOTS_EVERY = 1000


@dataclass(frozen=True)
class Change:
    """How a room has changed since its followers were last shown it."""

    now: RoomState
    before: RoomState | None  # None for followers who have been shown nothing yet.
    # The cells of the shared board that have changed. None if that is unknown, or if a mine was hit
    # or the game has ended, which changes more than cells.
    cells: set[Cell] | None = None
    # Followers keep here what they make of this change, for the other followers to use.
    rendered: dict[Hashable, str] = field(default_factory=dict)


class Follower(Protocol):
    """One open page of a room's member. Its methods are called on the feeds' thread."""

    login_key: str
    player_id: str

    def show(self, change: Change, member: Member) -> None:
        """Send a change to the page, without waiting for it to arrive."""

    def end(self) -> None:
        """Close the page's stream."""


@dataclass
class _Feed:
    """One room's followers in this process, and what they were last shown."""

    code: str
    followers: set[Follower] = field(default_factory=set)
    newcomers: set[Follower] = field(default_factory=set)  # Those of them not yet shown anything.
    state: RoomState | None = None
    version: tuple[int, int] | None = None
    logins_checked_at: int = 0

    def is_checked_at(self, tick: int) -> bool:
        if self.state is None or self.state.shared:
            return True
        return tick % (RACE_TICKS if self.state.room.open_round else LOBBY_TICKS) == 0

    @property
    def has_expired(self) -> bool:
        """Whether time alone has changed the room: by an absence, a closing or a bot's moves."""
        if self.state is None:
            return True
        is_racing = (
            it.bot and it.status in (Status.READY, Status.PLAYING) for it in self.state.lines
        )
        if any(is_racing) and abs(clock.now() - self.state.at) >= FOLLOW_BOTS_EVERY:
            return True
        round_ = self.state.room.open_round
        is_closed = round_ and round_.closes_at is not None and clock.steady() >= round_.closes_at
        return is_closed or clock.now() >= self.state.next_absence_at


class Feeds:
    """Shows each change of a room to its followers. Its thread runs only while there are any."""

    def __init__(self, db: Database, all_rooms: Rooms) -> None:
        self._db, self._rooms = db, all_rooms
        self._lock = threading.Lock()
        self._feeds: dict[str, _Feed] = {}
        self._ticks = 0
        self._thread = Background(self._wait_and_tick)

    @contextmanager
    def following(self, room_id: str, code: str, follower: Follower) -> Iterator[None]:
        """Show the follower a room as it is, and then its changes, inside the block.

        The follower is ended once its player is not in the room, or its login has been revoked.
        """
        with self._lock:
            feed = self._feeds.setdefault(room_id, _Feed(code))
            feed.followers.add(follower)
            feed.newcomers.add(follower)
        self._thread.wake()
        try:
            yield
        finally:
            with self._lock:
                feed.followers.discard(follower)
                feed.newcomers.discard(follower)
                if not feed.followers and self._feeds.get(room_id) is feed:
                    del self._feeds[room_id]

    def close(self) -> None:
        """Stop watching the rooms."""
        self._thread.stop()

    def tick(self) -> None:
        """Check the rooms whose turn it is, and show their followers whatever has changed."""
        self._ticks += 1
        with self._lock:
            due = {key: it for key, it in self._feeds.items() if it.is_checked_at(self._ticks)}
        if not due:
            return
        # The versions are read first, so that a change made meanwhile is noticed at the next check.
        with self._db.read() as tx:
            versions = rooms.versions(tx, list(due))
        for room_id, feed in due.items():
            version = versions.get(room_id)
            if version != feed.version or feed.newcomers or feed.has_expired:
                try:
                    self._refresh(feed)
                    feed.version = version
                except StoreError:
                    raise
                except Exception:
                    # One room's fault must not stop the others. Its pages fall back to asking.
                    log.exception("Could not show a room to its followers")
                    self._end(feed, feed.followers.copy())

    def _wait_and_tick(self) -> bool:
        time.sleep(TICK_SECONDS)
        with suppress(StoreError):
            self.tick()
        return bool(self._feeds)

    def _refresh(self, feed: _Feed) -> None:
        """Read a room, ending its round if that is due, and show it to those who may see it."""
        with self._lock:
            followers, newcomers = set(feed.followers), set(feed.newcomers)
        room = self._rooms.find(feed.code)
        if room is None:
            self._end(feed, followers)
            return
        now, before = self._rooms.state(room), feed.state
        cells = self._changed_cells(before.shared if before else None, now.shared)
        members = self._members(feed, now.room, followers)
        # Nothing is shown that a power cut could undo.
        self._db.sync()
        feed.state = now
        self._end(feed, followers - members.keys())
        with self._lock:
            feed.newcomers -= newcomers
        whole, change = Change(now, None), Change(now, before, cells)
        for follower, member in members.items():
            follower.show(whole if follower in newcomers else change, member)

    def _changed_cells(self, before: Game | None, now: Game | None) -> set[Cell] | None:
        if not (before and now and before.id == now.id):
            return None
        if now.over or now.minefield.hits != before.minefield.hits:
            return None
        with self._db.read() as tx:
            unseen = Batch([], version=before.version)
            return redraw.for_page(tx, now, Seat(-1, None), unseen, []).cells

    def _members(self, feed: _Feed, room: Room, followers: set[Follower]) -> dict[Follower, Member]:
        """Return the place in the room of each follower who still has one."""
        if abs(clock.now() - feed.logins_checked_at) >= CHECK_LOGINS_AFTER:
            with self._db.read() as tx:
                valid = players.valid_logins(tx, [it.login_key for it in followers])
            followers = {it for it in followers if it.login_key in valid}
            feed.logins_checked_at = clock.now()
        present = {it.player_id: it for it in room.members if it.is_in}
        return {it: present[it.player_id] for it in followers if it.player_id in present}

    def _end(self, feed: _Feed, followers: set[Follower]) -> None:
        with self._lock:
            feed.followers -= followers
            feed.newcomers -= followers
        for follower in followers:
            follower.end()
