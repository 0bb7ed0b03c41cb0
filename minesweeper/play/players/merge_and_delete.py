"""Deleting a deleted player's games and moving a merged player's, in small steps.

Each step is a transaction, and what remains to do is in the database. So any process can go on with
the work, even after a kill.
"""

import logging
import time

from minesweeper.play.game.records import Recount
from minesweeper.runtime.background import Background, write_then_rest
from minesweeper.store import (
    Database,
    StoreError,
    coaching,
    history,
    merge_and_delete,
    players,
    ratings,
    rushes,
)

log = logging.getLogger(__name__)

GAMES_PER_STEP = 12
EVENTS_PER_STEP = 2000
PUZZLES_PER_STEP = 200
RATINGS_PER_STEP = 20
# An ordinary history is done within these, and so before its player sees the next page.
FIRST_STEPS = 40
RETRY_SECONDS = 1


class MergesAndDeletions:
    """Works through the pending merges and deletions of players, on a background thread."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._background = Background(self._step_through_all)

    def begin(self, player_id: str) -> None:
        """Work on a player's queued merge or deletion: 40 small transactions now, the rest later.

        The rest is done on a background thread, which also takes over after a store error.
        """
        try:
            for _ in range(FIRST_STEPS):
                if not (heir := self._pending().get(player_id)):
                    return
                self._step(player_id, heir)
        except StoreError as error:
            log.error("%s", error)
        self._background.wake()

    def resume(self) -> None:
        """Go on in the background with any merge or deletion that is unfinished."""
        if self._pending():
            self._background.wake()

    def close(self) -> None:
        """Stop the background thread once its current step is done."""
        self._background.stop()

    def _pending(self) -> dict[str, str]:
        with self._db.read() as tx:
            return merge_and_delete.pending(tx)

    def _step_through_all(self) -> bool:
        """Do one step of each pending merge or deletion, and return whether more may remain."""
        try:
            pending = self._pending()
            for player_id, heir in pending.items():
                self._step(player_id, heir)
            self._db.checkpoint()
        except StoreError as error:
            log.error("%s", error)
            time.sleep(RETRY_SECONDS)
            return True
        return bool(pending)

    def _step(self, player_id: str, heir: str) -> None:
        with write_then_rest(self._db) as tx:
            if heir == players.NOBODY:
                merge_and_delete.clear_some(tx, player_id, GAMES_PER_STEP, EVENTS_PER_STEP)
                return
            # If the heir has just been merged or deleted, the next step learns what to do.
            if not players.lock(tx, heir):
                return
            if ratings.hand_some_over(tx, player_id, heir, RATINGS_PER_STEP):
                return
            rushes.hand_over(tx, player_id, heir)
            if coaching.hand_some_over(tx, player_id, heir, PUZZLES_PER_STEP):
                return
            if game_ids := merge_and_delete.some_games(tx, player_id, GAMES_PER_STEP):
                merge_and_delete.move(tx, player_id, heir, game_ids)
                return
        self._finish_merge(player_id, heir)

    def _finish_merge(self, player_id: str, heir: str) -> None:
        """Recount the heir's totals and end the merge. If that fails, the next step tries again."""
        recount = Recount(self._db, heir)
        with self._db.write() as tx:
            merged = history.totals_of(tx, player_id)
            longest = {(it.level, it.kind): it.best_streak for it in merged}
            if players.lock(tx, heir) and recount.save(tx, longest):
                merge_and_delete.finish_moving(tx, player_id, heir)
