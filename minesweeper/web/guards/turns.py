"""Pages take turns, so that a crowd of them cannot slow anybody's moves.

Python runs one thread at a time, so more pages at once would not be served any sooner.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask, g, request

PAGES_AT_ONCE = 2
# A page then goes ahead anyway, since those before it may be stuck on a silent database.
LONGEST_WAIT = 3
LONGEST_WAIT_IF_LARGE = 20
NEVER_WAIT = ("moves.post", "site.health")

_pages = threading.Semaphore(PAGES_AT_ONCE)
_large_pages = threading.Semaphore(1)


def install(app: Flask) -> None:
    @app.before_request
    def take() -> None:
        if request.endpoint not in NEVER_WAIT:
            g.has_turn = _pages.acquire(timeout=LONGEST_WAIT)

    @app.teardown_request
    def give_back(_error: BaseException | None) -> None:
        if g.pop("has_turn", False):
            _pages.release()


@contextmanager
def given_up() -> Iterator[None]:
    """Let another page run while this one waits."""
    if had_turn := g.pop("has_turn", False):
        _pages.release()
    try:
        yield
    finally:
        if had_turn:
            g.has_turn = _pages.acquire(timeout=LONGEST_WAIT)


@contextmanager
def alone_if(large: bool) -> Iterator[None]:
    """Large pages go one at a time, which leaves a turn for the ordinary ones."""
    taken = False
    if large:
        with given_up():
            taken = _large_pages.acquire(timeout=LONGEST_WAIT_IF_LARGE)
    try:
        yield
    finally:
        if taken:
            _large_pages.release()
