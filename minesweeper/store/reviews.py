"""Stored reviews, and what they found. Any of them can be made again from its game's log."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, select, text, update

from minesweeper.model.progress import Findings, Track
from minesweeper.store import tallies
from minesweeper.store.database.engines import dialect_insert
from minesweeper.store.tables import UNREVIEWED, history, reviews


def find(tx: Connection, game_id: str, format_: int) -> bytes | None:
    """Return a game's packed review, or None unless one is stored in this format."""
    return tx.scalars(select(reviews.c.data).filter_by(game_id=game_id, format=format_)).first()


def keep(tx: Connection, game_id: str, format_: int, data: bytes) -> None:
    """Store a game's packed review, unless it already has one in this format."""
    values = {"format": format_, "data": data}
    upsert = dialect_insert(tx, reviews).on_conflict_do_update(
        index_elements=[reviews.c.game_id], set_=values, where=reviews.c.format != format_
    )
    tx.execute(upsert.values(game_id=game_id, **values))


def note_findings(tx: Connection, game_id: str, player_id: str, findings: Findings) -> None:
    """Store a review's findings in one player's history of a locked game, and update Progress."""
    values = findings._asdict() | {"pattern_time": json.dumps(findings.pattern_time)}
    with tallies.changing(tx, [game_id]):
        tx.execute(update(history).filter_by(game_id=game_id, player_id=player_id).values(values))


def awaited_by(tx: Connection, game_id: str) -> Sequence[str]:
    """Return the ids of a finished game's players whose histories lack its review's findings."""
    query = select(history.c.player_id).filter_by(game_id=game_id).where(text(UNREVIEWED))
    return tx.scalars(query).all()


def unreviewed(tx: Connection, player_id: str, most: int, track: Track | None = None) -> list[str]:
    """Return up to `most` ids of a player's unreviewed games, newest first, on `track` if given."""
    query = select(history.c.game_id).filter_by(player_id=player_id).where(text(UNREVIEWED))
    if track:
        query = query.filter_by(track=str(track))
    return list(tx.scalars(query.order_by(history.c.started_at.desc()).limit(most)))
