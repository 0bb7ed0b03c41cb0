"""The latest games of a track, with what their reviews found."""

import json

from sqlalchemy import Connection, bindparam, func, literal_column, select, text, update

from minesweeper.model.progress import Dated, Findings, Recent, Tally, Track
from minesweeper.store import tallies
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import games, history

_OF_TRACK = history.c.player_id == bindparam("player"), history.c.track == bindparam("track")
_LATEST = Prepared(
    select(
        *games.c["id", "clock"],
        *history.c["started_at", *Findings._fields],
        *map(literal_column, tallies.SHARES.values()),
    )
    .join_from(history, games)
    .where(*_OF_TRACK, history.c.status == bindparam("status"))
    .order_by(history.c.started_at.desc())
    .suffix_with(text("LIMIT :most"))
)
_LAST_PLAYED = Prepared(
    select(
        *(
            select(func.max(history.c.started_at))
            .where(*_OF_TRACK, text(f"status = '{status}'"))
            .scalar_subquery()
            for status in ("playing", "won", "lost")
        )
    )
)


def note_findings(tx: Connection, game_id: str, player_id: str, findings: Findings) -> None:
    values = findings._asdict() | {"pattern_time": json.dumps(findings.pattern_time)}
    with tallies.changing(tx, [game_id]):
        tx.execute(update(history).filter_by(game_id=game_id, player_id=player_id).values(values))


def last_played(tx: Connection, player_id: str, track: Track) -> int:
    """When the track's latest game began, or 0."""
    [latest] = _LAST_PLAYED.run(tx, {"player": player_id, "track": str(track)})
    return max(filter(None, latest), default=0)


def latest(tx: Connection, player_id: str, track: Track, status: str, most: int) -> list[Recent]:
    """Newest first."""
    values = {"player": player_id, "track": str(track), "status": status, "most": most}
    return [
        Recent(
            game_id,
            status,
            clock,
            Dated(at, Tally(*shares)),
            Findings(graded, accurate, ending, json.loads(patterns)) if patterns else None,
        )
        for game_id, clock, at, graded, accurate, ending, patterns, *shares in _LATEST.run(
            tx, values
        )
    ]
