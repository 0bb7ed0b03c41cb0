"""Clearing a deleted history and moving a merged one, in steps too small for anyone to wait on.

Each step is a transaction, and what remains is in the database. So any process can take a chore up,
after a kill too.
"""

import logging
import time

from minesweeper.model.history import Totals
from minesweeper.play.game import records
from minesweeper.runtime.background import Background
from minesweeper.store import Database, StoreError, coaching, merge_and_delete, players, totals
from minesweeper.store.merge_and_delete import Chore

log = logging.getLogger(__name__)

GAMES_PER_STEP = 12
EVENTS_PER_STEP = 2000
PUZZLES_PER_STEP = 200
# An ordinary history is done within these, and so before its player sees the next page.
FIRST_STEPS = 40
# After a step the database is left alone for this many times as long as the step took.
REST = 2
RETRY_SECONDS = 1


class Chores:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._background = Background(self._step_through_all)

    def begin(self, player_id: str) -> None:
        """Do the first steps of a player's chore now, and the rest in the background."""
        try:
            for _ in range(FIRST_STEPS):
                own = [it for it in self._pending() if it.player_id == player_id]
                if not own:
                    return
                self._step(own[0])
        except StoreError as error:
            log.error("%s", error)
        self._background.wake()

    def resume(self) -> None:
        if self._pending():
            self._background.wake()

    def close(self) -> None:
        self._background.stop()

    def _pending(self) -> list[Chore]:
        with self._db.read() as tx:
            return merge_and_delete.pending(tx)

    def _step_through_all(self) -> bool:
        try:
            pending = self._pending()
            for chore in pending:
                self._step(chore)
            self._db.checkpoint()
        except StoreError as error:
            log.error("%s", error)
            time.sleep(RETRY_SECONDS)
            return True
        return bool(pending)

    def _step(self, chore: Chore) -> None:
        began = time.perf_counter()
        with self._db.write() as tx:
            if chore.heir == players.NOBODY:
                if not merge_and_delete.clear_some(
                    tx, chore.player_id, GAMES_PER_STEP, EVENTS_PER_STEP
                ):
                    merge_and_delete.finish_clearing(tx, chore.player_id)
                moved_all = False
            else:
                # If the heir has just been merged or deleted, the next step learns what to do.
                has_heir = players.lock(tx, chore.heir)
                moved_all = has_heir and not (
                    coaching.hand_some_over(tx, *chore, PUZZLES_PER_STEP)
                    or merge_and_delete.move_some(tx, chore, GAMES_PER_STEP)
                )
        time.sleep(min(REST * (time.perf_counter() - began), RETRY_SECONDS))
        if moved_all:
            self._recount(chore)

    def _recount(self, chore: Chore) -> None:
        """Count outside any lock, and keep the count only if no game has started or ended since."""
        with self._db.read() as tx:
            before = totals.of_player(tx, chore.heir)
        counted = records.recount(self._db, chore.heir)
        with self._db.write() as tx:
            if not players.lock(tx, chore.heir):
                return
            now = [totals.lock(tx, chore.heir, it.level, it.no_guess) for it in counted]
            if all(it in (*before, Totals(chore.heir, it.level, it.no_guess)) for it in now):
                earlier = now + totals.of_player(tx, chore.player_id)
                for each in counted:
                    totals.save(tx, records.with_longest_streak(each, earlier))
                merge_and_delete.finish_moving(tx, chore)
