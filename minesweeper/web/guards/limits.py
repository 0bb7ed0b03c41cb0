"""Rate limits, far above real play. Each process counts for itself."""

import ipaddress
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from flask import request
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from minesweeper.messages import ExplainedError, Message
from minesweeper.model.player import Player

LARGEST_BODY = 1024 * 1024
GAMES_PER_PLAYER = RateLimitItemPerMinute(300, namespace="games")
PLAYERS_PER_ADDRESS = RateLimitItemPerMinute(600, namespace="players")
# In milliseconds of processor time.
SOLVING_PER_PLAYER = RateLimitItemPerMinute(15_000, namespace="solving")
SOLVING_PER_ADDRESS = RateLimitItemPerMinute(30_000, namespace="solving-by-address")


TOO_MANY_PLAYERS = Message("Too many new players have come from your network.")
TOO_MUCH_SOLVING = Message(
    "Hints, odds, reviews and no-guess boards have used up this minute’s share."
)


class OverLimitError(ExplainedError):
    def __init__(self, cause: Message, retry_after: int) -> None:
        super().__init__(
            Message(
                "%(cause)s Wait %(seconds)s s, then try again.", cause=cause, seconds=retry_after
            )
        )
        self.retry_after = retry_after


class Limits:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count_new_game(self, player: Player) -> None:
        if not self._limiter.hit(GAMES_PER_PLAYER, player.id):
            cause = Message("You can start %(most)s games a minute.", most=GAMES_PER_PLAYER.amount)
            self._refuse(cause, GAMES_PER_PLAYER, player.id)

    def count_new_player(self) -> None:
        if not self._limiter.hit(PLAYERS_PER_ADDRESS, _address()):
            self._refuse(TOO_MANY_PLAYERS, PLAYERS_PER_ADDRESS, _address())

    @contextmanager
    def solver_work(self, player: Player | None) -> Iterator[None]:
        """Charge the block's processor time afterwards, since nobody knows it beforehand."""
        budgets = [(SOLVING_PER_ADDRESS, _address())]
        if player:
            budgets.append((SOLVING_PER_PLAYER, player.id))
        for limit, key in budgets:
            if not self._limiter.test(limit, key):
                self._refuse(TOO_MUCH_SOLVING, limit, key)
        began = time.thread_time()
        try:
            yield
        finally:
            cost = math.ceil((time.thread_time() - began) * 1000)
            for limit, key in budgets:
                self._limiter.hit(limit, key, cost=cost)

    def _refuse(self, cause: Message, limit: RateLimitItem, key: str) -> None:
        wait = self._limiter.get_window_stats(limit, key).reset_time - time.time()
        if wait <= limit.get_expiry():
            raise OverLimitError(cause, max(math.ceil(wait), 1))
        # The window ends more than its length from now, so the clock has been set back.
        self._limiter.clear(limit, key)


def _address() -> str:
    """The client's address. With IPv6, one household holds a whole /64."""
    address = request.remote_addr or ""
    try:
        six = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or int(six) >> 64)
