"""Counting what a database holds. It reads only columns that every schema has had."""

from typing import NamedTuple

from sqlalchemy import Connection, case, func, inspect, select

from minesweeper.store.players import A_ROOM, NOBODY
from minesweeper.store.tables import games, players


class Census(NamedTuple):
    players: int = 0
    active_players: int = 0  # Those who have started a game since the time given.
    games: int = 0  # Boards with no reveal are left out.
    won: int = 0
    lost: int = 0
    recent_games: int = 0


def take(tx: Connection, since: int) -> Census:
    if not inspect(tx).has_table(games.name):
        return Census()
    uncounted = select(players.c.id).where(players.c.merged_into.in_([NOBODY, A_ROOM]))
    recent = games.c.started_at >= since
    counts = select(
        select(func.count()).where(players.c.merged_into.is_(None)).scalar_subquery(),
        func.count(case((recent, games.c.player_id)).distinct()),
        func.count(),
        *(func.count().filter(it) for it in (games.c.status == "won", games.c.status == "lost")),
        func.count().filter(recent),
    ).where(games.c.started_at.is_not(None), games.c.player_id.not_in(uncounted))
    return Census._make(tx.execute(counts).one())
