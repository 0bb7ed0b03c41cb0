"""Each game's append-only log of events."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, select

from minesweeper.rules.events import Control, Event
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.store import recordings
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import events

KINDS: dict[str, Move | Control] = {kind.value: kind for kind in (*Move, *Control)}


class Row(NamedTuple):
    """An event as the log stores it, with its version and the cells to redraw."""

    version: int  # The game's version after the event.
    event: Event
    # The cells that a page must redraw for it, or None for all of them.
    redrawn: Sequence[Cell] | None


_INSERT = Prepared(insert(events))
_AFTER = events.c.game_id == bindparam("game_id"), events.c.version > bindparam("after")
_READ = Prepared(select(*events.c[Event._fields]).where(*_AFTER).order_by(events.c.version))
_ROWS = Prepared(
    select(*events.c["version", "redrawn", *Event._fields])
    .where(*_AFTER)
    .order_by(events.c.version)
)


def append(tx: Connection, game_id: str, rows: Sequence[Row]) -> None:
    """Add rows to the end of a game's log."""
    values = [
        {
            "game_id": game_id,
            "version": version,
            "at": event.at,
            "clock": event.clock,
            "seat": event.seat,
            "kind": event.kind.value,
            "cell": event.cell,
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
        return recordings.log_of(tx, game_id)[after:]
    return [Event(at, clock, seat, KINDS[kind], cell) for at, clock, seat, kind, cell in rows]


def rows_after(tx: Connection, game_id: str, after: int) -> list[Row]:
    """Return the rows of a live game's log that follow the version `after`, in order."""
    return [
        Row(version, Event(at, clock, seat, KINDS[kind], cell), _unpack(redrawn))
        for version, redrawn, at, clock, seat, kind, cell in _ROWS.run(
            tx, {"game_id": game_id, "after": after}
        )
    ]


def _unpack(redrawn: bytes | None) -> Sequence[Cell] | None:
    return None if redrawn is None else struct.unpack(f"<{len(redrawn) // 2}H", redrawn)
