"""Games: their options, layout and snapshot."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update

from minesweeper.model.player import Player
from minesweeper.rules.attempt import Attempt, Control
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.size import Cell, Size
from minesweeper.store.players import from_row
from minesweeper.store.prepared import Prepared
from minesweeper.store.tables import games, players


class Origin(StrEnum):
    """Where a game's layout came from."""

    DEALT = "dealt"
    GIVEN = "given"  # Pasted or uploaded.
    REPEAT = "repeat"  # "Play this board", or a past daily.
    TAKE_BACK = "take-back"
    DAILY = "daily"


@dataclass(frozen=True, slots=True)
class Result:
    finished_at: int
    replay: str  # The token of its public link.
    three_bv: int
    solved: int
    record_time: int | None  # Set only if the game may count as a best time.
    personal_best: bool


@dataclass(slots=True)
class SavedGame:
    id: str
    player_id: str
    created_at: int
    origin: Origin
    attempt: Attempt
    no_guess: bool = False
    start: Cell | None = None  # The cell that was promised to be safe.
    day: date | None = None
    time_to_beat: int | None = None
    started_at: int | None = None
    result: Result | None = None
    # For each recent page load, the sequence number of the last thing it sent.
    pages: dict[str, int] = field(default_factory=dict)
    active_page: str | None = None

    @property
    def game(self) -> Minefield:
        return self.attempt.game

    @property
    def size(self) -> Size:
        return self.attempt.game.size


# Built once: making a statement costs more than running it.
_COOKIE = players.alias()
_OWNED = select(games).where(games.c.id == bindparam("id"), games.c.player_id == bindparam("owner"))
_LOCKED = _OWNED.with_for_update()
_PLAYER_ID = select(func.coalesce(_COOKIE.c.merged_into, _COOKIE.c.id)).where(
    _COOKIE.c.id == bindparam("owner")
)
_WITH_PLAYER = Prepared(
    select(games, players)
    .join_from(games, players)
    .where(games.c.id == bindparam("id"), games.c.player_id == _PLAYER_ID.scalar_subquery())
    .with_for_update(of=games)
)
_UPDATE = update(games).where(games.c.id == bindparam("game_id"))
_SAVE_SNAPSHOT = Prepared(_UPDATE)
_INSERT = insert(games)
_COLUMNS = games.columns.keys()


def add(tx: Connection, saved: SavedGame) -> None:
    size = saved.size
    fixed = {
        "id": saved.id,
        "player_id": saved.player_id,
        "created_at": saved.created_at,
        "origin": saved.origin.value,
        "level": size.level,
        "width": size.width,
        "height": size.height,
        "mines": size.mines,
        "flag_win": saved.game.flag_win,
        "no_guess": saved.no_guess,
        "day": saved.day,
        "time_to_beat": saved.time_to_beat,
    }
    tx.execute(_INSERT, fixed | _milestones(saved) | _snapshot(saved))


def find(tx: Connection, player_id: str, game_id: str, *, lock: bool = False) -> SavedGame | None:
    row = tx.execute(_LOCKED if lock else _OWNED, {"id": game_id, "owner": player_id}).first()
    return _saved(row) if row else None


def lock_with_player(
    tx: Connection, player_id: str, game_id: str
) -> tuple[SavedGame, Player] | None:
    """All that a move needs, in one query. The id may be of a player since merged into another."""
    for row in _WITH_PLAYER.run(tx, {"id": game_id, "owner": player_id}):
        return _saved(row[: len(_COLUMNS)]), from_row(row[len(_COLUMNS) :])
    return None


def find_by_replay(tx: Connection, token: str) -> SavedGame | None:
    row = tx.execute(select(games).where(games.c.replay == token)).first()
    return _saved(row) if row else None


def save(tx: Connection, saved: SavedGame, *, status_changed: bool) -> None:
    """Write the snapshot. Indexed columns are left alone unless the game started or ended."""
    values = _snapshot(saved) | {"game_id": saved.id}
    if status_changed:
        tx.execute(_UPDATE, values | _milestones(saved))
    else:
        _SAVE_SNAPSHOT.run(tx, values)


def hand_over(tx: Connection, old_player_id: str, new_player_id: str) -> None:
    theirs = games.c.player_id == old_player_id
    tx.execute(update(games).where(theirs).values(player_id=new_player_id))


def _milestones(saved: SavedGame) -> dict[str, object]:
    layout = saved.game.layout
    return {
        "status": saved.game.status.value,
        "started_at": saved.started_at,
        "start": saved.start,
        "layout": layout.counts if layout else None,
    } | {name: getattr(saved.result, name, None) for name in Result.__slots__}


def _snapshot(saved: SavedGame) -> dict[str, object]:
    attempt = saved.attempt
    return {
        "version": attempt.version,
        "clicks": attempt.clicks,
        "clock": attempt.clock,
        "clock_at": attempt.clock_at,
        "pause": attempt.pause.value if attempt.pause else None,
        "hint_step": attempt.hint_step,
        "odds": attempt.odds,
        "assisted": attempt.assisted,
        "tested_flags": attempt.game.tested_flags,
        "pages": json.dumps(saved.pages),
        "active_page": saved.active_page,
        "cells": bytes(attempt.game.cells),
    }


def _saved(found: Sequence[Any]) -> SavedGame:
    # A dict, because reading a row by name is several times slower.
    row = dict(zip(_COLUMNS, found, strict=True))
    size = Size(row["width"], row["height"], row["mines"])
    game = Minefield(
        size,
        Layout(size, row["layout"]) if row["layout"] else None,
        bool(row["flag_win"]),
        bytearray(row["cells"]),
        Status(row["status"]),
        bool(row["tested_flags"]),
    )
    attempt = Attempt(
        game,
        version=row["version"],
        clicks=row["clicks"],
        clock=row["clock"],
        clock_at=row["clock_at"],
        pause=Control(row["pause"]) if row["pause"] else None,
        hint_step=row["hint_step"],
        odds=bool(row["odds"]),
        assisted=bool(row["assisted"]),
    )
    return SavedGame(
        row["id"],
        row["player_id"],
        row["created_at"],
        Origin(row["origin"]),
        attempt,
        no_guess=bool(row["no_guess"]),
        start=row["start"],
        day=date.fromisoformat(str(row["day"])) if row["day"] else None,
        time_to_beat=row["time_to_beat"],
        started_at=row["started_at"],
        result=_result(row) if row["replay"] else None,
        pages=json.loads(row["pages"]),
        active_page=row["active_page"],
    )


def _result(row: dict[str, Any]) -> Result:
    measures = row["three_bv"], row["solved"], row["record_time"]
    return Result(row["finished_at"], row["replay"], *measures, bool(row["personal_best"]))
