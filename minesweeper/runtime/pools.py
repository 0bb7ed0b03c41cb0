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
from queue import LifoQueue
from typing import Any, NamedTuple

import loky

from minesweeper.errors import RetryLaterError
from minesweeper.messages import Message

log = logging.getLogger(__name__)

# A worker's death in a call is noticed this long after the call began, if not at once.
WATCH_AFTER_SECONDS = 0.5
WORKER_DIED = Message("The server could not work this out: its solver stopped twice.")


class WorkerDiedError(RetryLaterError):
    """A job's worker process died or did not start, twice. Memory may be short for now."""

    def __init__(self) -> None:
        super().__init__(WORKER_DIED, retry_after=60)


class Done(NamedTuple):
    """What a call in a worker returned or raised, and how long it took."""

    result: Any
    error: Exception | None
    seconds: float  # Of processor time.


class Pool:
    """A fixed number of worker processes, with one queue of calls.

    Each worker has a loky executor to itself, because a worker that dies fails every call in its
    executor.
    """

    def __init__(self, size: int, niceness: int, idle_seconds: int | None) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, "worker")
        self._unfinished: set[Future[Done]] = set()
        # The one that worked last is taken first, so that the others may stay unstarted.
        self._free: LifoQueue[_Worker] = LifoQueue()
        for _ in range(size):
            self._free.put(_Worker(niceness, idle_seconds))

    @property
    def spare(self) -> int:
        """How many workers are free. Below zero, jobs are queueing."""
        return self.size - len(self._unfinished)

    def submit(self, call: Callable[[], Any]) -> Future[Done]:
        """Queue a picklable call for a worker. An error that it raises is returned in `Done`."""
        future = self._threads.submit(self._run, call)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def cancel_queued(self) -> None:
        """Cancel every call that no worker has started yet."""
        for future in self._unfinished.copy():
            future.cancel()

    def end_processes(self) -> None:
        """Wait for the calls under way, and end the workers. A later call starts one again."""
        for worker in [self._free.get() for _ in range(self.size)]:
            worker.end()
            self._free.put(worker)

    def _run(self, call: Callable[[], Any]) -> Done:
        worker = self._free.get()
        try:
            return worker.run(call)
        finally:
            self._free.put(worker)


class _Worker:
    """One process, which is started when it is needed."""

    def __init__(self, niceness: int, idle_seconds: int | None) -> None:
        self._niceness, self._idle_seconds = niceness, idle_seconds
        self._executor: Executor | None = None

    def run(self, call: Callable[[], Any]) -> Done:
        """Run the call in the process. If the process dies, try once more in a new one."""
        began = time.monotonic()
        # The first death may have nothing to do with this job.
        for _ in range(2):
            try:
                self._executor = self._executor or self._start()
                return _run_watched(self._executor, call)
            except (BrokenExecutor, OSError, NotImplementedError) as error:
                log.error("A worker process has failed: %s", " ".join(str(error).split()))
                self._executor = None
        return Done(None, WorkerDiedError(), time.monotonic() - began)

    def end(self) -> None:
        """End the process, if it has been started, and wait for that."""
        if self._executor:
            self._executor.shutdown()
            self._executor = None

    def _start(self) -> Executor:
        # Nothing is ever sent. The pipe closes when this process ends, even by a kill.
        theirs, self._lifeline = Pipe(duplex=False)
        executor: Executor = loky.ProcessPoolExecutor(
            1,
            timeout=self._idle_seconds,
            initializer=_become_worker,
            initargs=(theirs, self._niceness),
        )
        return executor


def _run_watched(executor: Executor, call: Callable[[], Any]) -> Done:
    """Run the call in loky's executor, and raise `BrokenExecutor` if its process dies."""
    future = executor.submit(_timed, call)
    try:
        return future.result(WATCH_AFTER_SECONDS)
    except TimeoutError:
        # loky wakes the thread that watches its processes before it replaces one that has retired,
        # as an idle one does. So the new one is watched only from the next call on.
        executor.submit(int)
        return future.result()


def _become_worker(lifeline: Connection, niceness: int) -> None:
    """Set up a new worker process: lower its priority, and make it exit with the server."""
    # A terminal or a service manager signals every process at once, but the server still needs its
    # workers to finish the requests under way.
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
# There are two pools, so that a hint never queues behind the review of a huge board.
SMALL = Pool(_SIZE, niceness=0, idle_seconds=None)
LARGE = Pool(_SIZE, niceness=10, idle_seconds=120)
