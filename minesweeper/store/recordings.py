"""What is written once, after a game: the cursor's path, and the log of a game from a file."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, insert, select

from minesweeper.model import packing
from minesweeper.rules.events import Control, Event
from minesweeper.rules.minefield import Move
from minesweeper.store.database.engines import insert_if_new
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import recordings

# A kind is stored as its index in this tuple, so add new ones at the end.
_KINDS: tuple[Move | Control, ...] = (
    *(Move.REVEAL, Move.FLAG, Move.CHORD, Move.MARK),
    *(Control.PAUSE, Control.RESUME, Control.HINT, Control.STEP_BACK, Control.ANSWER),
    *(Control.SHOW_ODDS, Control.HIDE_ODDS, Control.TAKE_BACK, Control.TIME_UP, Control.AGREE),
    Control.AWAY,
)
# An event's seat and kind are stored as one number.
_PER_SEAT = 64

_INSERT = Prepared(insert(recordings))
_LOG = Prepared(select(recordings.c.log).where(recordings.c.game_id == bindparam("game_id")))


def add(tx: Connection, game_id: str, events: Sequence[Event], path: bytes | None) -> None:
    """Store a finished game's whole log, compressed into one row, with its packed cursor path."""
    log = packing.pack(
        [it.at - it.clock for it in events],
        [it.clock for it in events],
        [it.seat * _PER_SEAT + _KINDS.index(it.kind) for it in events],
        [it.cell for it in events],
    )
    _INSERT.run(tx, {"game_id": game_id, "log": log, "path": path})


def log_of(tx: Connection, game_id: str) -> list[Event]:
    """Return the events that `add` stored. Only an imported or restored game has any."""
    found = _LOG.run(tx, {"game_id": game_id})
    if not (found and found[0][0]):
        return []
    return [
        Event(began + clock, clock, kind // _PER_SEAT, _KINDS[kind % _PER_SEAT], cell)
        for began, clock, kind, cell in zip(*packing.unpack(found[0][0], 4), strict=True)
    ]


def keep_path(tx: Connection, game_id: str, path: bytes) -> None:
    """Store a game's packed cursor path, unless the game already has a recording."""
    insert_if_new(tx, recordings, game_id=game_id, path=path)


def path_of(tx: Connection, game_id: str) -> bytes | None:
    """Return a game's packed cursor path, or None if it has none."""
    path: bytes | None = tx.scalar(select(recordings.c.path).filter_by(game_id=game_id))
    return path
