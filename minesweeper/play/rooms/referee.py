"""Ending and rating matches, whether or not anyone still has them open.

A match counts only if the server that rates it was running from its start until it was decided.
So a stopped server costs nobody a loss, and nothing has to be written to prove that it ran.
"""

import logging
import threading
import time
from ctypes import c_int64

from minesweeper.model.game import Game
from minesweeper.model.rating import Rating, RatingChange, rate
from minesweeper.model.room import Member, Room, RoomState, Round
from minesweeper.play.game import secrecy
from minesweeper.play.rooms.rooms import Rooms
from minesweeper.rules.minefield import Status
from minesweeper.runtime import clock
from minesweeper.runtime.background import Background
from minesweeper.store import Database, StoreError, Transaction, matches, players, ratings, rooms

log = logging.getLogger(__name__)

CHECK_SECONDS = 5
# If the next check comes this much too late, the machine was asleep or the process was suspended.
STALLED_SECONDS = 10
# A match that has no round by so long after it was to start has lost its maker, and is deleted.
ABANDONED_AFTER = clock.MINUTE


class Referee:
    """Rates each match once. While any is unrated, a thread checks them all every five seconds."""

    def __init__(self, db: Database, all_rooms: Rooms) -> None:
        self._db, self._rooms = db, all_rooms
        self._up_since = c_int64(clock.steady())
        self._check_due: float | None = None  # By `time.time`, which runs on through a sleep.
        self._closed = threading.Event()
        self._thread = Background(self._wait_and_check)

    def share_uptime(self, up_since: c_int64) -> None:
        """Use the time since when any of the server's processes has run, and set it if it is 0.

        A process that replaces a dead one then rates the races that the others have carried on.
        """
        up_since.value = up_since.value or self._up_since.value
        self._up_since = up_since

    def watch(self) -> None:
        """Check the unrated matches from now on, until there are none."""
        self._thread.wake()

    def close(self) -> None:
        """Stop checking."""
        self._closed.set()
        self._thread.stop()

    def state(self, room: Room) -> RoomState:
        """Do as `Rooms.state` does for any room, and rate a match whose round is over."""
        state = self._rooms.state(room)
        room = state.room
        if room.options.is_match and room.round and room.round.over and self._is_unrated(room):
            return self._rooms.state(self._rate(room))
        return state

    def note_finish(self, game: Game) -> None:
        """Let a game's end take effect in its round: set its closing time, or end and rate it."""
        code = secrecy.room_playing(self._db, game)
        if code and (room := self._rooms.find(code)):
            self.state(room)

    def change_of(self, room: Room, player_id: str) -> RatingChange | None:
        """Return what a match has done to a player's rating, or None if nothing."""
        if room.round is None:
            return None
        with self._db.read() as tx:
            return ratings.find(tx, player_id, room.options.size.level, room.round.id)

    def check(self) -> bool:
        """End and rate the matches that are due. Return whether there were any unrated ones."""
        with self._db.read() as tx:
            codes = matches.codes(tx)
        for code in codes:
            self._note_stall(next_check_in=0)
            try:
                self._check_one(code)
            except StoreError:
                raise
            except Exception:
                # One match's fault must not keep the others from being rated.
                log.exception("Could not check a match")
        return bool(codes)

    def _check_one(self, code: str) -> None:
        room = self._rooms.find(code)
        if room and room.round:
            self.state(room)
        elif room and clock.now() - room.active_at > ABANDONED_AFTER:
            with self._db.write() as tx:
                if (room := rooms.find(tx, code, lock=True)) and room.round is None:
                    rooms.remove(tx, room)

    def _wait_and_check(self) -> bool:
        self._note_stall(next_check_in=CHECK_SECONDS)
        if self._closed.wait(CHECK_SECONDS):
            return False
        try:
            if not self.check():
                self._check_due = None
                return False
        except StoreError:
            # Nobody can move while the database is away, which is as bad as a stopped server.
            self._up_since.value = clock.steady()
        return True

    def _note_stall(self, next_check_in: float | None = None) -> None:
        """Count the server as newly started if the thread is overdue, and set when it is due."""
        now = time.time()
        if self._check_due is not None and now > self._check_due + STALLED_SECONDS:
            self._up_since.value, self._check_due = clock.steady(), now
        if next_check_in is not None:
            self._check_due = now + next_check_in

    def _is_unrated(self, room: Room) -> bool:
        with self._db.read() as tx:
            return matches.start_of(tx, room.id) is not None

    def _rate(self, room: Room) -> Room:
        """Rate a finished match unless that is done, or a stop has spoilt it. Return its room."""
        self._note_stall()
        while True:
            with self._db.write() as tx:
                # Players are locked before rooms, so they are known only from the earlier reading.
                players.lock(tx, *(locked := _player_ids(room)))
                room = rooms.find(tx, room.code, lock=True) or room
                if _player_ids(room) != locked:
                    continue
                starts_at = matches.start_of(tx, room.id)
                if starts_at is not None and room.round:
                    if _counts(room.round, starts_at, self._up_since.value):
                        _change_ratings(tx, room, room.round)
                    matches.remove(tx, room.id)
                    room.version += 1
                    rooms.save(tx, room)
                return room


def _player_ids(room: Room) -> set[str]:
    return {it.player_id for it in room.members if it.player_id}


def _counts(round_: Round, starts_at: int, up_since: int) -> bool:
    """Return whether the server ran since the start, or every person had won before it stopped."""
    people = (it for it in round_.results if not it.bot)
    return up_since <= starts_at or all(
        it.status == Status.WON and starts_at + it.clock <= up_since for it in people
    )


def _change_ratings(tx: Transaction, room: Room, round_: Round) -> None:
    """Store the new rating of each person in a round's results. They must all be locked."""
    level, members = room.options.size.level, {it.number: it for it in room.members}
    racers = [members[it.member] for it in round_.results]
    before = [_rating_of(tx, it, level) for it in racers]
    after = rate(before, [it.place or len(racers) for it in round_.results])
    for member, rating in zip(racers, after, strict=True):
        if member.player_id:
            ratings.change(tx, member.player_id, level, round_.id, rating, clock.now())
            member.rating, member.is_provisional = rating.points, rating.is_provisional
    rooms.save_members(tx, room, racers)


def _rating_of(tx: Transaction, member: Member, level: str) -> Rating:
    """Return a player's present rating, a bot's, or the one that a deleted player came with."""
    if member.player_id:
        return ratings.current(tx, member.player_id, level)
    return Rating.fixed(member.bot or member.rating or 0)
