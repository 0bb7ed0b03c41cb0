"""Rate limits, set far above real play. Each server process keeps its own counts."""

import ipaddress
import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from flask import request
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from minesweeper.errors import RetryLaterError
from minesweeper.formats.archive import LARGEST_ZIP
from minesweeper.messages import Message
from minesweeper.model.player import Player

LARGEST_BODY = 1024 * 1024
LARGEST_IMPORT = LARGEST_ZIP + LARGEST_BODY
GAMES_PER_PLAYER = RateLimitItemPerMinute(300, namespace="games")
PLAYERS_PER_ADDRESS = RateLimitItemPerMinute(2000, namespace="players")
ROUNDS_PER_PLAYER = RateLimitItemPerMinute(30, namespace="rounds")
CODES_PER_BROWSER = RateLimitItemPerMinute(10, namespace="codes")
# In milliseconds of processor time, by whether the work is large.
SOLVING_PER_PLAYER = {
    False: RateLimitItemPerMinute(15_000, namespace="solving"),
    True: RateLimitItemPerMinute(15_000, namespace="large"),
}
SOLVING_PER_ADDRESS = {
    False: RateLimitItemPerMinute(60_000, namespace="solving-by-address"),
    True: RateLimitItemPerMinute(30_000, namespace="large-by-address"),
}
# A page that imports keeps at most one worker busy, and so never reaches these.
READING_PER_PLAYER = RateLimitItemPerMinute(75_000, namespace="reading")
READING_PER_ADDRESS = RateLimitItemPerMinute(150_000, namespace="reading-by-address")

TOO_MUCH_READING = Message("Imports have used up this minute’s share.")
TOO_MANY_PLAYERS = Message("Too many new players have come from your network.")
TOO_MANY_CODES = Message("Too many wrong room codes have been tried.")
TOO_MUCH_SOLVING = Message(
    "Hints, odds, reviews and no-guess boards have used up this minute’s share."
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

    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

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
        """Count a new player from the request's address. Raise `OverLimitError` past the limit."""
        self._count(PLAYERS_PER_ADDRESS, _address(), TOO_MANY_PLAYERS)

    def share(self, player_id: str, *, large: bool) -> "Share":
        """Return the allowance of solver time for the request's address, and the player unless "".

        Large jobs have a separate allowance, so they cannot use up a classmate's hints.
        """
        budgets = [(SOLVING_PER_ADDRESS[large], _address())]
        if player_id:
            budgets.append((SOLVING_PER_PLAYER[large], player_id))
        return Share(self._limiter, budgets, TOO_MUCH_SOLVING)

    def import_share(self, player_id: str) -> "Share":
        """Return the allowance of time for imports, for this player and the request's address."""
        budgets = [(READING_PER_ADDRESS, _address()), (READING_PER_PLAYER, player_id)]
        return Share(self._limiter, budgets, TOO_MUCH_READING)

    def wrong_codes(self, browser: str) -> "Share":
        """Return the allowance of wrong room codes for this browser. An empty name has no limit."""
        budgets = [(CODES_PER_BROWSER, browser)] if browser else []
        return Share(self._limiter, budgets, TOO_MANY_CODES)

    def _count(self, limit: RateLimitItem, key: str, cause: Message) -> None:
        if not self._limiter.hit(limit, key):
            _refuse(self._limiter, cause, limit, key)


class Share(NamedTuple):
    """An allowance that is checked before some work, and charged after it."""

    limiter: RateLimiter
    budgets: Sequence[tuple[RateLimitItem, str]]
    cause: Message

    def check(self) -> None:
        """Raise `OverLimitError` if any of the budgets is used up."""
        for limit, key in self.budgets:
            if not self.limiter.test(limit, key):
                _refuse(self.limiter, self.cause, limit, key)

    def charge(self, seconds: float) -> None:
        """Take so many seconds of processor time from each budget."""
        self.spend(math.ceil(seconds * 1000))

    def spend(self, cost: int) -> None:
        """Take `cost` from each budget, in the budget's own unit."""
        for limit, key in self.budgets:
            self.limiter.hit(limit, key, cost=cost)


def _refuse(limiter: RateLimiter, cause: Message, limit: RateLimitItem, key: str) -> None:
    """Raise `OverLimitError` with the time left in the limit's window."""
    wait = limiter.get_window_stats(limit, key).reset_time - time.time()
    if wait <= limit.get_expiry():
        raise OverLimitError(cause, max(math.ceil(wait), 1))
    # The window ends more than its length from now, so the clock has been set back.
    limiter.clear(limit, key)


def _address() -> str:
    """Return the client's address, or for IPv6 its /64, since one household has all of that."""
    address = request.remote_addr or ""
    try:
        six = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or int(six) >> 64)
