"""Counting what a database holds. It reads any schema, and migrates none."""

from typing import NamedTuple

from sqlalchemy import Connection, Text, column, func, inspect, select

from minesweeper.store.tables import games, history, players


class Census(NamedTuple):
    players: int = 0
    active_players: int = 0  # Those who have started a game since the time given.
    games: int = 0  # Boards with no reveal are left out.
    won: int = 0
    lost: int = 0
    recent_games: int = 0


def take(tx: Connection, since: int) -> Census:
    schema = inspect(tx)
    if not schema.has_table(games.name):
        return Census()
    if schema.has_table(history.name):
        lines = select(history.c.game_id, history.c.player_id, *history.c["status", "started_at"])
    else:
        # Before schema 0008 a game's own row named its player.
        owned = games.c.id.label("game_id"), column("player_id", Text)
        lines = select(*owned, *games.c["status", "started_at"])
    it = lines.subquery().c
    kept = players.alias()
    heirs = select(kept.c.id).where(kept.c.merged_into.is_(None))
    owners = select(players.c.id).where(
        func.coalesce(players.c.merged_into, players.c.id).in_(heirs)
    )
    recent, count = it.started_at >= since, func.count(it.game_id.distinct())
    counts = select(
        select(func.count()).where(players.c.merged_into.is_(None)).scalar_subquery(),
        func.count(it.player_id.distinct()).filter(recent),
        count,
        *(count.filter(which) for which in (it.status == "won", it.status == "lost", recent)),
    ).where(it.started_at.is_not(None), it.player_id.in_(owners))
    return Census._make(tx.execute(counts).one())
