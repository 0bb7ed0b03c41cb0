"""Lists of a player's games. They are read through indexes, a page at a time."""

from typing import Any

from sqlalchemy import Connection, Select, select, tuple_

from minesweeper.model.history import Bookmark, Filter, PastGame
from minesweeper.store.tables import games


def newest(
    tx: Connection, player_id: str, wanted: Filter, before: Bookmark | None, limit: int | None
) -> list[PastGame]:
    query = _games_of(player_id, wanted).where(games.c.started_at.is_not(None))
    if before:
        query = query.where(tuple_(games.c.started_at, games.c.id) < tuple(before))
    return _run(tx, query.order_by(games.c.started_at.desc(), games.c.id.desc()).limit(limit))


def fastest(
    tx: Connection, player_id: str, level: str, no_guess: bool, limit: int
) -> list[PastGame]:
    query = _games_of(player_id, Filter(level, None, no_guess))
    query = query.where(games.c.record_time.is_not(None))
    return _run(tx, query.order_by(games.c.record_time, games.c.started_at).limit(limit))


def _games_of(player_id: str, wanted: Filter) -> Select[Any]:
    equal = [games.c[name] == value for name, value in vars(wanted).items() if value is not None]
    columns = [games.c[name] for name in PastGame._fields]
    return select(*columns).where(games.c.player_id == player_id, *equal)


def _run(tx: Connection, query: Select[Any]) -> list[PastGame]:
    return [PastGame._make(row) for row in tx.execute(query)]
