"""The server's time. Everything asks here, so that tests can set it."""

import time
from datetime import UTC, date, datetime

DAY = 24 * 60 * 60 * 1000


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def moment(at: int) -> datetime:
    return datetime.fromtimestamp(at / 1000, UTC)


def today() -> date:
    return moment(now()).date()
