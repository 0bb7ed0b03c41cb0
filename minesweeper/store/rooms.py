"""Rooms and their members."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, literal_column, select, update

from minesweeper.model.room import Ending, Member, Role, Room, RoomOptions, Round, Standing
from minesweeper.rules.size import Size
from minesweeper.store import game_rows
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import game_states, games, members, rooms, seats

_BY_CODE = select(rooms).where(rooms.c.code == bindparam("code"))
_FIND = {False: Prepared(_BY_CODE), True: Prepared(_BY_CODE.with_for_update())}
_MEMBERS = Prepared(
    select(*(members.c[it.name] for it in fields(Member)), seats.c.pages)
    .outerjoin(seats, (seats.c.game_id == members.c.game_id) & (seats.c.number == members.c.seat))
    .where(members.c.room_id == bindparam("room"))
    .order_by(members.c.number)
)
_MEMBER = update(members).where(
    members.c.room_id == bindparam("room"), members.c.number == bindparam("member")
)
_SAVE_MEMBER = Prepared(_MEMBER)
_CHANGING = (
    "player_id",
    "nickname",
    "seen_at",
    "points",
    "game_id",
    "seat",
    "rating",
    "is_provisional",
)
_PLAYING = Prepared(select(rooms.c.code).where(rooms.c.open_round == bindparam("round")))
_ROUND = Prepared(select(rooms.c.round).where(rooms.c.open_round == bindparam("round")))
_RACERS = Prepared(
    select(*game_states.c["game_id", "status", "clock", "cells"])
    .join(games)
    .where(games.c.round_id == bindparam("round"))
)
_EVENTS = (
    select(func.coalesce(func.sum(game_states.c.version), 0))
    .join_from(game_states, games)
    .where(games.c.round_id == rooms.c.open_round)
)
_VERSIONS = select(rooms.c.id, rooms.c.version, _EVENTS.scalar_subquery()).where(
    rooms.c.id.in_(bindparam("ids", expanding=True))
)
_LAYOUT = Prepared(
    select(games.c.layout, games.c.start)
    .where(games.c.round_id == bindparam("round"))
    .limit(literal_column("1"))
    .offset(literal_column("0"))
)


def add(tx: Connection, room: Room) -> None:
    """Store a new room, without its members."""
    tx.execute(insert(rooms).values(id=room.id, code=room.code, **_values(room)))


def find(tx: Connection, code: str, *, lock: bool = False) -> Room | None:
    """Return the room with this code and its members, or None. With `lock`, also lock it."""
    for row in _FIND[lock].run(tx, {"code": code}):
        room_id, _, options, host, locked, version, active_at, round_, _ = row
        found = [_member(*it) for it in _MEMBERS.run(tx, {"room": room_id})]
        state = host, bool(locked), version, active_at, _round(round_) if round_ else None
        return Room(room_id, code, _options(json.loads(options)), *state, found)
    return None


def playing(tx: Connection, round_id: str) -> str | None:
    """Return the code of the room in which this round is still under way, or None."""
    return next((code for (code,) in _PLAYING.run(tx, {"round": round_id})), None)


def closing_time(tx: Connection, round_id: str) -> int | None:
    """Return when a round that is under way closes, or None if that is not set or it is over."""
    found = _ROUND.run(tx, {"round": round_id})
    return next((json.loads(text)["closes_at"] for (text,) in found), None)


def idle_codes(tx: Connection, before: int, limit: int) -> Sequence[str]:
    """Return the codes of up to `limit` rooms that were last active before a time."""
    return tx.scalars(select(rooms.c.code).where(rooms.c.active_at < before).limit(limit)).all()


def codes_of(tx: Connection, player_id: str) -> Sequence[str]:
    """Return the codes of up to five rooms that a player is in, the latest visited first.

    A match is listed only while its round is under way.
    """
    theirs = members.c.player_id == player_id, members.c.role.in_([Role.PLAYER, Role.WATCHER])
    goes_on = members.c.rating.is_(None) | rooms.c.open_round.is_not(None)
    query = select(rooms.c.code).join_from(members, rooms).where(*theirs, goes_on)
    return tx.scalars(query.order_by(members.c.seen_at.desc()).limit(5)).all()


def save(tx: Connection, room: Room) -> None:
    """Store the changes to a room and its round, but not to its members."""
    tx.execute(update(rooms).filter_by(id=room.id).values(_values(room)))


def note_visit(tx: Connection, room: Room, member: Member, *, new_version: bool) -> None:
    """Store a member's `seen_at`, which also becomes the time when the room was last active."""
    changes = {"active_at": member.seen_at, "version": rooms.c.version + int(new_version)}
    tx.execute(update(rooms).filter_by(id=room.id).values(changes))
    tx.execute(_MEMBER, {"room": room.id, "member": member.number, "seen_at": member.seen_at})


def add_member(tx: Connection, room: Room, member: Member) -> None:
    """Store a new member of a room."""
    tx.execute(insert(members).values(room_id=room.id, **asdict(member)))


def save_members(tx: Connection, room: Room, changed: Sequence[Member]) -> None:
    """Store these members' role, player, nickname, last visit, points, game, seat and rating."""
    rows = [
        {"room": room.id, "member": it.number, "role": it.role.value}
        | {name: getattr(it, name) for name in _CHANGING}
        for it in changed
    ]
    if rows:
        _SAVE_MEMBER.run(tx, *rows)


def remove(tx: Connection, room: Room) -> None:
    """Delete a room and its members. Its games stay."""
    tx.execute(delete(rooms).filter_by(id=room.id))


def lock_all_of(tx: Connection, player_id: str) -> list[Room]:
    """Lock and return every room that a player is or was in."""
    query = select(rooms.c.code).join_from(members, rooms).where(members.c.player_id == player_id)
    codes = sorted(set(tx.scalars(query)))
    return [room for code in codes if (room := find(tx, code, lock=True))]


def versions(tx: Connection, room_ids: list[str]) -> dict[str, tuple[int, int]]:
    """Return each room's version, and the number of events in the games of its round under way.

    One of the two changes with every change to the room, and with every move in it.
    """
    found = tx.execute(_VERSIONS, {"ids": room_ids})
    return {room_id: (version, events) for room_id, version, events in found}


def racers(tx: Connection, round_id: str) -> Sequence[Sequence[Any]]:
    """Return the id, status, clock and cells of each game in a round."""
    return _RACERS.run(tx, {"round": round_id})


def board_of(tx: Connection, round_id: str) -> Sequence[Any] | None:
    """Return the stored layout bytes and start cell of a round's games, or None if it has none."""
    return next(iter(_LAYOUT.run(tx, {"round": round_id})), None)


def _member(number: int, player_id: str | None, nickname: str, role: str, *rest: Any) -> Member:
    seen_at, points, game_id, seat, bot, rating, is_provisional, pages = rest
    # A move shows that its player is here, so a page that is in play need not write to say so.
    if pages:
        seen_at = max(seen_at, game_rows.last_heard_at(pages))
    state = seen_at, points, game_id, seat, bot, rating, bool(is_provisional)
    return Member(number, player_id, nickname, Role(role), *state)


def _values(room: Room) -> dict[str, object]:
    return {
        "options": json.dumps(asdict(room.options)),
        "host": room.host,
        "locked": room.locked,
        "version": room.version,
        "active_at": room.active_at,
        "round": json.dumps(asdict(room.round)) if room.round else None,
        "open_round": room.open_round.id if room.open_round else None,
    }


def _options(stored: dict[str, Any]) -> RoomOptions:
    stored["size"] = Size(**stored["size"])
    if "ending" in stored:
        stored["ending"] = Ending(stored["ending"])
    return RoomOptions(**stored)


def _round(text: str) -> Round:
    stored = json.loads(text)
    results = [Standing(*it) for it in stored["results"]]
    return Round(**stored | {"options": _options(stored["options"]), "results": results})
