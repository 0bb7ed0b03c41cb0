"""A challenge is the games that bear its token."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from minesweeper.store.database.engines import lock_name
from minesweeper.store.players import NOBODY
from minesweeper.store.tables import columns, games, players, seats, whole_games


class Attempt(NamedTuple):
    """One player's first game on a challenge's board."""

    game_id: str
    player_id: str
    nickname: str | None
    mode: str
    status: str
    clock: int
    assisted: bool
    was_paused: bool | None
    finished_at: int | None
    solved: int | None
    replay: str | None


_OWNER = func.coalesce(players.c.merged_into, players.c.id)
_ATTEMPTS = (
    select(games.c.id, _OWNER, seats.c.nickname, *columns(Attempt._fields[3:]))
    .select_from(whole_games.join(seats, seats.c.game_id == games.c.id).join(players))
    .where(_OWNER != NOBODY)
    .order_by(games.c.created_at, games.c.id)
)


def attempts(tx: Connection, token: str) -> list[Attempt]:
    """Return the games entered in the challenge `token`, oldest first, except deleted players'."""
    return [Attempt(*row) for row in tx.execute(_ATTEMPTS.where(games.c.challenge == token))]


def tokens_of(tx: Connection, player_id: str, limit: int) -> list[str]:
    """Return the tokens of up to `limit` challenges that a player set or took up, latest first."""
    query = (
        select(games.c.challenge)
        .join_from(games, seats, seats.c.game_id == games.c.id)
        .where(seats.c.player_id == player_id, games.c.challenge.is_not(None))
        .group_by(games.c.challenge)
        .order_by(func.max(games.c.created_at).desc())
    )
    return list(tx.scalars(query.limit(limit)))


def lock(tx: Connection, token: str) -> None:
    """Hold off others who are taking up the challenge, until the transaction ends."""
    lock_name(tx, token)


def name(tx: Connection, game_id: str, token: str, nickname: str | None) -> None:
    """Enter a game in a challenge under a nickname, or change the nickname that it has there."""
    tx.execute(update(games).filter_by(id=game_id).values(challenge=token))
    tx.execute(update(seats).filter_by(game_id=game_id).values(nickname=nickname))
