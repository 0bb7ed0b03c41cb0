"""Requests take turns: moves among themselves, and pages among themselves.

Python runs one thread at a time, and threads that compete for that waste much of it. So more at
once would be served later, not sooner, and a crowd of pages would slow everybody's moves.
"""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

# A queue that stands still for this long is ignored: its head may be stuck on a silent database.
STUCK_SECONDS = 1


class _Queue:
    """A semaphore that is strictly first come, first served."""

    def __init__(self, places: int, for_large: "_Queue | None" = None) -> None:
        self.for_large = for_large or self
        self._free, self._moved_at = places, 0.0
        self._lock = threading.Lock()
        self._waiting: deque[threading.Lock] = deque()

    def enter(self) -> bool:
        """False if it gave up waiting, and so has no place to leave."""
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
        with self._lock:
            self._moved_at = time.monotonic()
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._free += 1


class _Turn(threading.local):
    queue: _Queue | None = None
    has_place = False

    def change_to(self, queue: _Queue | None) -> _Queue | None:
        """Returns the queue that it has left."""
        left = self.queue
        if left and self.has_place:
            left.leave()
        self.queue, self.has_place = queue, bool(queue and queue.enter())
        return left


_turn = _Turn()


def is_move(path: str) -> bool:
    return path.endswith("/moves")


def install(app: Flask, *, local_database: bool) -> None:
    """A database across a network leaves time for other threads while each waits for it."""
    moves = _Queue(1 if local_database else 8, _Queue(1))
    pages = _Queue(1 if local_database else 3, _Queue(1))
    inner = app.wsgi_app

    def in_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        _turn.change_to(moves if is_move(environ.get("PATH_INFO", "")) else pages)
        try:
            return inner(environ, start_response)
        finally:
            end()

    app.wsgi_app = in_turn  # type: ignore[method-assign]


def end() -> None:
    """Let the next request run. The little that is left of this one needs no turn."""
    _turn.change_to(None)


@contextmanager
def given_up() -> Iterator[None]:
    """Let another request run while this one waits."""
    queue = _turn.change_to(None)
    try:
        yield
    finally:
        _turn.change_to(queue)


def step_aside() -> None:
    """Finish this request in the queue for large ones, so that ordinary ones need not wait."""
    if _turn.queue and _turn.queue is not _turn.queue.for_large:
        _turn.change_to(_turn.queue.for_large)
