"""Finding a player's imported games, which are those with a fingerprint."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, func, select

from minesweeper.store.prepared import Prepared
from minesweeper.store.tables import games, history

_OWN = history.c.player_id == bindparam("player"), history.c.fingerprint.is_not(None)
_FIND = Prepared(
    select(games.c.replay)
    .join_from(history, games)
    .where(*_OWN, history.c.fingerprint == bindparam("print"))
)


def replay_of(tx: Connection, player_id: str, fingerprint: int) -> str | None:
    found = _FIND.run(tx, {"player": player_id, "print": fingerprint})
    return found[0][0] if found else None


def count(tx: Connection, player_id: str) -> int:
    return tx.execute(select(func.count()).where(*_OWN), {"player": player_id}).scalar_one()


def some(tx: Connection, player_id: str, most: int) -> Sequence[str]:
    query = select(history.c.game_id).where(*_OWN).order_by(history.c.fingerprint).limit(most)
    return tx.scalars(query, {"player": player_id}).all()
