"""Counting what a database holds."""

from typing import NamedTuple

from sqlalchemy import Connection, Text, column, exists, func, inspect, or_, select

from minesweeper.errors import StoreError
from minesweeper.store import migrations
from minesweeper.store.tables import (
    games,
    history,
    lessons,
    logins,
    members,
    players,
    puzzles,
    rushes,
)


class Census(NamedTuple):
    """Counts of a database's players and games."""

    players: int = 0
    active_players: int = 0  # Those who have started a game since the time given.
    games: int = 0  # Boards with no reveal are left out.
    won: int = 0
    lost: int = 0
    recent_games: int = 0


def take(tx: Connection, since: int) -> Census:
    """Count the players and started games, in all and from the time `since`, in any schema.

    Merged and deleted players, and games that only deleted ones had, are left out.
    """
    schema = inspect(tx)
    if not schema.has_table(games.name):
        return Census()
    if schema.has_table(history.name):
        lines = select(history.c.game_id, history.c.player_id, *history.c["status", "started_at"])
    else:
        # Before schema 0008 a game's own row had its player and its status.
        gone = (column(name, Text) for name in ("player_id", "status"))
        lines = select(games.c.id.label("game_id"), *gone, games.c.started_at)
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


class ListedPlayer(NamedTuple):
    """A player as the host's list of players shows them."""

    id: str
    nickname: str | None
    games: int
    last_visit: int


def list_players(tx: Connection) -> list[ListedPlayer]:
    """Return every player who is not merged or deleted, the latest visitor first.

    Raises `StoreError` unless the database has the newest schema.
    """
    if migrations.version_of(tx) != migrations.versions()[-1]:
        raise StoreError("This database is not upgraded yet. Start the server on it once.")
    count = select(func.count()).where(history.c.player_id == players.c.id).scalar_subquery()
    seen = select(func.max(logins.c.seen_at)).where(logins.c.player_id == players.c.id)
    visit = func.coalesce(seen.scalar_subquery(), players.c.created_at).label("visit")
    query = select(players.c.id, players.c.nickname, count, visit).filter_by(merged_into=None)
    return [ListedPlayer(*row) for row in tx.execute(query.order_by(visit.desc(), players.c.id))]


def has_played(tx: Connection, player_id: str) -> bool:
    """Return whether the player has a started game, lesson, puzzle, rush or place in a room."""
    found = (
        exists().where(it.c.player_id == player_id)
        for it in (history, lessons, puzzles, rushes, members)
    )
    return bool(tx.scalar(select(or_(*found))))
