"""The matches that have not been rated yet. Everything else about a match is in its room."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from minesweeper.store.database.engines import lock_name
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import matches, members, rooms


class OpenMatch(NamedTuple):
    """A match that a player may still join."""

    code: str
    starts_at: int
    rating: float  # The mean of its people's.


_WITH_MEMBERS = matches.join(rooms).join(members)
_THEIRS = select(members.c.room_id).where(members.c.player_id == bindparam("player"))
_OPEN = Prepared(
    select(rooms.c.code, matches.c.starts_at, func.avg(members.c.rating))
    .select_from(_WITH_MEMBERS)
    .where(matches.c.level == bindparam("level"), matches.c.starts_at > bindparam("after"))
    .where(matches.c.room_id.not_in(_THEIRS))
    .group_by(rooms.c.code, matches.c.starts_at)
    .having(func.count(members.c.rating) < bindparam("places"))
)
_OF_PLAYER = Prepared(
    select(rooms.c.code).select_from(_WITH_MEMBERS).where(members.c.player_id == bindparam("id"))
)
_START = Prepared(select(matches.c.starts_at).where(matches.c.room_id == bindparam("room")))


def add(tx: Connection, room_id: str, level: str, starts_at: int) -> None:
    """Store that a new room is a match, which is to start at this time."""
    tx.execute(insert(matches), {"room_id": room_id, "level": level, "starts_at": starts_at})


def lock_level(tx: Connection, level: str) -> None:
    """Hold off others who are being paired at this level, until the transaction ends."""
    lock_name(tx, f"matches {level}")


def open_to(tx: Connection, player_id: str, level: str, after: int, places: int) -> list[OpenMatch]:
    """Return the matches that start after a time, with under `places` people and not this one."""
    found = _OPEN.run(tx, {"player": player_id, "level": level, "after": after, "places": places})
    return [OpenMatch(code, starts_at, float(rating)) for code, starts_at, rating in found]


def codes_of(tx: Connection, player_id: str) -> list[str]:
    """Return the codes of the unrated matches that a player is or was in."""
    return [code for (code,) in _OF_PLAYER.run(tx, {"id": player_id})]


def codes(tx: Connection) -> Sequence[str]:
    """Return the codes of all the unrated matches."""
    return tx.scalars(select(rooms.c.code).join_from(matches, rooms)).all()


def start_of(tx: Connection, room_id: str) -> int | None:
    """Return when a match starts or started, or None once it has been removed."""
    return next((at for (at,) in _START.run(tx, {"room": room_id})), None)


def postpone(tx: Connection, room_id: str, starts_at: int) -> None:
    """Store a later start for a match."""
    tx.execute(update(matches).filter_by(room_id=room_id).values(starts_at=starts_at))


def remove(tx: Connection, room_id: str) -> None:
    """Forget a match that has been rated, or that will not be. Its room stays."""
    tx.execute(delete(matches).filter_by(room_id=room_id))
