"""Counts that each last a minute, for rate limits. They are kept apart from the games."""

import hashlib
import sqlite3
import threading
import time
from typing import NamedTuple

WINDOW_SECONDS = 60

_SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS counts (key BLOB PRIMARY KEY, used INT, began REAL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS counts_by_age ON counts (began);
"""
# A count that begins in the future was made before the clock was set back.
_OLDEST, _NEWEST = f":now - {WINDOW_SECONDS}", ":now + 1"
_CLEAR = f"DELETE FROM counts WHERE began <= {_OLDEST} OR began > {_NEWEST}"
_ADD = "INSERT INTO counts VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE SET used = used + ?"
_READ = f"SELECT used, began FROM counts WHERE key = :key AND began BETWEEN {_OLDEST} AND {_NEWEST}"


class Count(NamedTuple):
    """How much has been used in a minute, and how much of that minute is left."""

    used: int
    seconds_left: float


class RateCounts:
    """Counts by name. Each starts again a minute after its first use."""

    def __init__(self, path: str | None = None) -> None:
        """Keep the counts in a SQLite file, which processes can share, or else in memory."""
        self._lock = threading.Lock()
        self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        self._db.executescript(_SET_UP)
        self._is_closed = False

    def add(self, name: str, amount: int) -> None:
        """Add to the count of this name, and forget all counts whose minute is over."""
        now = time.time()
        with self._lock:
            # A solver's job that outlasts the server is still charged when it ends.
            if self._is_closed:
                return
            with self._db:
                self._db.execute(_CLEAR, {"now": now})
                self._db.execute(_ADD, (_key(name), amount, now, amount))

    def read(self, name: str) -> Count:
        """Return the count of this name in its current minute, which is 0 if it has none."""
        now = time.time()
        with self._lock:
            rows = self._db.execute(_READ, {"key": _key(name), "now": now}).fetchall()
        used, began = rows[0] if rows else (0, now)
        return Count(used, WINDOW_SECONDS - max(now - began, 0))

    def close(self) -> None:
        """Close the file, if there is one. What is added afterwards is dropped."""
        with self._lock:
            self._is_closed = True
            self._db.close()


def _key(name: str) -> bytes:
    # A name may hold a login's key, which must not lie in a file.
    return hashlib.sha256(name.encode()).digest()[:16]
