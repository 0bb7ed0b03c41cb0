"""Clearing boards and players that were never used. Played games are never cleared."""

from minesweeper.play import clock
from minesweeper.store import Database, cleanup

KEEP_UNTOUCHED_BOARD = 7 * clock.DAY
KEEP_EMPTY_PLAYER = 30 * clock.DAY
INTERVAL = 60 * 60 * 1000
# Small enough that no move waits long for the write lock.
BATCH = 500


class Sweeper:
    """Runs as games are started, so it needs no thread and keeps pace with what it clears."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._due = 0

    def sweep_if_due(self) -> None:
        now = clock.now()
        if now < self._due:
            return
        self._due = now + INTERVAL
        with self._db.write() as tx:
            boards = cleanup.clear_untouched_games(tx, now - KEEP_UNTOUCHED_BOARD, BATCH)
            players = cleanup.clear_empty_players(tx, now - KEEP_EMPTY_PLAYER, BATCH)
        if BATCH in (boards, players):
            self._due = now
