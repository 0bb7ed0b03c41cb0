"""A challenge is the games that bear its token."""

from sqlalchemy import Connection, func, select, update

from minesweeper.model.challenge import Attempt
from minesweeper.store.players import NOBODY
from minesweeper.store.tables import games, players, seats

_OWNER = func.coalesce(players.c.merged_into, players.c.id)
_ATTEMPTS = (
    select(games.c.id, _OWNER, seats.c.nickname, *games.c[Attempt._fields[3:]])
    .select_from(games.join(players).join(seats, seats.c.game_id == games.c.id))
    .where(_OWNER != NOBODY)
    .order_by(games.c.created_at, games.c.id)
)


def attempts(tx: Connection, token: str) -> list[Attempt]:
    """The oldest first."""
    return [Attempt(*row) for row in tx.execute(_ATTEMPTS.where(games.c.challenge == token))]


def name(tx: Connection, game_id: str, token: str, nickname: str | None) -> None:
    tx.execute(update(games).filter_by(id=game_id).values(challenge=token))
    tx.execute(update(seats).filter_by(game_id=game_id).values(nickname=nickname))
