"""A request's heavy work: where it runs, and whose share pays for it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from minesweeper.runtime.jobs import Job, T
from minesweeper.web import visitor
from minesweeper.web.guards import request_queue
from minesweeper.web.services import services


def solve(job: Job[T]) -> T:
    """In a worker. Raises `RetryLaterError` if that is busy, or if the share is spent."""
    share = services().limits.share(visitor.login_key(), large=job.large)
    return services().workers.run(job, share, request_queue.given_up)


@contextmanager
def in_request(*, large: bool) -> Iterator[None]:
    """For work that needs the database or the templates."""
    share = services().limits.share(visitor.login_key(), large=large)
    share.check()
    if large:
        request_queue.step_aside()
    began = time.thread_time()
    try:
        yield
    finally:
        share.charge(time.thread_time() - began)
