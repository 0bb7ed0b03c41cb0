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

from minesweeper.model.player import Player

LARGEST_BODY = 1024 * 1024
GAMES_PER_PLAYER = RateLimitItemPerMinute(300, namespace="games")
PLAYERS_PER_ADDRESS = RateLimitItemPerMinute(600, namespace="players")
# In milliseconds of processor time.
SOLVING_PER_PLAYER = RateLimitItemPerMinute(15_000, namespace="solving")
SOLVING_PER_ADDRESS = RateLimitItemPerMinute(30_000, namespace="solving-by-address")


class OverLimitError(Exception):
    def __init__(self, what: str, retry_after: int) -> None:
        super().__init__(f"{what} Wait {retry_after} s, then try again.")
        self.retry_after = retry_after


class Limits:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count_new_game(self, player: Player) -> None:
        if not self._limiter.hit(GAMES_PER_PLAYER, player.id):
            what = f"You can start {GAMES_PER_PLAYER.amount} games a minute."
            raise self._over(what, GAMES_PER_PLAYER, player.id)

    def count_new_player(self) -> None:
        if not self._limiter.hit(PLAYERS_PER_ADDRESS, _address()):
            what = "Too many new players have come from your network."
            raise self._over(what, PLAYERS_PER_ADDRESS, _address())

    @contextmanager
    def solver_work(self, player: Player | None) -> Iterator[None]:
        """Charge the block's processor time afterwards, since nobody knows it beforehand."""
        budgets = [(SOLVING_PER_ADDRESS, _address())]
        if player:
            budgets.append((SOLVING_PER_PLAYER, player.id))
        for limit, key in budgets:
            if not self._limiter.test(limit, key):
                what = "Hints, odds, reviews and no-guess boards have used up this minute’s share."
                raise self._over(what, limit, key)
        began = time.thread_time()
        try:
            yield
        finally:
            cost = math.ceil((time.thread_time() - began) * 1000)
            for limit, key in budgets:
                self._limiter.hit(limit, key, cost=cost)

    def _over(self, what: str, limit: RateLimitItem, key: str) -> OverLimitError:
        reset = self._limiter.get_window_stats(limit, key).reset_time
        return OverLimitError(what, max(math.ceil(reset - time.time()), 1))


def _address() -> str:
    """The client's address. With IPv6, one household holds a whole /64."""
    address = request.remote_addr or ""
    try:
        six = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or int(six) >> 64)
