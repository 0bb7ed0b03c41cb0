"""The queries that only downloading and restoring a player's data need."""

import json
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, tuple_

from minesweeper.model.progress import Findings, Pace
from minesweeper.model.puzzle import Puzzle
from minesweeper.store.copies import ORIGINAL_ID
from minesweeper.store.database.engines import dialect_insert
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import games, history, players, puzzles, restored_days, seats

_OWN_SEATS = Prepared(
    select(seats.c.number).filter_by(game_id=bindparam("game"), player_id=bindparam("player"))
)


class Line(NamedTuple):
    """What a player's history knows of a game, beyond the game itself."""

    started_at: int
    game_id: str
    fingerprint: int | None
    findings: Findings | None
    pace: Pace | None


def lines_after(tx: Connection, player_id: str, after: Line | None, most: int) -> list[Line]:
    """Return up to `most` of a player's started games, oldest first, after the line `after`."""
    key = history.c.started_at, history.c.game_id
    query = select(
        *key, *history.c["fingerprint", "pace_rate", "pace_efficiency", *Findings._fields]
    )
    query = query.filter_by(player_id=player_id).order_by(*key).limit(most)
    if after:
        query = query.where(tuple_(*key) > after[:2])
    lines = []
    for at, game_id, fingerprint, rate, efficiency, graded, *found, times in tx.execute(query):
        findings = None if graded is None else Findings._make([graded, *found, json.loads(times)])
        pace = None if rate is None else Pace(rate, efficiency)
        lines.append(Line(at, game_id, fingerprint, findings, pace))
    return lines


def own_seats(tx: Connection, player_id: str, game_id: str) -> set[int]:
    """Return the numbers of a player's seats (places) at a game. Merging can give them several."""
    return {number for (number,) in _OWN_SEATS.run(tx, {"game": game_id, "player": player_id})}


def puzzles_after(
    tx: Connection, player_id: str, position: str, most: int | None
) -> list[tuple[Puzzle, str | None]]:
    """Return up to `most` of a player's puzzles, in order of position code, after `position`.

    Each comes with the id that its game had where it was played, or None if it has no game.
    """
    query = select(puzzles, ORIGINAL_ID).outerjoin_from(puzzles, games)
    query = query.where(puzzles.c.player_id == player_id, puzzles.c.position > position)
    rows = tx.execute(query.order_by(puzzles.c.position).limit(most))
    return [(Puzzle(*row[:-1]), row[-1]) for row in rows]


def chosen(tx: Connection, player_id: str) -> set[str]:
    """Return which of "settings", "options" and "nickname" the player has ever set."""
    query = select(*players.c["settings", "options", "nickname"]).filter_by(id=player_id)
    return {name for name, it in tx.execute(query).one()._asdict().items() if it is not None}


def days(tx: Connection, player_id: str) -> set[date]:
    """Return the days with a daily win that the player has restored from a data.zip."""
    return set(tx.scalars(select(restored_days.c.day).filter_by(player_id=player_id)))


def add_days(tx: Connection, player_id: str, won: Iterable[date]) -> None:
    """Store restored days with a daily win, skipping those that are already stored."""
    if rows := [{"player_id": player_id, "day": day} for day in won]:
        tx.execute(dialect_insert(tx, restored_days).on_conflict_do_nothing(), rows)
