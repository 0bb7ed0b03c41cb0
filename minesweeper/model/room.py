"""A room: its members, its options, and its latest round."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from minesweeper.model.game import Game
from minesweeper.rules.options import Options
from minesweeper.rules.size import LEVELS, Size

# A page is heard from at least every 45 s, or once a minute if the browser has slowed it.
GONE_AFTER = 75_000
MOST_PLAYERS = {"race": 100, "coop": 12}
MOST_MINUTES = 60


class Ending(StrEnum):
    """When a race ends. The values are stored."""

    TIME_LIMIT = "time"
    FIRST_FINISH = "first"
    ALL_DONE = "all"  # It goes on until everyone has finished.


@dataclass(frozen=True, slots=True)
class RoomOptions:
    """What the host chooses for a round: a race or co-op, the board, lives and the ending."""

    mode: str = "race"
    size: Size = LEVELS["beginner"]
    sudden_death: bool = False  # One life, for a racer or for the team.
    may_guess: bool = False  # A co-op board need not be no-guess.
    choices: dict[str, Any] = field(default_factory=dict, hash=False)  # Of `Options`, by name.
    ending: Ending = Ending.FIRST_FINISH
    minutes: int | None = None  # A race's time limit, whatever its ending.
    is_match: bool = False  # One rated round between strangers, with no host.

    @property
    def is_race(self) -> bool:
        """Whether each player gets a copy of the board, where in co-op they share one."""
        return self.mode == "race"

    @property
    def no_guess(self) -> bool:
        """Whether logic alone must clear the board, as it must in every race."""
        return self.is_race or not self.may_guess

    @property
    def lives(self) -> int:
        """Hits that lose: 1 in sudden death, else 3, or in a race over half the mines if more."""
        if self.sudden_death:
            return 1
        # A racer who clicks blindly hits nearly every mine, and so runs out of these lives.
        return max(self.size.mines // 2 + 1, 3) if self.is_race else 3

    @property
    def time_limit(self) -> int | None:
        """A race's limit in minutes, if it has one. Unless set, it grows with the number of mines.

        >>> [RoomOptions(size=it, ending=Ending.TIME_LIMIT).time_limit for it in LEVELS.values()]
        [3, 7, 15]
        """
        if not self.is_race:
            return None
        if self.minutes is None and self.ending is Ending.TIME_LIMIT:
            return min(2 + 2 * self.size.mines // 15, MOST_MINUTES)
        return self.minutes

    @property
    def for_games(self) -> Options:
        """The options of a round's games: this board and these lives, and no win by flags."""
        return Options(
            size=self.size, lives=self.lives, no_guess=self.no_guess, flag_win=False, **self.choices
        ).in_effect


class Role(StrEnum):
    """What a member does in a room, or why they are no longer in it."""

    PLAYER = "player"
    WATCHER = "watcher"
    LEFT = "left"
    REMOVED = "removed"
    MERGED = "merged"  # Its player has linked two devices, and plays on as another member.


@dataclass(slots=True)
class Member:
    """A place in a room. It stays for as long as the room does, since results refer to it."""

    number: int
    player_id: str | None  # None once the player has been deleted.
    nickname: str  # Empty once the player has been deleted or removed.
    role: Role
    seen_at: int
    points: int = 0
    # Their game and their seat at it, in the round under way.
    game_id: str | None = None
    seat: int = 0
    bot: int | None = None  # A bot's rating. It has no player, and is never heard from.
    # A person's rating in a match: as it was when they came, and afterwards as the race left it.
    rating: int | None = None
    is_provisional: bool = False

    @property
    def is_in(self) -> bool:
        """Whether the member is a player or a watcher."""
        return self.role in (Role.PLAYER, Role.WATCHER)

    def is_here(self, now: int) -> bool:
        """Return whether the member is a player or watcher who was heard from in the last 75 s."""
        return self.is_in and now - self.seen_at < GONE_AFTER


class Standing(NamedTuple):
    """How one member is doing in a round, or did."""

    member: int
    nickname: str
    status: str  # Their game's, or "" if they have none.
    progress: int = 0  # In percent: of the 3BV in a race, of the team's cells in co-op.
    clock: int = 0
    hits: int = 0
    seat: int | None = None  # At a shared board.
    cells: int = 0  # How many they have opened on it.
    place: int | None = None
    points: int = 0
    replay: str | None = None  # Given only once the round is over.
    bot: int | None = None  # A bot's rating.


@dataclass(slots=True)
class Round:
    """One board played in a room, with its results once it is over."""

    id: str
    number: int
    options: RoomOptions
    game_id: str | None = None  # The shared game, in co-op.
    closes_at: int | None = None  # Set by a time limit, or by the first finish.
    over: bool = False
    results: list[Standing] = field(default_factory=list)


@dataclass(slots=True)
class Room:
    """A group of members who play rounds together, found by its code."""

    id: str
    code: str
    options: RoomOptions
    host: int  # A member's number.
    locked: bool = False
    version: int = 0
    active_at: int = 0
    round: Round | None = None
    members: list[Member] = field(default_factory=list)  # In the order that they came.

    @property
    def open_round(self) -> Round | None:
        """The round that is under way, if there is one."""
        return self.round if self.round and not self.round.over else None

    @property
    def players(self) -> list[Member]:
        """The members who play, without those who watch or have left."""
        return [it for it in self.members if it.role is Role.PLAYER]

    @property
    def bots(self) -> list[Member]:
        """The players who are bots."""
        return [it for it in self.players if it.bot]

    @property
    def next_member(self) -> int:
        """The number that the next new member gets."""
        return max((it.number for it in self.members), default=-1) + 1

    def member(self, player_id: str) -> Member | None:
        """Return a player's membership, even if they left or were removed (not merged), or None."""
        own = (it for it in self.members if it.player_id == player_id)
        return next((it for it in own if it.role is not Role.MERGED), None)

    def acting_host(self, now: int) -> Member | None:
        """Return the host if recently heard from, else the earliest member who is, else None.

        A match never has one.
        """
        here = [] if self.options.is_match else [it for it in self.members if it.is_here(now)]
        return min(here, key=lambda it: it.number != self.host, default=None)


@dataclass(frozen=True)
class RoomState:
    """A room with its standings, as they were at the time `at`."""

    room: Room
    lines: list[Standing]
    shared: Game | None  # The co-op game under way.
    at: int

    @cached_property
    def host(self) -> Member | None:
        """The host or, while they are gone, the member who stands in for them."""
        return self.room.acting_host(self.at)

    @cached_property
    def away(self) -> set[int]:
        """The numbers of the people who have left, or whose pages have fallen silent."""
        return {it.number for it in self.room.members if not (it.bot or it.is_here(self.at))}

    @cached_property
    def next_absence_at(self) -> int:
        """The time at which the next member will count as away, unless they are heard from."""
        seen = (it.seen_at for it in self.room.members if it.is_here(self.at))
        return min(seen, default=self.at) + GONE_AFTER
