"""Clearing unused boards, players and rooms, and bots' old games. Never a person's played game."""

from minesweeper.play.rooms.rooms import Rooms
from minesweeper.runtime import clock
from minesweeper.store import Database, cleanup, notifications

KEEP = (
    (cleanup.UNTOUCHED_BOARDS, 7 * clock.DAY),
    (cleanup.BOTS_GAMES, 30 * clock.DAY),
    (cleanup.EMPTY_PLAYERS, 30 * clock.DAY),
)
INTERVAL = clock.HOUR
# Small enough that no move waits long for the write lock.
BATCH, ROOMS_BATCH = 20, 5


class Sweeper:
    """Deletes idle rooms, old notifications and the old rows in `KEEP`, a few at a time.

    It is called as games are started, so it needs no thread and keeps pace with what it deletes.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._due = 0

    def sweep_if_due(self) -> bool:
        """Delete a few of each kind, if it is time.

        That is hourly, or at once if the last sweep left some. Returns whether it ran.
        """
        now = clock.now()
        if now < self._due:
            return False
        self._due = now + INTERVAL
        with self._db.write() as tx:
            notifications.clear(tx, before=now - clock.DAY)
        for leftovers, keep in KEEP:
            with self._db.read() as tx:
                ids = leftovers.find(tx, now - keep, BATCH)
            if ids:
                with self._db.write() as tx:
                    leftovers.clear(tx, ids)
            if len(ids) == BATCH:
                self._due = now
        if Rooms(self._db).clear_idle(ROOMS_BATCH) == ROOMS_BATCH:
            self._due = now
        return True
