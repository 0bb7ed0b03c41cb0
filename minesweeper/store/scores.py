"""The latest games of a track, with what their reviews found."""

import json

from sqlalchemy import Connection, bindparam, func, literal_column, select, text, update

from minesweeper.model.progress import Dated, Findings, Recent, Tally, Track
from minesweeper.store import tallies
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import game_states, history

_OF_TRACK = history.c.player_id == bindparam("player"), history.c.track == bindparam("track")
_LATEST = Prepared(
    select(
        *game_states.c["game_id", "clock"],
        *history.c["started_at", *Findings._fields],
        *map(literal_column, tallies.SHARES.values()),
    )
    .join_from(history, game_states, history.c.game_id == game_states.c.game_id)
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
    """Store what a game's review found in one player's moves, and update the tallies."""
    values = findings._asdict() | {"pattern_time": json.dumps(findings.pattern_time)}
    with tallies.changing(tx, [game_id]):
        tx.execute(update(history).filter_by(game_id=game_id, player_id=player_id).values(values))


def last_played(tx: Connection, player_id: str, track: Track) -> int:
    """Return when the player's latest game on a track began, or 0 if there is none."""
    [latest] = _LAST_PLAYED.run(tx, {"player": player_id, "track": str(track)})
    return max(filter(None, latest), default=0)


def latest(tx: Connection, player_id: str, track: Track, status: str, most: int) -> list[Recent]:
    """Return the player's latest games on a track that have one status, newest first."""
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
