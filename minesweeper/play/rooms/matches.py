"""Entering and starting a match: a rated race between strangers, in a room with no host.

The first player makes the room, with a bot in every other place, and its round begins at once with
a long countdown. Whoever comes during that takes the place of a bot. So nothing has to happen when
the countdown ends, and each player loads one page.
"""

import math
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from minesweeper.model.player import Player
from minesweeper.model.rating import Rating
from minesweeper.model.room import Member, Role, Room, RoomOptions
from minesweeper.play import nicknames
from minesweeper.play.game import running
from minesweeper.play.game.games import lock_player
from minesweeper.play.game.solver_tasks import board_with_start
from minesweeper.play.nicknames import NicknameError
from minesweeper.play.rooms import bot_games, bots, membership, pairing, rounds
from minesweeper.play.rooms.rooms import add_room, require_room
from minesweeper.rules.layout import BoardWithStart
from minesweeper.rules.size import LEVELS
from minesweeper.runtime import clock, jobs
from minesweeper.runtime.jobs import Job, Solve, Subject
from minesweeper.store import Database, Transaction, games, matches, players, ratings, rooms
from minesweeper.store.matches import OpenMatch

# In milliseconds: from the first press to the start, and the least that is left for loading a page.
COUNTDOWN = 4700
LAST_ENTRY = 1000
# How long a player waits for nearer opponents before joining people who are far from their rating.
WAIT_FOR_NEARER = 1000
# If more than these are waiting so in one process, there are enough players for another match.
_may_wait = threading.BoundedSemaphore(pairing.PLACES - 1)


class Entry(NamedTuple):
    """The match that a player is in, and how they came to it."""

    room: Room
    made_it: bool = False  # Then it has no round until `start` is called.
    is_back: bool = False  # They had entered it before, and its countdown is over.


def enter(
    db: Database, player: Player, level: str, nickname: str, sleep: Callable[[float], None]
) -> Entry:
    """Put a player into the waiting match that is nearest to their rating, or into a new one.

    A player who is still racing in a match, at any level, gets that one. If only matches far from
    their rating are waiting, this may first `sleep` for a second, in case nearer players come.
    """
    starts_at, reach = clock.steady() + COUNTDOWN, pairing.NEAR
    with db.read() as tx:
        rating = ratings.current(tx, player.id, level)
        nearest = _nearest(tx, player, level, rating)
    if nearest and abs(nearest.rating - rating.mean) > reach:
        closes_soon = nearest.starts_at - clock.steady() < LAST_ENTRY + 2 * WAIT_FOR_NEARER
        if closes_soon or _wait(sleep):
            reach = math.inf
    with db.write() as tx:
        lock_player(tx, player)
        if entry := _entered_before(tx, player):
            return entry
        matches.lock_level(tx, level)
        nearest = _nearest(tx, player, level, rating)
        if nearest and abs(nearest.rating - rating.mean) <= reach:
            room = rooms.find(tx, nearest.code, lock=True)
            # It is over already if all its people have left.
            if room and (room.round is None or room.open_round):
                _take_a_bots_place(tx, room, _add_person(tx, room, player, nickname, rating))
                room.version += 1
                rooms.save(tx, room)
                return Entry(room)
        room = add_room(tx, RoomOptions(size=LEVELS[level], is_match=True))
        matches.add(tx, room.id, level, starts_at)
        _add_person(tx, room, player, nickname, rating)
        for points in pairing.bot_ratings(rating):
            bots.add(tx, room, points)
    return Entry(room, made_it=True)


def start(db: Database, room: Room, solve: Solve) -> Room:
    """Begin the round of a match that has none, and return its room. Any request may do that.

    If the server is too busy to do so in time, the countdown still lasts three seconds. Raises
    `RetryLaterError` if the solver is busy, and `NotFoundError` if the room has been cleared.
    """
    lay = partial(board_with_start, room.options.for_games)
    board = solve(Job(jobs.LAYOUT, Subject(room.id, room.options.size), None, lambda: lay))
    with db.read() as tx:
        # Others may have taken the bots' places meanwhile.
        room = require_room(tx, room.code)
    if room.round:
        return room
    plans = bot_games.plan(room, board, solve)
    with db.write() as tx:
        room = require_room(tx, room.code, lock=True)
        if room.round is None:
            starts_at = max(matches.start_of(tx, room.id) or 0, clock.steady() + rounds.COUNTDOWN)
            matches.postpone(tx, room.id, starts_at)
            rounds.start(tx, room, board, plans, starts_at)
            room.version += 1
            rooms.save(tx, room)
    return room


def choose_nickname(db: Database, player: Player, typed: str) -> str | None:
    """Return the nickname that a player has typed, or else their saved one, or else None.

    A typed one is saved, or raises `NicknameError`. A saved one that rooms refuse is passed over.
    """
    if nicknames.tidy(typed):
        if (nickname := bots.clean_nickname(typed)) != player.nickname:
            with db.write() as tx:
                players.change(tx, player.id, nickname=nickname)
        return nickname
    with suppress(NicknameError):
        return bots.clean_nickname(player.nickname or "")
    return None


def guest_number(player: Player) -> int:
    """Return four digits for the name of a player who has none. They are always the same."""
    return 1000 + zlib.crc32(player.id.encode()) % 9000


def _nearest(tx: Transaction, player: Player, level: str, rating: Rating) -> OpenMatch | None:
    found = matches.open_to(tx, player.id, level, clock.steady() + LAST_ENTRY, pairing.PLACES)
    return min(found, key=lambda it: (abs(it.rating - rating.mean), it.starts_at), default=None)


def _wait(sleep: Callable[[float], None]) -> bool:
    """Wait for nearer opponents and return True, unless too many are doing so already."""
    if not _may_wait.acquire(blocking=False):
        return False
    try:
        sleep(WAIT_FOR_NEARER / 1000)
    finally:
        _may_wait.release()
    return True


def _entered_before(tx: Transaction, player: Player) -> Entry | None:
    """Return the match in which a player has a game to finish or is about to get one, if any."""
    for code in matches.codes_of(tx, player.id):
        room = rooms.find(tx, code)
        member = room.member(player.id) if room else None
        if not (room and member and member.is_in):
            continue
        if room.round is None:
            return Entry(room)
        if running.has_game_to_finish(tx, room, player):
            return Entry(room, is_back=clock.steady() >= (matches.start_of(tx, room.id) or 0))
    return None


def _add_person(tx: Transaction, room: Room, player: Player, name: str, rating: Rating) -> Member:
    """Store a new member of a locked match. A number is added to a name that is taken there."""
    taken = {nicknames.key(it.nickname) for it in room.members}
    numbered = (f"{name[: nicknames.LONGEST - 2]} {n}" for n in count(2))
    free = next(it for it in chain([name], numbered) if nicknames.key(it) not in taken)
    member = Member(room.next_member, player.id, free, Role.PLAYER, clock.now())
    member.rating, member.is_provisional = rating.points, rating.is_provisional
    return membership.add(tx, room, member)


def _take_a_bots_place(tx: Transaction, room: Room, member: Member) -> None:
    """Remove the bot nearest in rating to a new member, and give them a game on its board."""
    bot = min(room.bots, key=lambda it: abs((it.bot or 0) - (member.rating or 0)))
    if room.round and (game := games.find_any(tx, bot.game_id or "")):
        assert game.minefield.layout is not None
        assert game.start is not None
        board = BoardWithStart(game.minefield.layout, game.start)
        rounds.add_racer(tx, room.round, member, board, game.seats[0].waits_until)
        games.remove(tx, [game.id])
    bot.role, bot.game_id = Role.REMOVED, None
    rooms.save_members(tx, room, [member, bot])
