"""Rooms: making one, who is in it, and what its host may do."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from minesweeper import solver
from minesweeper.errors import NotFoundError, RefusedError
from minesweeper.messages import Message
from minesweeper.model.player import Player
from minesweeper.model.room import MOST_PLAYERS, Member, Role, Room, RoomOptions, RoomState
from minesweeper.play import nicknames
from minesweeper.play.game import games
from minesweeper.play.game.solver_tasks import board_with_start
from minesweeper.play.rooms import bot_games, bots, membership, rounds, standings
from minesweeper.rules.size import BoardError
from minesweeper.runtime import clock, jobs
from minesweeper.runtime.jobs import Job, Solve, Subject
from minesweeper.runtime.tokens import new_token
from minesweeper.store import Database, Transaction, players, rooms

# A code has no vowels, so it spells no word, and no two of its signs sound or look alike.
ALPHABET = "FHJKLMQRWXZ2346789"
# That gives 198 billion codes, too many for a script to try, however many cookies it makes.
CODE_LENGTH = 9
# This includes the members who have left.
MOST_MEMBERS = 300
IDLE_AFTER = 12 * clock.HOUR
NOTE_VISIT_AFTER = 10_000
# The same form within this many milliseconds is taken for one tap.
DOUBLE_TAP = 10_000

NO_SUCH_ROOM = Message("There is no room with this code. Check it, or ask for a new one.")
ONLY_RACING = Message("A rated race has no host and no watchers. You can only race, or leave.")
JOIN_FIRST = Message("Join the room first.")


class Rooms:
    """Finds and changes rooms. Each change is made under the room's lock, and raises its version.

    What only the host may do raises `RefusedError` for anyone else.
    """

    def __init__(self, db: Database) -> None:
        self._db = db

    def create(self, player: Player, nickname: str, options: RoomOptions, role: Role) -> Room:
        """Create and return a room with the player as its host, and remember their nickname.

        The same request within 10 s returns the same room, if it is unchanged. Raises
        `NicknameError` for a bad name, and `BoardError` if no-guess cannot be had at this size.
        """
        nickname, now = bots.clean_nickname(nickname), clock.now()
        _check_board(options)
        with self._db.write() as tx:
            games.lock_player(tx, player)
            if made := _just_made(tx, player, options, nickname, role):
                return made
            room = add_room(tx, options)
            membership.add(tx, room, Member(0, player.id, nickname, role, now))
            players.change(tx, player.id, nickname=nickname)
        return room

    def find(self, code: str) -> Room | None:
        """Return the room with this code, or None. One idle for 12 hours is deleted instead."""
        with self._db.read() as tx:
            room = rooms.find(tx, code)
        if room and clock.now() - room.active_at > IDLE_AFTER:
            self._clear(code)
            return None
        return room

    def codes_of(self, player: Player) -> list[str]:
        """Return the codes of up to five rooms that a player is in, the latest visited first."""
        with self._db.read() as tx:
            return list(rooms.codes_of(tx, player.id))

    def note_visit(self, room: Room, member: Member) -> None:
        """Store that a member is here, at most every 10 s. A return is a change of the room."""
        now = clock.now()
        if abs(now - member.seen_at) < NOTE_VISIT_AFTER:
            return
        was_gone, member.seen_at = not member.is_here(now), now
        with self._db.write(durable=False) as tx:
            rooms.note_visit(tx, room, member, new_version=was_gone)

    def state(self, room: Room) -> RoomState:
        """Return the room as it now is, with its standings and any co-op game under way.

        First, a round's first win may set its closing time, and the round is ended if that time has
        passed or nobody is still playing.
        """
        with self._db.read() as tx:
            state = _state(tx, room)
        if not rounds.is_due(room, state.lines):
            return state
        with self._changing(room.code) as (tx, room):
            rounds.settle(tx, room)
            return _state(tx, room)

    def join(self, code: str, player: Player, nickname: str) -> None:
        """Add a player to a room under a nickname, or rename them if they are in it.

        Raises `RefusedError` if the room does not admit them, and `NicknameError` for a bad or
        taken name.
        """
        nickname = bots.clean_nickname(nickname)
        with self._changing(code, player) as (tx, room):
            member = room.member(player.id)
            if not (member and member.is_in):
                check_admits(room, member)
            others = (it.nickname for it in room.members if it.is_in and it is not member)
            nicknames.check_free(nickname, others)
            if member is None:
                member = Member(room.next_member, player.id, nickname, Role.PLAYER, clock.now())
                membership.add(tx, room, member)
            member.seen_at = clock.now()
            membership.rename(room, member, nickname)
            membership.set_role(tx, room, member, member.role if member.is_in else Role.PLAYER)
            players.change(tx, player.id, nickname=nickname)

    def change_role(self, code: str, player: Player, role: Role) -> None:
        """Make a member a player or a watcher, or let them leave.

        Raises `RefusedError` if they are not in the room, would become a player in a full one, or
        would watch a match.
        """
        with self._changing(code) as (tx, room):
            member = _member(room, player)
            if role is Role.WATCHER and room.options.is_match:
                raise RefusedError(ONLY_RACING)
            if role is Role.PLAYER and member.role is not Role.PLAYER:
                _check_space(room)
            membership.set_role(tx, room, member, role)

    def change_options(self, code: str, player: Player, options: RoomOptions) -> Room:
        """Let the host set the next round's options, unless one is under way. Return the room.

        Raises `BoardError` if the mode or the board takes fewer players or bots than the room has,
        or no-guess cannot be had. A change to co-op removes the bots.
        """
        with self._hosting(code, player) as (tx, room):
            if room.open_round:
                return room
            _check_board(options)
            for bot in [] if options.is_race else room.bots:
                membership.set_role(tx, room, bot, Role.REMOVED)
            if len(room.players) > (most := MOST_PLAYERS[options.mode]):
                raise BoardError(Message("Up to %(most)s players can share a board.", most=most))
            if refusal := bots.too_many(len(room.bots), options.size):
                raise BoardError(refusal)
            room.options = options
        return room

    def start_round(self, room: Room, player: Player, solve: Solve) -> None:
        """Let the host start a round on a new board. Raise `BoardError` if nobody is to play.

        Does nothing if one is under way, or if the options change while the board is being made.
        """
        check_host(room, player)
        if room.open_round:
            return
        options, number = room.options, rounds.next_number(room)
        lay = partial(board_with_start, options.for_games)
        board = solve(
            Job(jobs.LAYOUT, Subject(room.id, options.size), (number, options), lambda: lay)
        )
        plans = bot_games.plan(room, board, solve)
        with self._hosting(room.code, player) as (tx, room):
            if not room.players:
                raise BoardError(Message("Nobody is playing yet. Wait for someone to join."))
            if (rounds.next_number(room), room.options) == (number, options):
                rounds.start(tx, room, board, plans)

    def end_round(self, code: str, player: Player, number: int | None) -> None:
        """Let the host end the round, unless `number` names another round than the latest."""
        with self._hosting(code, player) as (tx, room):
            if room.round and number in (None, room.round.number):
                rounds.end(tx, room)

    def lock(self, code: str, player: Player, *, locked: bool) -> None:
        """Let the host close the room to newcomers, or open it again."""
        with self._hosting(code, player) as (_, room):
            room.locked = locked

    def add_bot(self, code: str, player: Player, rating: int) -> None:
        """Let the host add a bot of this rating, unless the room has one. `bots.add` may refuse."""
        with self._hosting(code, player) as (tx, room):
            if not any(it.bot == rating for it in room.bots):
                _check_space(room)
                if not bots.removed(room, rating):
                    _check_newcomers(room)
                bots.add(tx, room, rating)

    def remove(self, code: str, player: Player, number: int | None) -> None:
        """Let the host remove the member with this number for good, and erase a person's name.

        An unknown number is ignored. Raises `RefusedError` for the host's own.
        """
        with self._hosting(code, player) as (tx, room):
            member = next((it for it in room.members if it.number == number), None)
            if member is None or member.role is Role.MERGED:
                return
            if member.number == room.host or member.player_id == player.id:
                raise RefusedError(Message("The host cannot be removed."))
            # The nickname may be the reason for the removal, so it goes too.
            if not member.bot:
                membership.unname(room, member)
            membership.set_role(tx, room, member, Role.REMOVED)

    def clear_idle(self, most: int) -> int:
        """Delete up to `most` rooms that have been idle for too long, and return how many."""
        with self._db.read() as tx:
            codes = rooms.idle_codes(tx, clock.now() - IDLE_AFTER, limit=most)
        for code in codes:
            self._clear(code)
        return len(codes)

    def _clear(self, code: str) -> None:
        with self._db.write() as tx:
            if room := rooms.find(tx, code, lock=True):
                rounds.end(tx, room, at=room.active_at)
                rooms.remove(tx, room)

    @contextmanager
    def _changing(
        self, code: str, player: Player | None = None
    ) -> Iterator[tuple[Transaction, Room]]:
        """Lock any `player`, then lock and yield the room. Then save it as a new version."""
        with self._db.write() as tx:
            if player:
                games.lock_player(tx, player)
            room = require_room(tx, code, lock=True)
            yield tx, room
            room.active_at = clock.now()
            membership.save(tx, room)

    @contextmanager
    def _hosting(self, code: str, player: Player) -> Iterator[tuple[Transaction, Room]]:
        """Do as `_changing` does, but refuse anyone but the acting host."""
        with self._changing(code) as (tx, room):
            check_host(room, player)
            yield tx, room


def add_room(tx: Transaction, options: RoomOptions) -> Room:
    """Store and return a room with a new code and no members. Its first member will be its host."""
    while rooms.find(tx, code := _new_code()):
        pass
    room = Room(new_token(16), code, options, host=0, active_at=clock.now())
    rooms.add(tx, room)
    return room


def require_room(tx: Transaction, code: str, *, lock: bool = False) -> Room:
    """Return the room with this code, or raise `NotFoundError`."""
    room = rooms.find(tx, code, lock=lock)
    if room is None:
        raise NotFoundError(NO_SUCH_ROOM)
    return room


def read_code(text: str) -> str:
    """Return a typed room code in capitals, with only its letters and digits.

    >>> read_code(" fh7-k2 x")
    'FH7K2X'
    """
    return "".join(it for it in text.upper() if it.isascii() and it.isalnum())[: 2 * CODE_LENGTH]


def check_admits(room: Room, former: Member | None) -> None:
    """Raise `RefusedError` if the room is a match, locked or full, or has removed `former`."""
    if room.options.is_match:
        raise RefusedError(Message("This is a rated race. Nobody can join it by its code."))
    if former and former.role is Role.REMOVED:
        raise RefusedError(Message("The host has removed you from this room."))
    if room.locked:
        raise RefusedError(Message("The host has locked this room."))
    if former is None:
        _check_newcomers(room)
    _check_space(room)


def _state(tx: Transaction, room: Room) -> RoomState:
    shared = rounds.shared_game(tx, room)
    return RoomState(room, standings.of(tx, room, shared), shared, clock.now())


def _just_made(
    tx: Transaction, player: Player, options: RoomOptions, nickname: str, role: Role
) -> Room | None:
    """Return the unused room that the same form made a moment ago, if it has been sent twice."""
    for code in rooms.codes_of(tx, player.id):
        room = rooms.find(tx, code)
        if room and (room.options, room.version) == (options, 0):
            maker = room.members[0]
            is_new = clock.now() - room.active_at < DOUBLE_TAP
            if is_new and (maker.nickname, maker.role) == (nickname, role):
                return room
    return None


def _check_newcomers(room: Room) -> None:
    if len(room.members) >= MOST_MEMBERS:
        raise RefusedError(Message("This room takes no more newcomers. Make a new one."))


def _check_space(room: Room) -> None:
    if len(room.players) >= (most := MOST_PLAYERS[room.options.mode]):
        raise RefusedError(Message("This room is full: it takes %(most)s players.", most=most))


def _check_board(options: RoomOptions) -> None:
    if options.no_guess:
        solver.check_no_guess(options.size, options.for_games.logic)


def check_host(room: Room, player: Player) -> None:
    """Raise `RefusedError` unless the player, who is taken to be here, is acting as the host."""
    member, now = _member(room, player), clock.now()
    member.seen_at = now
    if room.options.is_match:
        raise RefusedError(ONLY_RACING)
    if room.acting_host(now) is not member:
        raise RefusedError(Message("Only the host can do that."))


def _member(room: Room, player: Player) -> Member:
    member = room.member(player.id)
    if member is None or not member.is_in:
        raise RefusedError(JOIN_FIRST)
    return member


def _new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
