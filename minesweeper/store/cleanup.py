"""Clearing what visitors leave behind without playing."""

from sqlalchemy import Connection, delete, exists, select

from minesweeper.store.tables import games, players


def clear_untouched_games(tx: Connection, before: int, limit: int) -> int:
    untouched = games.c.started_at.is_(None), games.c.created_at < before, games.c.version == 0
    batch = select(games.c.id).where(*untouched).limit(limit)
    # Asked twice, since a first move may commit between the choice and the delete.
    return tx.execute(delete(games).where(games.c.id.in_(batch), games.c.version == 0)).rowcount


def clear_empty_players(tx: Connection, before: int, limit: int) -> int:
    pointers = players.alias()
    batch = select(players.c.id).where(
        players.c.created_at < before,
        players.c.settings.is_(None),
        players.c.link.is_(None),
        players.c.merged_into.is_(None),
        ~exists().where(games.c.player_id == players.c.id),
        ~exists().where(pointers.c.merged_into == players.c.id),
    )
    # A player who is starting a game right now holds their row, and is passed over.
    batch = batch.limit(limit).with_for_update(skip_locked=True).correlate(None)
    return tx.execute(delete(players).where(players.c.id.in_(batch))).rowcount
