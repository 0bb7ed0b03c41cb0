"""Rate limits, set far above real play. The processes of one server share their counts."""

import ipaddress
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import request

from minesweeper.errors import RetryLaterError
from minesweeper.formats.archive import LARGEST_ZIP
from minesweeper.messages import Message
from minesweeper.model.player import Player
from minesweeper.store import RateCounts


@dataclass
class Limit:
    """How much of something one player or address may use in a minute."""

    name: str
    amount: int


# The built-in server sets this in a request's environment while moves are queueing.
IS_FULL = "minesweeper.is_full"
LARGEST_BODY = 1024 * 1024
LARGEST_IMPORT = LARGEST_ZIP + LARGEST_BODY
GAMES_PER_PLAYER = Limit("games", 300)
PLAYERS_PER_ADDRESS = Limit("players", 2000)
ROUNDS_PER_PLAYER = Limit("rounds", 30)
CODES_PER_BROWSER = Limit("codes", 10)
# In milliseconds of processor time, by whether the work is large.
SOLVING_PER_PLAYER = {
    False: Limit("solving", 15_000),
    True: Limit("large", 15_000),
}
SOLVING_PER_ADDRESS = {
    False: Limit("solving-by-address", 60_000),
    True: Limit("large-by-address", 30_000),
}
# A page that imports keeps at most one worker busy, and so never reaches these.
READING_PER_PLAYER = Limit("reading", 75_000)
READING_PER_ADDRESS = Limit("reading-by-address", 150_000)

TOO_MUCH_READING = Message("Imports have used up this minute’s share.")
TOO_MANY_PLAYERS = Message("Too many new players have come from your network.")
FULL = Message("The server is full just now. Try again in a minute.")
TOO_MANY_CODES = Message("Too many wrong room codes have been tried.")
TOO_MUCH_SOLVING = Message(
    "Hints, odds, reviews, fair guesses and no-guess boards have used up this minute’s share."
)


class OverLimitError(RetryLaterError):
    """A rate limit has been reached. The message says which, and how long to wait."""

    def __init__(self, cause: Message, retry_after: int) -> None:
        super().__init__(
            Message(
                "%(cause)s Wait %(seconds)s s, then try again.", cause=cause, seconds=retry_after
            ),
            retry_after,
        )


class Limits:
    """Counts what each player and address has used this minute."""

    def __init__(self, counts: RateCounts) -> None:
        self._counts = counts

    def count_new_game(self, player: Player) -> None:
        """Count a game that the player starts. Raise `OverLimitError` past the limit."""
        cause = Message("You can start %(most)s games a minute.", most=GAMES_PER_PLAYER.amount)
        self._count(GAMES_PER_PLAYER, player.id, cause)

    def count_round(self, player: Player) -> None:
        """Count a room or round that the player starts. Raise `OverLimitError` past the limit."""
        most = ROUNDS_PER_PLAYER.amount
        cause = Message("You can start %(most)s rooms and rounds a minute.", most=most)
        self._count(ROUNDS_PER_PLAYER, player.id, cause)

    def count_new_player(self) -> None:
        """Count a new player from the request's address. Raise `OverLimitError` past the limit.

        While the server cannot keep up with its players' moves, raise `RetryLaterError` instead.
        """
        if request.environ.get(IS_FULL):
            raise RetryLaterError(FULL, retry_after=15)
        self._count(PLAYERS_PER_ADDRESS, _address(), TOO_MANY_PLAYERS)

    def share(self, player_id: str, *, large: bool) -> "Share":
        """Return the allowance of solver time for the request's address, and the player unless "".

        Large jobs have a separate allowance, so they cannot use up a classmate's hints.
        """
        budgets = [(SOLVING_PER_ADDRESS[large], _address())]
        if player_id:
            budgets.append((SOLVING_PER_PLAYER[large], player_id))
        return Share(self._counts, budgets, TOO_MUCH_SOLVING)

    def import_share(self, player_id: str) -> "Share":
        """Return the allowance of time for imports, for this player and the request's address."""
        budgets = [(READING_PER_ADDRESS, _address()), (READING_PER_PLAYER, player_id)]
        return Share(self._counts, budgets, TOO_MUCH_READING)

    def wrong_codes(self, browser: str) -> "Share":
        """Return the allowance of wrong room codes for this browser. An empty name has no limit."""
        budgets = [(CODES_PER_BROWSER, browser)] if browser else []
        return Share(self._counts, budgets, TOO_MANY_CODES)

    def _count(self, limit: Limit, key: str, cause: Message) -> None:
        share = Share(self._counts, [(limit, key)], cause)
        share.check()
        share.spend(1)


class Share(NamedTuple):
    """An allowance that is checked before some work, and charged after it."""

    counts: RateCounts
    budgets: Sequence[tuple[Limit, str]]
    cause: Message

    def check(self) -> None:
        """Raise `OverLimitError` if any of the budgets is used up."""
        for limit, key in self.budgets:
            used, seconds_left = self.counts.read(f"{limit.name} {key}")
            if used >= limit.amount:
                raise OverLimitError(self.cause, max(math.ceil(seconds_left), 1))

    def charge(self, seconds: float) -> None:
        """Take so many seconds of processor time from each budget."""
        self.spend(math.ceil(seconds * 1000))

    def spend(self, cost: int) -> None:
        """Take `cost` from each budget, in the budget's own unit."""
        for limit, key in self.budgets:
            self.counts.add(f"{limit.name} {key}", cost)


def _address() -> str:
    """Return the client's address, or for IPv6 its /64, since one household has all of that."""
    address = request.remote_addr or ""
    if ":" not in address:
        return address
    try:
        six = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or int(six) >> 64)
