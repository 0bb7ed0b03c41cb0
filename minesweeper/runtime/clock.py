"""The server's time, in milliseconds since 1970. Everything asks here, so that tests can set it."""

from datetime import UTC, datetime
from time import monotonic_ns, time_ns

MINUTE = 60 * 1000
HOUR = 60 * MINUTE
DAY = 24 * HOUR

# The furthest that the system's clock has been ahead of the monotonic one.
_ahead = time_ns() - monotonic_ns()


def now() -> int:
    """The system's clock, for dates."""
    return time_ns() // 1_000_000


def steady() -> int:
    """Like `now`, but it runs on evenly when the system's clock is set back. For timing games.

    It does follow a jump forward, which may be the machine waking from sleep.
    """
    global _ahead
    system, monotonic = time_ns(), monotonic_ns()
    _ahead = max(_ahead, system - monotonic)
    return (monotonic + _ahead) // 1_000_000


def moment(at: int) -> datetime:
    return datetime.fromtimestamp(at / 1000, UTC)
