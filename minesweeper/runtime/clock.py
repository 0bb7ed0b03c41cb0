"""The server's time, in milliseconds since 1970. All code reads it here, so tests can set it."""

from datetime import UTC, datetime
from time import monotonic_ns, time_ns

MINUTE = 60 * 1000
HOUR = 60 * MINUTE
DAY = 24 * HOUR

# The furthest that the system's clock has been ahead of the monotonic one.
_ahead = time_ns() - monotonic_ns()


def now() -> int:
    """Return the system's time, in milliseconds since 1970. Use it for dates."""
    return time_ns() // 1_000_000


def steady() -> int:
    """Return the time like `now`, but keep running evenly if the system's clock is set back.

    Use it to time games. It does follow a jump forward, which may be the machine waking from sleep.
    """
    global _ahead
    system, monotonic = time_ns(), monotonic_ns()
    _ahead = max(_ahead, system - monotonic)
    return (monotonic + _ahead) // 1_000_000


def moment(at: int) -> datetime:
    """Convert milliseconds since 1970 to a datetime in UTC."""
    return datetime.fromtimestamp(at / 1000, UTC)
