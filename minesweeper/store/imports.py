"""Finding a player's imported games, which are those with a fingerprint."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, func, select

from minesweeper.store.tables import history

_OWN = history.c.player_id == bindparam("player"), history.c.fingerprint.is_not(None)


def count(tx: Connection, player_id: str) -> int:
    return tx.execute(select(func.count()).where(*_OWN), {"player": player_id}).scalar_one()


def some(tx: Connection, player_id: str, most: int) -> Sequence[str]:
    query = select(history.c.game_id).where(*_OWN).order_by(history.c.fingerprint).limit(most)
    return tx.scalars(query, {"player": player_id}).all()
