"""Running a request's heavy work, and charging it to the player's share of processor time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from minesweeper.runtime.jobs import Job, T
from minesweeper.web import visitor
from minesweeper.web.guards import request_queue
from minesweeper.web.services import services


def solve(job: Job[T]) -> T:
    """Run a solver job in a worker, charge its time to the player, and return its result.

    Raise `RetryLaterError` if the workers are busy, or if the player's share is spent.
    """
    share = services().limits.share(visitor.login_key(), large=job.large)
    return services().workers.run(job, share, request_queue.given_up)


@contextmanager
def in_request(*, large: bool) -> Iterator[None]:
    """Charge the block's processor time to the player, or raise if their share is spent.

    It is for heavy work that needs the database or the templates, and so cannot go to a worker.
    `large` work moves the request to the queue for large ones.
    """
    share = services().limits.share(visitor.login_key(), large=large)
    share.check()
    if large:
        request_queue.step_aside()
    began = time.thread_time()
    try:
        yield
    finally:
        share.charge(time.thread_time() - began)
