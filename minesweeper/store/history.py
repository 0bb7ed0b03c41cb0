"""Lists of a player's games. They are read through indexes, a page at a time."""

from typing import Any

from sqlalchemy import Connection, Select, select, tuple_

from minesweeper.model.game import Game, Result
from minesweeper.model.history import Bookmark, Filter, PastGame
from minesweeper.rules.layout import Layout
from minesweeper.rules.modes import MODES
from minesweeper.store.tables import games

_PAST = select(*games.c[PastGame._fields])


def newest(
    tx: Connection, player_id: str, wanted: Filter, before: Bookmark | None, limit: int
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


def best_before(tx: Connection, game: Game, result: Result) -> int | None:
    query = _games_of(game.player_id, Filter(game.size.level, None, game.no_guess)).where(
        games.c.record_time > result.record_time, games.c.finished_at <= result.finished_at
    )
    found = _run(tx, query.order_by(games.c.record_time).limit(1))
    return found[0].record_time if found else None


def on_layout(tx: Connection, player_id: str, layout: Layout, since: int) -> list[PastGame]:
    query = _games_of(player_id, Filter(layout.size.level))
    return _run(tx, query.where(games.c.started_at >= since, games.c.layout == layout.counts))


def _games_of(player_id: str, wanted: Filter) -> Select[Any]:
    equal = [games.c[name] == value for name, value in vars(wanted).items() if value is not None]
    return _PAST.where(games.c.player_id == player_id, *equal)


def _run(tx: Connection, query: Select[Any]) -> list[PastGame]:
    return [PastGame._make((MODES[row.mode], *row[1:])) for row in tx.execute(query)]
