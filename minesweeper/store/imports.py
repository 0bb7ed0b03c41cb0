"""Finding a player's imported games, which are those with a fingerprint."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from minesweeper.store.tables import history

_IS_IMPORTED = history.c.fingerprint.is_not(None)


def count(tx: Connection, player_id: str) -> int:
    """Return how many imported games a player has."""
    query = select(func.count()).where(history.c.player_id == player_id, _IS_IMPORTED)
    return tx.execute(query).scalar_one()


def some_ids(tx: Connection, player_id: str, most: int) -> Sequence[str]:
    """Return the ids of up to `most` of a player's imported games."""
    query = select(history.c.game_id).where(history.c.player_id == player_id, _IS_IMPORTED)
    return tx.scalars(query.order_by(history.c.fingerprint).limit(most)).all()
