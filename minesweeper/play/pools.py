"""Worker processes, which every app in this process shares.

The pool is loky's, because the standard one runs the host program's `__main__` again in a worker.
"""

import gc
import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import loky

log = logging.getLogger(__name__)


class Done(NamedTuple):
    result: Any
    error: Exception | None
    seconds: float  # Of processor time.


class Pool:
    def __init__(self, size: int, niceness: int, idle_seconds: int | None) -> None:
        self._size, self._niceness, self._idle_seconds = size, niceness, idle_seconds
        self._lock = threading.RLock()
        self._executor: Executor | None = None
        self._unfinished: set[Future[Done]] = set()
        self._has_worked = False

    @property
    def spare(self) -> int:
        """How many workers are free. Below zero, jobs are queueing."""
        return self._size - len(self._unfinished)

    def submit(self, call: Callable[[], Any]) -> Future[Done]:
        """The future fails with `BrokenExecutor` if a worker dies. The next job starts afresh."""
        with self._lock:
            try:
                self._executor = self._executor or self._start()
                future = self._executor.submit(_timed, call)
            except (BrokenExecutor, OSError, NotImplementedError) as error:
                if self._has_worked:
                    self._executor, self._has_worked = None, False
                else:
                    log.warning("Solving in threads, since no worker could be started: %s", error)
                    self._executor = ThreadPoolExecutor(self._size)
                return self.submit(call)
            self._unfinished.add(future)
        future.add_done_callback(self._finish)
        return future

    def cancel_queued(self) -> None:
        for future in self._unfinished.copy():
            future.cancel()

    def _start(self) -> Executor:
        # Nothing is ever sent. The pipe closes when this process ends, even by a kill.
        theirs, self._lifeline = Pipe(duplex=False)
        executor: Executor = loky.ProcessPoolExecutor(
            self._size,
            timeout=self._idle_seconds,
            initializer=_become_worker,
            initargs=(theirs, self._niceness),
        )
        return executor

    def _finish(self, future: Future[Done]) -> None:
        self._unfinished.discard(future)
        self._has_worked |= not future.cancelled() and future.exception() is None


def _become_worker(lifeline: Connection, niceness: int) -> None:
    # A terminal or a service manager signals every process, and the server still has answers due.
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)

    def end_with_server() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=end_with_server, daemon=True).start()
    # loky collects garbage every second, and need not look through the imports each time.
    gc.freeze()


def _timed(call: Callable[[], Any]) -> Done:
    began = time.thread_time()
    try:
        return Done(call(), None, time.thread_time() - began)
    except Exception as error:
        return Done(None, error, time.thread_time() - began)


_SIZE = max(2, min((os.cpu_count() or 1) // 2, 4))
# Apart, so that a hint never queues behind the review of a huge board.
SMALL = Pool(_SIZE, niceness=0, idle_seconds=None)
LARGE = Pool(_SIZE, niceness=10, idle_seconds=120)
