"""Each game's log of events, and its cursor's path.

A game that is played here gains a row for each event. One from a file, or a bot's, has them
all packed in one.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from minesweeper.model import packing
from minesweeper.rules.events import Control, Event, LoggedMove
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.store.database.engines import insert_if_new
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import events, recordings

KINDS: dict[str, Move | Control] = {kind.value: kind for kind in (*Move, *Control)}

# In a packed log, a kind is stored as its index in this tuple, so add new ones at the end.
_PACKED_KINDS: tuple[Move | Control, ...] = (
    *(Move.REVEAL, Move.FLAG, Move.CHORD, Move.MARK),
    *(Control.PAUSE, Control.RESUME, Control.HINT, Control.STEP_BACK, Control.ANSWER),
    *(Control.SHOW_ODDS, Control.HIDE_ODDS, Control.TAKE_BACK, Control.TIME_UP, Control.AGREE),
    *(Control.AWAY, Move.AUTO_FLAG),
)
# An event's seat and kind are stored as one number.
_PER_SEAT = 64

_ADD_RECORDING = Prepared(insert(recordings))
_PACKED_LOG = Prepared(select(recordings.c.log).where(recordings.c.game_id == bindparam("game_id")))


class Row(NamedTuple):
    """An event as the log stores it, with its version and the cells to redraw."""

    version: int  # The game's version after the event.
    event: Event
    # The cells that a page must redraw for it, or None for all of them.
    redrawn: Sequence[Cell] | None


_INSERT = Prepared(insert(events))
_AFTER = events.c.game_id == bindparam("game_id"), events.c.version > bindparam("after")
_READ = Prepared(select(*events.c[Event._fields]).where(*_AFTER).order_by(events.c.version))
_REVEALS = Prepared(
    select(events.c.cell)
    .where(events.c.game_id == bindparam("game_id"), events.c.kind == bindparam("kind"))
    .order_by(events.c.version)
)
_ROWS = Prepared(
    select(*events.c["version", "redrawn", *Event._fields])
    .where(*_AFTER)
    .order_by(events.c.version)
)


def append(tx: Connection, game_id: str, rows: Sequence[Row]) -> None:
    """Add rows to the end of a game's log."""
    values = [
        {
            **event._asdict(),
            "game_id": game_id,
            "version": version,
            "kind": event.kind.value,
            "redrawn": None if redrawn is None else struct.pack(f"<{len(redrawn)}H", *redrawn),
        }
        for version, event, redrawn in rows
    ]
    if values:
        _INSERT.run(tx, *values)


def read(tx: Connection, game_id: str, after: int = 0) -> list[Event]:
    """Return a game's events after the version `after`, also for an imported or restored game."""
    rows = _READ.run(tx, {"game_id": game_id, "after": after})
    if not rows:
        return _packed_log(tx, game_id)[after:]
    return [Event(at, clock, seat, KINDS[kind], cell) for at, clock, seat, kind, cell in rows]


def moves(tx: Connection, game_id: str) -> list[LoggedMove]:
    """Return a game's moves in order, without its other events."""
    return [
        LoggedMove(it.kind, it.cell, it.seat, it.clock)
        for it in read(tx, game_id)
        if isinstance(it.kind, Move)
    ]


def reveals(tx: Connection, game_id: str) -> Sequence[Cell]:
    """Return the cell of each of a game's reveals, in order, with far less work than `read`."""
    cells = [cell for (cell,) in _REVEALS.run(tx, {"game_id": game_id, "kind": Move.REVEAL.value})]
    return cells or [it.cell for it in _packed_log(tx, game_id) if it.kind is Move.REVEAL]


def rows_after(tx: Connection, game_id: str, after: int) -> list[Row]:
    """Return a game's log rows after the version `after`, in order. A game from a file has none."""
    return [
        Row(version, Event(at, clock, seat, KINDS[kind], cell), _unpack(redrawn))
        for version, redrawn, at, clock, seat, kind, cell in _ROWS.run(
            tx, {"game_id": game_id, "after": after}
        )
    ]


def add_recording(
    tx: Connection, game_id: str, played: Sequence[Event], path: bytes | None
) -> None:
    """Store a finished game's whole log, compressed into one row, with its packed cursor path."""
    log = packing.pack(
        [it.at - it.clock for it in played],
        [it.clock for it in played],
        [it.seat * _PER_SEAT + _PACKED_KINDS.index(it.kind) for it in played],
        [it.cell for it in played],
    )
    _ADD_RECORDING.run(tx, {"game_id": game_id, "log": log, "path": path})


def replace_recording(tx: Connection, game_id: str, played: Sequence[Event]) -> None:
    """Store another log in place of the one that `add_recording` stored, with no cursor path."""
    tx.execute(delete(recordings).filter_by(game_id=game_id))
    add_recording(tx, game_id, played, None)


def keep_path(tx: Connection, game_id: str, path: bytes) -> None:
    """Store a game's packed cursor path, unless the game already has a recording."""
    insert_if_new(tx, recordings, game_id=game_id, path=path)


def path_of(tx: Connection, game_id: str) -> bytes | None:
    """Return a game's packed cursor path, or None if it has none."""
    path: bytes | None = tx.scalar(select(recordings.c.path).filter_by(game_id=game_id))
    return path


def _packed_log(tx: Connection, game_id: str) -> list[Event]:
    """Return the events that `add_recording` stored. A game played by a person here has none."""
    found = _PACKED_LOG.run(tx, {"game_id": game_id})
    if not (found and found[0][0]):
        return []
    return [
        Event(began + clock, clock, kind // _PER_SEAT, _PACKED_KINDS[kind % _PER_SEAT], cell)
        for began, clock, kind, cell in zip(*packing.unpack(found[0][0], 4), strict=True)
    ]


def _unpack(redrawn: bytes | None) -> Sequence[Cell] | None:
    return None if redrawn is None else struct.unpack(f"<{len(redrawn) // 2}H", redrawn)
