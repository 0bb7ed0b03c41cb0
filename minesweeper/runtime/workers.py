"""Running solver jobs in worker processes, so that they do not delay moves."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from cachetools import LRUCache

from minesweeper import solver, waiting
from minesweeper.errors import RetryLaterError
from minesweeper.messages import Message
from minesweeper.rules.size import LEVELS
from minesweeper.rules.view import View
from minesweeper.runtime import pools
from minesweeper.runtime.jobs import Job, Kind, T

BUSY = Message("The server is still working this out.")
# How long a request waits for its job.
PATIENCE_SECONDS = 10
# The same for an optional job that is queued behind others, by whether it is large.
SHORT_PATIENCE = {False: 1.0, True: 0.0}
MOST_QUEUED = 200
# Results are kept for this many cells of boards in all, which is some 10 MB.
KEPT_CELLS = 200_000


class Share(Protocol):
    """A player's allowance of processor time."""

    def check(self) -> None:
        """Raise `RetryLaterError` if the allowance is used up."""

    def charge(self, seconds: float) -> None:
        """Take so many seconds of processor time from the allowance."""


@dataclass
class _Work:
    """One run of a job, under way or finished."""

    key: Hashable
    cells: int
    queued: bool
    done: Future[pools.Done | None] = field(default_factory=Future)  # None if it was lost.

    @property
    def failed(self) -> bool:
        return self.done.done() and ((done := self.done.result()) is None or bool(done.error))


class Workers:
    """Runs jobs in worker processes and keeps recent results. Requests for a job share one run."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: LRUCache[Hashable, _Work] = LRUCache(KEPT_CELLS, lambda work: work.cells)
        self._waiting: Counter[Kind] = Counter()

    def warm_up(self, processes: int) -> None:
        """Start this process's part of the workers, of a server with so many `processes`.

        The first hint then need not wait for one. The others start when they are needed.
        """
        for _ in range(math.ceil(pools.SMALL.size / processes)):
            pools.SMALL.submit(partial(solver.odds, View.covered(LEVELS["beginner"])))

    def close(self) -> None:
        """Cancel the jobs that have not started."""
        for pool in pools.SMALL, pools.LARGE:
            pool.cancel_queued()

    def run(
        self, job: Job[T], share: Share, while_waiting: Callable[[], AbstractContextManager[None]]
    ) -> T:
        """Return the job's result: a kept one, its shortcut's, or a worker's, charged to `share`.

        Any wait happens inside `while_waiting()`. Raises the job's own error, or `RetryLaterError`
        if the wait is too long or the share is spent. A job that has started goes on, so asking
        again later finds it done.
        """
        deadline = time.monotonic() + PATIENCE_SECONDS
        # Another round follows if the game's earlier job had to end first.
        for _ in range(3):
            work = self._find_or_start(job, share)
            if not work.done.done():
                with while_waiting():
                    self._wait(job, work, deadline - time.monotonic())
            if not work.done.done():
                break
            if work.key == job.key and (done := work.done.result()):
                if done.error:
                    raise done.error
                result: T = done.result
                return result
        raise RetryLaterError(BUSY)

    def _find_or_start(self, job: Job[T], share: Share) -> _Work:
        slot, pool = (job.kind, job.game.id), pools.LARGE if job.large else pools.SMALL
        cells = max(job.game.size.cells + job.game.version // 10, 100)
        with self._lock:
            if work := self._usable(slot, job.key):
                return work
        if job.shortcut and not job.large and (result := job.shortcut()):
            work = _Work(job.key, cells, queued=False)
            work.done.set_result(pools.Done(result, None, 0))
            with self._lock:
                self._latest[slot] = work
            return work
        with self._lock:
            if work := self._usable(slot, job.key):
                return work
            share.check()
            if pool.spare <= -MOST_QUEUED:
                raise RetryLaterError(BUSY)
            new = self._latest[slot] = _Work(job.key, cells, queued=pool.spare <= 0)

        def finish(future: Future[pools.Done]) -> None:
            done = None if future.cancelled() or future.exception() else future.result()
            try:
                share.charge(done.seconds if done else 0)
            finally:
                new.done.set_result(done)

        try:
            pool.submit(job.prepare()).add_done_callback(finish)
        except BaseException:
            new.done.set_result(None)
            raise
        return new

    def _usable(self, slot: Hashable, key: Hashable) -> _Work | None:
        """Return the slot's work if it is the one wanted, or another that must finish first."""
        work = self._latest.get(slot)
        if work and not work.failed and (work.key == key or not work.done.done()):
            return work
        return None

    def _wait(self, job: Job[T], work: _Work, seconds: float) -> None:
        """Wait for the work, unless too many requests already wait for large jobs of its kind."""
        kind = job.kind
        if kind.optional and work.queued:
            seconds = min(seconds, SHORT_PATIENCE[job.large])
        with self._lock:
            self._waiting[kind] += job.large
            has_room = not job.large or self._waiting[kind] <= kind.most_waiting
        waiting.wait(work.done, seconds if has_room else 0)
        with self._lock:
            self._waiting[kind] -= job.large
