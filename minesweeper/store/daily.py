"""The daily challenge's days and boards, each player's one try at them, and the rankings."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import (
    Connection,
    Executable,
    bindparam,
    delete,
    func,
    insert,
    select,
    text,
    tuple_,
    update,
)

from minesweeper.model.daily import Day, Entry, Forfeit
from minesweeper.rules.layout import BoardWithStart, Layout
from minesweeper.rules.logic import Logic
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import LEVELS
from minesweeper.store import archive
from minesweeper.store.database.engines import insert_if_new
from minesweeper.store.database.prepared import Prepared
from minesweeper.store.tables import columns, days, games, results, whole_games
from minesweeper.store.tables import daily_boards as boards
from minesweeper.store.tables import daily_tries as tries

_TRIES = tries.join(whole_games, games.c.id == tries.c.game_id)
_ENTRY = select(*columns(Entry._fields, tries)).select_from(_TRIES)
_BOARD = tries.c.day == bindparam("day"), tries.c.level == bindparam("level")
_OWN = _ENTRY.where(*_BOARD, tries.c.player_id == bindparam("player"))
_COUNT = Prepared(select(func.count()).where(*_BOARD, tries.c.status == bindparam("status")))
_UNFINISHED = Prepared(
    select(tries.c.game_id, tries.c.level)
    .join_from(tries, days, tries.c.day == days.c.day)
    .where(tries.c.player_id == bindparam("player"), tries.c.status == bindparam("status"))
    .where(days.c.ends_at > bindparam("after"))
)
_RANKED = (
    select(tries.c.player_id, tries.c.nickname)
    .where(*_BOARD, tries.c.ranked_time.is_not(None))
    .order_by(tries.c.ranked_time, tries.c.game_id)
    .suffix_with(text("LIMIT :most"))
)
_LEADERS = Prepared(_RANKED)
_RANKING = _RANKED.with_only_columns(*_ENTRY.selected_columns).select_from(_TRIES)
_REMOVED = {"nickname": None, "name_key": None, "ranked_time": None, "removed": True}


def find_day(tx: Connection, day: date) -> Day | None:
    """Return the day with this date, or None if it is not stored."""
    return _first_day(tx, select(days).filter_by(day=day))


def day_at(tx: Connection, now: int) -> Day | None:
    """Return the stored day that is under way at the time `now`, if there is one."""
    query = select(days).where(days.c.begins_at <= now, days.c.ends_at > now)
    return _first_day(tx, query.order_by(days.c.ends_at))


def _first_day(tx: Connection, query: Executable) -> Day | None:
    row = tx.execute(query).first()
    return Day(row.day, row.begins_at, row.ends_at, Logic(row.logic)) if row else None


def boards_of(tx: Connection, day: date) -> dict[str, BoardWithStart]:
    """Return a day's stored boards, by level."""
    return {
        row.level: BoardWithStart(Layout(LEVELS[row.level], row.layout), row.start)
        for row in tx.execute(select(boards).where(boards.c.day == day))
    }


def add_boards(tx: Connection, day: Day, drawn: dict[str, BoardWithStart]) -> None:
    """Store a day and its boards by level, keeping any that are already stored."""
    insert_if_new(tx, days, **day._asdict())
    for level, board in drawn.items():
        values = {"start": board.start, "layout": board.layout.counts}
        insert_if_new(tx, boards, day=day.day, level=level, **values)


def days_around(tx: Connection, day: date) -> tuple[date | None, date | None]:
    """Return the nearest earlier and later days that have boards, each None if there is none."""
    return (
        tx.scalar(select(func.max(boards.c.day)).where(boards.c.day < day)),
        tx.scalar(select(func.min(boards.c.day)).where(boards.c.day > day)),
    )


def find_entry(tx: Connection, player_id: str, day: date, level: str) -> Entry | None:
    """Return a player's try at a daily board, or None."""
    row = tx.execute(_OWN, {"player": player_id, "day": day, "level": level}).first()
    return Entry(*row) if row else None


def unfinished(tx: Connection, player_id: str, *, ending_after: int) -> list[tuple[str, str]]:
    """Return the game's id and level of each unfinished try on a day that ends after a time."""
    values = {"player": player_id, "status": Status.PLAYING.value, "after": ending_after}
    return [(game_id, level) for game_id, level in _UNFINISHED.run(tx, values)]


def add_entry(tx: Connection, player_id: str, day: date, level: str, game_id: str) -> None:
    """Store that a game is a player's one try at a daily board."""
    values = {"player_id": player_id, "day": day, "level": level, "game_id": game_id}
    tx.execute(insert(tries).values(removed=False, **values))


def rank(tx: Connection, player_id: str, day: date, level: str, time: int) -> None:
    """Put a player's try into its board's ranking with a time, unless the host has removed it."""
    row = update(tries).filter_by(player_id=player_id, day=day, level=level, removed=False)
    tx.execute(row.values(ranked_time=time))


def rename(tx: Connection, player_id: str, week: list[date], nickname: str, key: str) -> None:
    """Set the nickname, and its case-free `key`, on a player's ranked daily tries in `week`."""
    ranked = tries.c.player_id == player_id, tries.c.day.in_(week), tries.c.ranked_time.is_not(None)
    tx.execute(update(tries).where(*ranked).values(nickname=nickname, name_key=key))


def lock_name(tx: Connection, key: str, week: list[date]) -> set[str]:
    """Lock the days in `week`, and return who is ranked on them under the nickname `key`."""
    locked = select(days.c.day).where(days.c.day.in_(week)).order_by(days.c.day)
    tx.execute(locked.with_for_update()).all()
    query = select(tries.c.player_id).where(tries.c.name_key == key, tries.c.day.in_(week))
    return set(tx.scalars(query))


def count(tx: Connection, day: date, level: str, status: Status) -> int:
    """Return how many tries at a daily board have this status."""
    [(found,)] = _COUNT.run(tx, {"day": str(day), "level": level, "status": status.value})
    return int(found)


def leaders(tx: Connection, day: date, level: str, limit: int) -> Sequence[Sequence[str]]:
    """Return (player id, nickname) for up to `limit` ranked tries at a daily, the fastest first."""
    return _LEADERS.run(tx, {"day": str(day), "level": level, "most": limit})


def unrank(tx: Connection, day: date, level: str, nickname: str) -> int:
    """Take a nickname out of a board's ranking for good, and return how many tries had it."""
    rows = update(tries).filter_by(day=day, level=level, nickname=nickname)
    return tx.execute(rows.values(_REMOVED)).rowcount


def ranking(tx: Connection, day: date, level: str, limit: int) -> list[Entry]:
    """Return up to `limit` of a daily board's wins that have a `ranked_time`, the fastest first."""
    return [
        Entry(*row) for row in tx.execute(_RANKING, {"day": day, "level": level, "most": limit})
    ]


def place(tx: Connection, day: date, level: str, entry: Entry) -> int:
    """Return a ranked try's place in its board's ranking, counting from 1."""
    ahead = tuple_(tries.c.ranked_time, tries.c.game_id) < (entry.ranked_time, entry.game_id)
    same_board = tries.c.day == day, tries.c.level == level, tries.c.ranked_time.is_not(None)
    return 1 + tx.execute(select(func.count()).where(*same_board, ahead)).scalar_one()


def days_won(tx: Connection, player_id: str) -> set[date]:
    """Return the days on which a player has a daily win that counts, restored ones included."""
    query = select(tries.c.day).filter_by(player_id=player_id, status="won", forfeit=None)
    return set(tx.scalars(query)) | archive.days(tx, player_id)


def entries_of(tx: Connection, *player_ids: str) -> list[Entry]:
    """Return all the daily tries of these players."""
    return [Entry(*row) for row in tx.execute(_ENTRY.where(tries.c.player_id.in_(player_ids)))]


def is_trying(tx: Connection, player_id: str, layout: Layout, since: int) -> bool:
    """Return whether a player has an unfinished daily on `layout` whose day ends after `since`."""
    recent = select(days.c.day).where(days.c.ends_at > since)
    mine = tries.c.player_id == player_id, tries.c.day.in_(recent)
    query = _ENTRY.where(*mine, results.c.replay.is_(None), games.c.layout == layout.counts)
    return tx.execute(query).first() is not None


def finish(
    tx: Connection, player_id: str, game_id: str, status: Status, forfeit: Forfeit | None
) -> None:
    """Store how a player's daily try ended, and `forfeit`: why it earns no rank, or None."""
    row = update(tries).filter_by(player_id=player_id, game_id=game_id)
    tx.execute(row.values(status=status.value, forfeit=forfeit and forfeit.value))


def drop(tx: Connection, entry: Entry, kept: Entry) -> None:
    """Delete a daily try but not its game. If the host had unranked it, unrank the try `kept`."""
    tx.execute(delete(tries).filter_by(player_id=entry.player_id, game_id=entry.game_id))
    if entry.removed:
        row = update(tries).filter_by(player_id=kept.player_id, game_id=kept.game_id)
        tx.execute(row.values(_REMOVED))


def drop_all(tx: Connection, player_id: str) -> None:
    """Delete all of a player's daily tries. Their games stay."""
    tx.execute(delete(tries).filter_by(player_id=player_id))


def hand_over(tx: Connection, old_player_id: str, new_player_id: str) -> None:
    """Move all of one player's daily tries to another player."""
    tx.execute(update(tries).filter_by(player_id=old_player_id).values(player_id=new_player_id))
