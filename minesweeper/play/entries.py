"""When a try at a daily board counts, for a rank and for the streak."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from minesweeper.model.daily import Entry, Forfeit
from minesweeper.model.game import Game
from minesweeper.play import clock
from minesweeper.rules.layout import Layout
from minesweeper.store import Transaction, daily, days, history

# A try that was begun before midnight may be finished for this long after it.
OVERTIME = clock.HOUR


class Clash(NamedTuple):
    """Two tries at one board by players who are being merged. Only one can count."""

    kept: Entry
    dropped: Entry


def note_result(tx: Transaction, game: Game) -> None:
    """Judge a try as it ends. That catches every way to its layout, merged devices included."""
    if game.day is None:
        return
    assert game.minefield.layout is not None
    forfeit = forfeit_of(tx, game.player_id, game.day, game.minefield.layout, game.id)
    daily.finish(tx, game.player_id, game.id, game.status, forfeit)


def forfeit_of(
    tx: Transaction, player_id: str, day: date, layout: Layout, game_id: str
) -> Forfeit | None:
    """Why the try `game_id` would not count if it ended now."""
    times = days.find(tx, day)
    assert times is not None
    if clock.now() >= times.ends_at + OVERTIME:
        return Forfeit.LATE
    for other in history.on_layout(tx, player_id, layout, since=times.begins_at):
        if other.id != game_id and (other.replay or other.mode.may_get_help):
            return Forfeit.LAYOUT_KNOWN
    return None


def clashes(entries: Iterable[Entry]) -> list[Clash]:
    """Among two players' entries, those for the same board.

    The earlier try is kept, since it may have been a preview for the later. But a finished one is
    kept over an unfinished one, which could otherwise be won with the solution in hand.
    """
    ordered = sorted(entries, key=lambda it: (it.day, it.level, not it.over, it.created_at))
    boards = (list(same) for _, same in groupby(ordered, key=lambda it: (it.day, it.level)))
    return [Clash(*same) for same in boards if len(same) > 1]


def streak(days_won: set[date], today: date) -> int:
    """Days in a row with a win. Today does not break it before it is over."""
    last = today if today in days_won else today - timedelta(days=1)
    days = 0
    while last - timedelta(days=days) in days_won:
        days += 1
    return days
