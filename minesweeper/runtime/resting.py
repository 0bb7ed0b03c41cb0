"""Resting between the small transactions of a long task, so that no move waits for it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from minesweeper.store import Database, Transaction

REST_FACTOR = 2
LONGEST_REST_SECONDS = 0.1


@contextmanager
def write_then_rest(db: Database, *, durable: bool = True) -> Iterator[Transaction]:
    """Yield a write transaction and, once it commits, sleep for twice as long as it took."""
    with db.write(durable=durable) as tx:
        began = time.perf_counter()
        yield tx
    time.sleep(min(REST_FACTOR * (time.perf_counter() - began), LONGEST_REST_SECONDS))
