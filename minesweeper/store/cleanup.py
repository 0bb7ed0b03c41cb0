"""Clearing what visitors leave behind without playing, and the games of bots."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, delete, exists, select

from minesweeper.store.tables import (
    game_states,
    games,
    lessons,
    members,
    players,
    puzzles,
    ratings,
    rushes,
    seats,
)


class Leftovers(NamedTuple):
    """The rows of a table that meet a condition, and may be deleted once they are old.

    Finding them can be slow, so that is kept apart from deleting, which needs a write lock.
    """

    table: Table
    condition: ColumnElement[bool]

    def find(self, tx: Connection, before: int, limit: int) -> Sequence[str]:
        """Return the ids of up to `limit` rows that meet `condition`, created before a time."""
        old = select(self.table.c.id).where(self.condition, self.table.c.created_at < before)
        return tx.scalars(old.limit(limit)).all()

    def clear(self, tx: Connection, ids: Sequence[str]) -> None:
        """Lock the rows with these ids, and delete those that still meet `condition`."""
        chosen = self.table.c.id.in_(ids)
        # Wait for anyone who is using a row right now, and then check the condition again.
        tx.execute(select(self.table.c.id).where(chosen).with_for_update()).all()
        tx.execute(delete(self.table).where(chosen, self.condition))


_merged = players.alias()
_BELONGINGS = seats, lessons, puzzles, rushes, ratings, members
_NO_EVENTS = exists().where(game_states.c.game_id == games.c.id, game_states.c.version == 0)
UNTOUCHED_BOARDS = Leftovers(games, and_(games.c.started_at.is_(None), _NO_EVENTS))
BOTS_GAMES = Leftovers(games, games.c.bot.is_not(None))
EMPTY_PLAYERS = Leftovers(
    players,
    and_(
        players.c.settings.is_(None),
        players.c.link.is_(None),
        players.c.merged_into.is_(None),
        *(~exists().where(it.c.player_id == players.c.id) for it in _BELONGINGS),
        ~exists().where(_merged.c.merged_into == players.c.id),
    ),
)
