"""Counting a player's totals again, after a merge or a restore has added games."""

from collections.abc import Mapping
from dataclasses import replace

from minesweeper.model.history import Totals
from minesweeper.play.game import records
from minesweeper.store import Database, Transaction, totals

# The longest streak of wins, by level and by whether the games are no-guess.
Streaks = Mapping[tuple[str, bool], int]


class Recount:
    """A player's totals, counted afresh from all their games while no lock is held."""

    def __init__(self, db: Database, player_id: str) -> None:
        self._player_id = player_id
        with db.read() as tx:
            self._before = totals.of_player(tx, player_id)
        self._counted = records.recount(db, player_id)

    def save(self, tx: Transaction, longest: Streaks | None) -> bool:
        """Store the new totals and return True, unless a game has started or ended since the count.

        The player must be locked. Each longest streak becomes the greatest of the stored one, the
        counted one and the one in `longest`. With None, the stored one is kept.
        """
        player_id = self._player_id
        stored = [totals.lock(tx, player_id, it.level, it.no_guess) for it in self._counted]
        if any(
            it not in (*self._before, Totals(player_id, it.level, it.no_guess)) for it in stored
        ):
            return False
        for old, new in zip(stored, self._counted, strict=True):
            best = old.best_streak
            if longest is not None:
                given = min(longest.get((new.level, new.no_guess), 0), new.won)
                best = max(best, new.best_streak, given)
            totals.save(tx, replace(new, best_streak=best))
        return True
