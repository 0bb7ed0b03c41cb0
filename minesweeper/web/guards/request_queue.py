"""Queues that let only a few requests run at once.

Python runs one thread at a time, and threads that compete for it waste much of that time. Moves and
pages have separate queues, so that a crowd of pages does not slow the moves. Each has a second
queue for large requests.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from minesweeper import waiting

T = TypeVar("T")

# A queue that stands still for this long is ignored: its head may be stuck on a silent database.
STUCK_SECONDS = 1
# How long a page waits at most for the moves on the event loop to be answered.
MOVES_FIRST_SECONDS = 0.02


class _Queue:
    """A semaphore that is strictly first come, first served."""

    def __init__(self, places: int, for_large: "_Queue | None" = None) -> None:
        self.for_large = for_large or self
        self._free, self._moved_at = places, 0.0
        self._lock = threading.Lock()
        self._waiting: deque[threading.Lock] = deque()

    def enter(self) -> bool:
        """Wait for a place and return True, or return False without one if the queue is stuck."""
        with self._lock:
            if self._free:
                self._free, self._moved_at = self._free - 1, time.monotonic()
                return True
            self._waiting.append(called := threading.Lock())
            called.acquire()
        while not called.acquire(timeout=STUCK_SECONDS / 4):
            with self._lock:
                if called in self._waiting and time.monotonic() > self._moved_at + STUCK_SECONDS:
                    self._waiting.remove(called)
                    return False
        return True

    def leave(self) -> None:
        """Give the place to the thread that has waited longest."""
        with self._lock:
            self._moved_at = time.monotonic()
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._free += 1


class _Turn(threading.local):
    """The queue that this thread's request is in, and whether it holds a place there."""

    queue: _Queue | None = None
    has_place = False

    def change_to(self, queue: _Queue | None) -> _Queue | None:
        """Leave the current queue, wait for a place in `queue`, and return the one left."""
        left = self.queue
        if left and self.has_place:
            left.leave()
        self.queue, self.has_place = queue, bool(queue and queue.enter())
        return left


class _MovesOnLoop:
    """Counts the moves under way on the event loop, which is the only thread that enters it."""

    def __init__(self) -> None:
        self._count, self.none_left = 0, threading.Event()
        self.none_left.set()

    def __enter__(self) -> None:
        self._count += 1
        self.none_left.clear()

    def __exit__(self, *_: object) -> None:
        self._count -= 1
        if not self._count:
            self.none_left.set()


_turn = _Turn()
_large_moves = _Queue(1)


def is_move(path: str) -> bool:
    """Return whether a URL path ends in "/moves", as those that take a game's moves do."""
    return path.endswith("/moves")


def install(app: Flask, *, local_database: bool) -> None:
    """Make each request wait for a place in the queue for moves or the one for pages.

    With a local database, each queue runs one request at a time. With PostgreSQL it runs several,
    since each spends time waiting for the server. Moves on the event loop need no queue, and a
    page lets them finish before it begins.
    """
    moves = _Queue(1 if local_database else 8, _large_moves)
    pages = _Queue(1 if local_database else 3, _Queue(1))
    inner, on_loop = app.wsgi_app, _MovesOnLoop()

    def after_moves(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        on_loop.none_left.wait(MOVES_FIRST_SECONDS)
        return inner(environ, start_response)

    def in_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if waiting.is_on_loop():
            with on_loop:
                return inner(environ, start_response)
        queue = moves if is_move(environ.get("PATH_INFO", "")) else pages
        return _run_in(queue, after_moves, environ, start_response)

    app.wsgi_app = in_turn  # type: ignore[method-assign]


def _run_in(queue: _Queue, work: Callable[..., T], *arguments: object) -> T:
    _turn.change_to(queue)
    try:
        return work(*arguments)
    finally:
        end()


def finish_large_move(work: Callable[[], T]) -> T:
    """Return `work()`, run off the event loop and in the queue for large moves."""
    return waiting.in_thread(lambda: _run_in(_large_moves, work))


def end() -> None:
    """Give up this request's place in its queue for good, so that the next request can run."""
    _turn.change_to(None)


@contextmanager
def given_up() -> Iterator[None]:
    """Let other requests run during a wait in this block, and queue again after it."""
    queue = _turn.change_to(None)
    try:
        yield
    finally:
        _turn.change_to(queue)


def step_aside() -> None:
    """Move this request, if it is in a queue, to the one for large requests, and wait its turn."""
    if _turn.queue and _turn.queue is not _turn.queue.for_large:
        _turn.change_to(_turn.queue.for_large)
