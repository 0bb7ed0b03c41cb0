"""Doing long work in small steps, so that no move waits for it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minesweeper.store import Database, Transaction

REST_FACTOR = 2
LONGEST_REST_SECONDS = 0.1


class Background:
    """Calls a function again and again on a thread, until it says that no work remains.

    The thread exists only while there is work, so an app that is forked or dropped leaves none.
    """

    def __init__(self, step: Callable[[], bool]) -> None:
        """`step` does a little of the work, and returns whether more remains."""
        self._step = step
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._woken = self._stopped = False

    def wake(self) -> None:
        """Make sure that a step begins after this call, starting the thread, unless stopped."""
        with self._lock:
            self._woken = True
            if not (self._stopped or (self._thread and self._thread.is_alive())):
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """Wait for the step under way to finish, and never begin another."""
        with self._lock:
            self._stopped, thread = True, self._thread
        if thread:
            thread.join()

    def _run(self) -> None:
        more = True
        while True:
            with self._lock:
                if self._stopped or not (more or self._woken):
                    self._thread = None
                    return
                self._woken = False
            more = self._step()


@contextmanager
def write_then_rest(db: Database, *, durable: bool = True) -> Iterator[Transaction]:
    """Yield a write transaction and, once it commits, sleep twice as long as it took, up to 0.1 s.

    Without `durable`, the commit need not reach the disk at once.
    """
    with db.write(durable=False) as tx:
        began = time.perf_counter()
        yield tx
    # Waiting for the disk holds no lock, so it earns no rest.
    held = time.perf_counter() - began
    if durable:
        db.make_durable()
    time.sleep(min(REST_FACTOR * held, LONGEST_REST_SECONDS))
