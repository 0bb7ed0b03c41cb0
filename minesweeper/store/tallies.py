"""What Progress reads: the tallies of a track's latest games, and their sums by day.

The sums always equal those over `history`: whatever changes a game takes its share out first, and
adds it again afterwards. That locks a row of them, which comes after games and totals.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress

from sqlalchemy import (
    BigInteger,
    Connection,
    bindparam,
    cast,
    exists,
    func,
    literal_column,
    select,
    text,
)

from minesweeper.model.progress import (
    IMPORTED,
    TRACKS,
    Dated,
    Findings,
    Recent,
    Summary,
    Tally,
    Track,
)
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import UNREVIEWED, game_states, history, tallies

DAY = 86_400_000
# A game's share of each sum. Only starting, leaving, ending and reviewing it change them.
SHARES = {
    "played": "1",
    "won": "CASE WHEN history.status = 'won' THEN 1 ELSE 0 END",
    "timed": "CASE WHEN timed_win THEN 1 ELSE 0 END",
    "time": "CASE WHEN timed_win THEN final_time ELSE 0 END",
    "paced": "CASE WHEN pace_rate IS NULL THEN 0 ELSE 1 END",
    "rate": "coalesce(pace_rate, 0)",
    "efficiency": "coalesce(pace_efficiency, 0)",
    **{
        name: f"CASE WHEN assisted THEN 0 ELSE coalesce(history.{name}, 0) END"
        for name in ("graded", "accurate")
    },
    "unreviewed": f"CASE WHEN {UNREVIEWED} THEN 1 ELSE 0 END",
}
_KEY = f"player_id, track, history.started_at / {DAY}"
_GAME = "FROM history JOIN game_states USING (game_id) WHERE game_id = :game AND track IS NOT NULL"


def _change(sign: str) -> Prepared:
    shares = ", ".join(f"{sign}({share})" for share in SHARES.values())
    sums = ", ".join(f"{name} = tallies.{name} + excluded.{name}" for name in SHARES)
    return Prepared(
        text(
            f"INSERT INTO tallies (player_id, track, day, {', '.join(SHARES)}) "
            f"SELECT {_KEY}, {shares} {_GAME} "
            f"ON CONFLICT (player_id, track, day) DO UPDATE SET {sums}"
        )
    )


_ADD, _TAKE = _change("+"), _change("-")
_DROP_EMPTY = Prepared(
    text(
        f"DELETE FROM tallies WHERE (player_id, track, day) "
        f"IN (SELECT {_KEY} {_GAME}) AND played = 0"
    )
)

_OF_TRACK = tallies.c.player_id == bindparam("player"), tallies.c.track == bindparam("track")
_ENDS = (select(end(tallies.c.day)).where(*_OF_TRACK) for end in (func.min, func.max))
_FIRST_AND_LAST = Prepared(select(*(it.scalar_subquery() for it in _ENDS)))
_LAST, _DAYS = bindparam("last", type_=BigInteger), bindparam("days", type_=BigInteger)
_BACK = ((_LAST - tallies.c.day) // _DAYS).label("back")
_STRETCHES = (
    select(_BACK, *(cast(func.sum(tallies.c[name]), BigInteger) for name in Tally._fields))
    .where(*_OF_TRACK, tallies.c.day.between(bindparam("first"), bindparam("last")))
    .group_by(text("back"))
    .order_by(text("back DESC"))
)
_LINES_OF_TRACK = history.c.player_id == bindparam("player"), history.c.track == bindparam("track")
_LATEST = Prepared(
    select(
        *game_states.c["game_id", "clock"],
        *history.c["started_at", *Findings._fields],
        *map(literal_column, SHARES.values()),
    )
    .join_from(history, game_states, history.c.game_id == game_states.c.game_id)
    .where(*_LINES_OF_TRACK, history.c.status == bindparam("status"))
    .order_by(history.c.started_at.desc())
    .suffix_with(text("LIMIT :most"))
)
_LATEST_PACED = Prepared(
    select(history.c.started_at, history.c.pace_rate, history.c.pace_efficiency)
    .where(*_LINES_OF_TRACK, history.c.pace_rate.is_not(None))
    .order_by(history.c.started_at.desc())
    .suffix_with(text("LIMIT :most"))
)
_OF_PLAYER = exists().where(tallies.c.player_id == bindparam("player"))
_TRACKS_PLAYED = Prepared(
    select(*(_OF_PLAYER.where(tallies.c.track == literal_column(f"'{it}'")) for it in TRACKS))
)


def add(tx: Connection, game_id: str) -> None:
    """Add a started game to its player's daily sums, if Progress charts games of its kind."""
    _ADD.run(tx, {"game": game_id})


def take(tx: Connection, game_id: str) -> None:
    """Subtract a locked game, as it is stored now, from Progress's daily sums, if it is in them."""
    _TAKE.run(tx, {"game": game_id})


def forget(tx: Connection, game_ids: Sequence[str]) -> None:
    """Subtract these locked games from Progress's daily sums, and delete sums left with no game."""
    for game_id in sorted(set(game_ids)):
        take(tx, game_id)
        _DROP_EMPTY.run(tx, {"game": game_id})


@contextmanager
def changing(tx: Connection, game_ids: Sequence[str]) -> Iterator[None]:
    """Take these locked games out of Progress's daily sums, and add them back after the block."""
    forget(tx, game_ids)
    yield
    for game_id in sorted(set(game_ids)):
        add(tx, game_id)


def tracks_played(tx: Connection, player_id: str) -> list[Track]:
    """Return each level and kind of board of which a player has started a game."""
    [found] = _TRACKS_PLAYED.run(tx, {"player": player_id})
    return list(compress(TRACKS, found))


def days_played(tx: Connection, player_id: str, track: Track) -> range:
    """Return the UTC days since 1970 from a player's first to last game of one level and kind."""
    [(first, last)] = _FIRST_AND_LAST.run(tx, {"player": player_id, "track": str(track)})
    return range(0) if first is None else range(first, last + 1)


def stretches(tx: Connection, player_id: str, track: Track, span: range, days: int) -> list[Dated]:
    """Sum a player's games on a track (a level and a kind of board) for each run of `days` days.

    `span` holds the days to cover, counted in UTC from 1970. The runs are counted back from its
    end, and returned oldest first, each with its start in ms. Runs with no game are left out.
    """
    values = {"player": player_id, "track": str(track), "first": span[0], "last": span[-1]}
    return [
        Dated(max(span.stop - (back + 1) * days, span.start) * DAY, Tally(*sums))
        for back, *sums in tx.execute(_STRETCHES, values | {"days": days})
    ]


def latest(tx: Connection, player_id: str, track: Track, status: str, most: int) -> list[Recent]:
    """Return up to `most` of a player's games of one level, kind and status, newest first."""
    values = {"player": player_id, "track": str(track), "status": status, "most": most}
    rows = _LATEST.run(tx, values)
    return [
        Recent(
            game_id,
            status,
            clock,
            Dated(at, Tally(*shares)),
            Findings(graded, accurate, ending, json.loads(patterns)) if patterns else None,
        )
        for game_id, clock, at, graded, accurate, ending, patterns, *shares in rows
    ]


def latest_paced(tx: Connection, player_id: str, track: Track, most: int) -> list[Dated]:
    """Return the pace of up to `most` of a player's games on a track, newest first."""
    rows = _LATEST_PACED.run(tx, {"player": player_id, "track": str(track), "most": most})
    return [Dated(at, Tally(paced=1, rate=rate, efficiency=share)) for at, rate, share in rows]


def since(tx: Connection, player_id: str, track: Track | None, start: int) -> Summary:
    """Sum up the games that a player has started here since a time: on one track, or else all."""
    names = "played", "won", "paced", "rate", "efficiency"
    sums = (cast(func.sum(literal_column(SHARES[name])), BigInteger) for name in names)
    best = func.min(history.c.final_time).filter(history.c.plain_win.is_not(None))
    query = select(best, *sums).where(
        history.c.player_id == player_id,
        history.c.started_at >= start,
        history.c.mode != IMPORTED,
    )
    if track:
        # Joining text keeps SQLite off the index by track, which would read all the track's games.
        query = query.where(history.c.track + "" == str(track))
    best_time, *found = tx.execute(query).one()
    return Summary(
        Tally(**{name: it or 0 for name, it in zip(names, found, strict=True)}), best_time
    )
