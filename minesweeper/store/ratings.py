"""Each change of each player's ratings.

Linking devices or restoring a file can give a player two series of changes for one subject. Their
rating is then the one that rests on more results.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, delete, insert, select, tuple_

from minesweeper.model.rating import SUBJECTS, Rating, RatingChange
from minesweeper.store.database.engines import dialect_insert
from minesweeper.store.tables import ratings

_KEY = ratings.c.subject, ratings.c.event
_NEWEST_FIRST = ratings.c.number.desc(), ratings.c.at.desc()


def current(tx: Connection, player_id: str, subject: str) -> Rating:
    """Return a player's rating, which is a new player's if they have no result yet."""
    found = latest(tx, player_id, subject, 1)
    return found[0].rating if found else Rating()


def latest(tx: Connection, player_id: str, subject: str, most: int) -> list[RatingChange]:
    """Return up to `most` changes of a player's rating, the newest first."""
    query = _of(player_id).filter_by(subject=subject).order_by(*_NEWEST_FIRST).limit(most)
    return [_change(row) for row in tx.execute(query)]


def find(tx: Connection, player_id: str, subject: str, event: str) -> RatingChange | None:
    """Return what a race or puzzle did to a player's rating, or None if it has not been rated."""
    row = tx.execute(_of(player_id).filter_by(subject=subject, event=event)).first()
    return _change(row) if row else None


def change(
    tx: Connection, player_id: str, subject: str, event: str, rating: Rating, at: int
) -> RatingChange:
    """Make `rating` a player's rating, unless this event has changed it before. Return the change.

    The caller locks the player before reading the rating that the new one is worked out from.
    """
    if known := find(tx, player_id, subject, event):
        return known
    before = latest(tx, player_id, subject, 1)
    number, old = (before[0].number, before[0].rating) if before else (0, Rating())
    made = RatingChange(subject, event, at, number + 1, rating, rating.points - old.points)
    tx.execute(insert(ratings).values(_values(player_id, made)))
    return made


def after(tx: Connection, player_id: str, key: tuple[str, str], most: int) -> list[RatingChange]:
    """Return up to `most` of a player's changes in order of subject and event, after `key`."""
    query = _of(player_id).where(tuple_(*_KEY) > key).order_by(*_KEY).limit(most)
    return [_change(row) for row in tx.execute(query)]


def merge(tx: Connection, player_id: str, changes: Sequence[RatingChange]) -> int:
    """Add changes from another device or a file, and return how many were stored.

    Of two for one event, the one with the higher number stays.
    """
    adding = dialect_insert(tx, ratings)
    statement = adding.on_conflict_do_update(
        index_elements=list(ratings.primary_key),
        set_={it.name: adding.excluded[it.name] for it in ratings.c if not it.primary_key},
        where=adding.excluded.number > ratings.c.number,
    ).returning(ratings.c.number)
    return sum(len(tx.execute(statement, _values(player_id, it)).all()) for it in changes)


def hand_some_over(tx: Connection, old_id: str, new_id: str, most: int) -> bool:
    """Move the newest `most` changes of each subject to another player. False if none was left."""
    moving = [it for subject in SUBJECTS for it in latest(tx, old_id, subject, most)]
    merge(tx, new_id, moving)
    chosen = tuple_(*_KEY).in_([it[:2] for it in moving])
    tx.execute(delete(ratings).filter_by(player_id=old_id).where(chosen))
    return bool(moving)


def _of(player_id: str) -> Select[Any]:
    return select(ratings).filter_by(player_id=player_id)


def _change(row: Row[Any]) -> RatingChange:
    rating = Rating(row.mean, row.deviation)
    return RatingChange(row.subject, row.event, row.at, row.number, rating, row.gain)


def _values(player_id: str, it: RatingChange) -> dict[str, Any]:
    return it.as_flat_dict() | {"player_id": player_id}
