"""Telling listeners that something has changed, in this process and in others.

A notification names a channel and holds nothing else. So it cannot leak a secret, and a lost one
only delays the news.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from minesweeper.runtime import clock
from minesweeper.runtime.background import Background
from minesweeper.store import Database, StoreError, notifications

Listener = Callable[[], object]

# Other processes hear through a counter in the database, which is written and read this often.
RELAY_SECONDS = 0.1
# `send_soon` waits at least this long, and longer if its listeners would ask faster than this.
SHORTEST_DELAY_SECONDS = 0.3
MOST_ASKS_A_SECOND = 25


class Notifications:
    """Passes notifications on named channels to listeners in every server process."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._lock = threading.Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._due: dict[str, float] = {}
        self._counts: dict[str, int] = {}
        self._relay = Background(self._relay_once)

    def send_soon(self, channel: str) -> None:
        """Notify the channel's listeners after a short delay, once for all calls made meanwhile.

        Call this after the change is committed. Every listener will ask for the news, so the delay
        grows with their number.
        """
        with self._lock:
            if channel in self._due:
                return
            listeners = len(self._listeners.get(channel, ()))
            delay = max(SHORTEST_DELAY_SECONDS, listeners / MOST_ASKS_A_SECOND)
            self._due[channel] = time.monotonic() + delay
        self._relay.wake()

    @contextmanager
    def listening(self, channel: str, listener: Listener) -> Iterator[None]:
        """Call `listener`, on any thread, at each notification on the channel inside the block."""
        with self._lock:
            self._listeners.setdefault(channel, set()).add(listener)
        self._relay.wake()
        try:
            yield
        finally:
            with self._lock:
                self._listeners[channel].remove(listener)
                if not self._listeners[channel]:
                    del self._listeners[channel]

    def close(self) -> None:
        """Stop passing notifications to and from other processes."""
        self._relay.stop()

    def _tell(self, channel: str) -> None:
        with self._lock:
            listeners = list(self._listeners.get(channel, ()))
        for listener in listeners:
            listener()

    def _relay_once(self) -> bool:
        """Send what is due, exchange news with other processes, and return whether to go on."""
        time.sleep(RELAY_SECONDS)
        with self._lock:
            unsent = {it for it, due in self._due.items() if due <= time.monotonic()}
            self._due = {it: due for it, due in self._due.items() if it not in unsent}
            heard = list(self._listeners)
        for channel in unsent:
            self._tell(channel)
        with suppress(StoreError):
            if unsent:
                with self._db.write(durable=False) as tx:
                    notifications.count(tx, unsent, clock.now())
            if heard:
                with self._db.read() as tx:
                    counts = notifications.counts(tx, heard)
                for channel, count in counts.items():
                    if count != self._counts.get(channel, 0) + (channel in unsent):
                        self._tell(channel)
                self._counts = counts
        return bool(heard or self._due)
