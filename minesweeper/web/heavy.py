"""A request's heavy work: where it runs, and whose share pays for it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from minesweeper.play.jobs import Job, T
from minesweeper.web import visitor
from minesweeper.web.guards import turns
from minesweeper.web.services import services


def solve(job: Job[T]) -> T:
    """In a worker. Raises `PutOffError` if that is busy, or if the share is spent."""
    share = services().limits.share(visitor.player_id(), large=job.large)
    return services().workers.run(job, share, turns.given_up)


@contextmanager
def here(*, large: bool) -> Iterator[None]:
    """For work that needs the database or the templates."""
    share = services().limits.share(visitor.player_id(), large=large)
    share.check()
    if large:
        turns.step_aside()
    began = time.thread_time()
    try:
        yield
    finally:
        share.charge(time.thread_time() - began)
