"""What History reads: a player's games, a page at a time through indexes, and their totals."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields, replace
from itertools import compress
from typing import Any

from sqlalchemy import (
    Connection,
    Select,
    and_,
    bindparam,
    case,
    desc,
    exists,
    func,
    literal_column,
    select,
    text,
    tuple_,
    update,
)

from minesweeper.model.game import Game
from minesweeper.model.history import BESTS, DATE, SORTS, Bookmark, Filter, Order, PastGame, Totals
from minesweeper.model.progress import Pace, Track
from minesweeper.rules.layout import Layout
from minesweeper.rules.modes import MODES
from minesweeper.rules.options import BoardKind
from minesweeper.rules.size import CUSTOM, LEVELS
from minesweeper.rules.view import EXPLODED
from minesweeper.store import game_rows, tallies
from minesweeper.store.database.engines import insert_if_new
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import (
    columns,
    game_states,
    games,
    history,
    results,
    totals,
    whole_games,
)

UNFINISHED = "playing"
_LOST_IN_ROUND = and_(
    history.c.mode.in_([name for name, mode in MODES.items() if mode.in_round]),
    history.c.status == "lost",
    games.c.layout.is_not(None),
)
_PAST = select(
    *columns(["mode", "width", "height", "mines", "options", *PastGame._fields[2:-2]], history),
    games.c.restored_from.is_not(None) & games.c.layout.is_(None),
    case((_LOST_IN_ROUND, game_states.c.cells)),
).join_from(history, whole_games, history.c.game_id == games.c.id)
_SORTED_BY = {
    DATE: history.c.started_at,
    "time": history.c.final_time,
    "3bv": history.c.three_bv,
    "rate": history.c.rate,
    "efficiency": history.c.efficiency,
}
# With `plain_win` given, an index holds the best games in order.
_BEST = {
    measure: _PAST.where(
        *(history.c[name] == bindparam(name) for name in ("player_id", "track", "plain_win")),
        # PostgreSQL does not see that "= false" implies this, which the index needs.
        history.c.plain_win.is_not(None),
    )
    .order_by(_SORTED_BY[measure].desc() if SORTS[measure] else _SORTED_BY[measure])
    .order_by(history.c.started_at)
    .limit(bindparam("most"))
    for measure in BESTS
}
_IS_IMPORTED = history.c.fingerprint.is_not(None)
_WRITE_LINES = Prepared(
    text(
        """INSERT INTO history (game_id, player_id, mode, level, kind, track, started_at,
            status, final_time, three_bv, rate, efficiency, timed_win, plain_win, fingerprint,
            pace_rate, pace_efficiency)
        SELECT :game_id, id, :mode, :level, :kind, :track, :started_at,
            :status, :final_time, :three_bv, :rate, :efficiency, :timed_win, :plain_win,
            :fingerprint, :pace_rate, :pace_efficiency
        FROM players WHERE id IN (SELECT player_id FROM seats WHERE game_id = :game_id)
        ON CONFLICT (game_id, player_id) DO UPDATE SET status = excluded.status,
            final_time = excluded.final_time, three_bv = excluded.three_bv, rate = excluded.rate,
            efficiency = excluded.efficiency, timed_win = excluded.timed_win,
            plain_win = excluded.plain_win, pace_rate = excluded.pace_rate,
            pace_efficiency = excluded.pace_efficiency"""
    )
)
# Naming every level lets the index that begins with it be used.
_OF_ANY_LEVEL = exists().where(
    history.c.player_id == bindparam("player"),
    history.c.level.in_([literal_column(f"'{level}'") for level in (*LEVELS, CUSTOM)]),
)
_KINDS_PLAYED = Prepared(
    select(*(_OF_ANY_LEVEL.where(history.c.kind == literal_column(f"'{it}'")) for it in BoardKind))
)
_TOTALS = select(*(totals.c[field.name] for field in fields(Totals)))


def write_lines(tx: Connection, game: Game, fingerprint: int | None = None) -> None:
    """Add a started game to each of its players' history, or update its status and measures there.

    `fingerprint`, an imported game's hash, is stored only in a line that is new.
    """
    _WRITE_LINES.run(tx, game_rows.history_line(game) | {"fingerprint": fingerprint})


def note_pace(tx: Connection, game_id: str, pace: Pace | None) -> None:
    """Store the pace of a locked, unfinished game in its player's history, and update Progress."""
    values = game_rows.pace_columns(pace)
    stored = tx.execute(select(*history.c[*values]).filter_by(game_id=game_id)).first()
    if stored and stored._asdict() != values:
        with tallies.changing(tx, [game_id]):
            tx.execute(update(history).filter_by(game_id=game_id).values(values))


def in_order(
    tx: Connection, player_id: str, wanted: Filter, order: Order, after: Bookmark | None, limit: int
) -> list[PastGame]:
    """Return up to `limit` of the player's games that match `wanted`, from the bookmark `after`.

    They are sorted by `order`. In any order but by date, unfinished games come last, newest first.
    """
    query, found = _games_of(player_id, wanted), []
    if not (after and after.in_unfinished) and (order.by == DATE or wanted.status != UNFINISHED):
        found, after = _page(tx, query, order, after, limit), None
    if order.by != DATE and len(found) < limit and wanted.status in (None, UNFINISHED):
        unfinished = _games_of(player_id, replace(wanted, status=UNFINISHED))
        found += _page(tx, unfinished, Order(), after, limit - len(found))
    return found


def best(
    tx: Connection, player_id: str, track: Track, measure: str, limit: int, *, plain_only: bool
) -> list[PastGame]:
    """Return up to `limit` of the player's record wins on a track (a level and a kind of board).

    The best comes first: the lowest "time", or the highest "rate" or "efficiency". Only wins for
    which `Game.can_be_best` holds count, so none with help or a pause. `plain_only` also leaves out
    those won by flagging every mine.
    """
    values = {"player_id": player_id, "track": str(track), "most": limit}
    found = [
        game
        for plain in ([True] if plain_only else [True, False])
        for game in _run(tx, _BEST[measure], **values, plain_win=plain)
    ]
    found.sort(key=lambda it: Bookmark.at(it, measure).value, reverse=SORTS[measure])
    return found[:limit]


def best_time(
    tx: Connection, player_ids: Sequence[str], track: Track, beaten_by: Game | None = None
) -> int | None:
    """Return these players' best time in ms on a track (a level and a kind of board), or None.

    Only wins that can set a record count, so none with help or a pause. With a finished game as
    `beaten_by`, only those count that were slower than it and ended no later: the record it beat.
    """
    query = _BEST["time"]
    if beaten_by and beaten_by.result:
        slower = history.c.final_time > beaten_by.clock
        query = query.where(slower, results.c.finished_at <= beaten_by.result.finished_at)
    times = [
        game.clock
        for player_id in player_ids
        for plain in (True, False)
        for game in _run(tx, query, player_id=player_id, track=str(track), plain_win=plain, most=1)
    ]
    return min(times, default=None)


def on_layout(tx: Connection, player_id: str, layout: Layout, since: int) -> list[PastGame]:
    """Return the player's games on exactly this layout that were started since a time."""
    query = _games_of(player_id, Filter(layout.size.level))
    return _run(tx, query.where(history.c.started_at >= since, games.c.layout == layout.counts))


def kinds_played(tx: Connection, player_id: str) -> list[BoardKind]:
    """Return the kinds of board of which the player has started any game."""
    [found] = _KINDS_PLAYED.run(tx, {"player": player_id})
    return list(compress(BoardKind, found))


def count_imported(tx: Connection, player_id: str) -> int:
    """Return how many imported games a player has."""
    query = select(func.count()).where(history.c.player_id == player_id, _IS_IMPORTED)
    return tx.execute(query).scalar_one()


def imported_ids(tx: Connection, player_id: str, most: int) -> Sequence[str]:
    """Return the ids of up to `most` of a player's imported games."""
    query = select(history.c.game_id).where(history.c.player_id == player_id, _IS_IMPORTED)
    return tx.scalars(query.order_by(history.c.fingerprint).limit(most)).all()


def totals_of(tx: Connection, player_id: str) -> list[Totals]:
    """Return a player's counts of games, wins and streaks, by level and kind of board."""
    return [_totals(*row) for row in tx.execute(_TOTALS.where(totals.c.player_id == player_id))]


def lock_totals(tx: Connection, player_id: str, level: str, kind: BoardKind) -> Totals:
    """Lock and return a player's game counts for a level and kind, stored at zero if new."""
    insert_if_new(tx, totals, **asdict(Totals(player_id, level, kind)))
    query = _TOTALS.filter_by(player_id=player_id, level=level, kind=kind)
    return _totals(*tx.execute(query.with_for_update()).one())


def save_totals(tx: Connection, counted: Totals) -> None:
    """Overwrite a player's stored game counts, which must have been read with `lock_totals`."""
    row = update(totals).filter_by(
        player_id=counted.player_id, level=counted.level, kind=counted.kind
    )
    tx.execute(row.values(asdict(counted)))


def _totals(player_id: str, level: str, kind: str, *counts: Any) -> Totals:
    return Totals(player_id, level, BoardKind(kind), *counts)


def _games_of(player_id: str, wanted: Filter) -> Select[Any]:
    equal = [history.c[name] == value for name, value in vars(wanted).items() if value is not None]
    return _PAST.where(history.c.player_id == player_id, *equal)


def _page(
    tx: Connection, query: Select[Any], order: Order, after: Bookmark | None, limit: int
) -> list[PastGame]:
    column = _SORTED_BY[order.by]
    query, key = query.where(column.is_not(None)), (column, history.c.game_id)
    if after:
        place = column.type.python_type(after.value), after.id
        query = query.where(tuple_(*key) < place if order.descending else tuple_(*key) > place)
    return _run(tx, query.order_by(*(map(desc, key) if order.descending else key)).limit(limit))


def _run(tx: Connection, query: Select[Any], **values: object) -> list[PastGame]:
    rows: Iterable[Any] = tx.execute(query, values)
    found = []
    for mode, width, height, mines, others, *rest, cells in rows:
        options = game_rows.to_options(width, height, mines, others)
        was_stopped = cells is not None and cells.count(EXPLODED) < options.lives
        found.append(PastGame._make([MODES[mode], options, *rest, was_stopped]))
    return found
