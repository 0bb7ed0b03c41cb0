"""Telling listeners that something has changed, in this process and in others.

A nudge names a channel and holds nothing else, so it has no secret, and a lost one costs only time.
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
SHORTEST_SPACE = 0.3
MOST_ASKS_A_SECOND = 25


class Notifications:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._lock = threading.Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._unsent: set[str] = set()
        self._due: dict[str, float] = {}
        self._counts: dict[str, int] = {}
        self._relay = Background(self._relay_once)

    def send(self, channel: str) -> None:
        """Call this after the change is committed."""
        with self._lock:
            self._unsent.add(channel)
        self._tell(channel)
        self._relay.wake()

    def send_soon(self, channel: str) -> None:
        """For what changes all the time: however often this is called, nudges are spaced out.

        Every listener will ask for the news, so the more there are, the wider the space.
        """
        with self._lock:
            if channel in self._due:
                return
            space = max(SHORTEST_SPACE, len(self._listeners.get(channel, ())) / MOST_ASKS_A_SECOND)
            self._due[channel] = time.monotonic() + space
        self._relay.wake()

    @contextmanager
    def listening(self, channel: str, listener: Listener) -> Iterator[None]:
        """The listener may be called on any thread."""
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
        self._relay.stop()

    def _tell(self, channel: str) -> None:
        with self._lock:
            listeners = list(self._listeners.get(channel, ()))
        for listener in listeners:
            listener()

    def _relay_once(self) -> bool:
        time.sleep(RELAY_SECONDS)
        for channel, due in self._due.copy().items():
            if due <= time.monotonic():
                del self._due[channel]
                self.send(channel)
        with self._lock:
            unsent, self._unsent = self._unsent, set()
            heard = list(self._listeners)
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
