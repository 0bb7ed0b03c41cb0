"""What a player's tries at daily boards add up to: their streak, and clashes in a merge."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from minesweeper.model.daily import Entry


class Clash(NamedTuple):
    """Two tries at one board by players who are being merged. Only one can count."""

    kept: Entry
    dropped: Entry


def clashes(entries: Iterable[Entry]) -> list[Clash]:
    """Find the boards that two players have both tried, and say which try a merge keeps.

    The earlier try is kept, since it may have been a preview for the later. But a finished one is
    kept over an unfinished one, which could otherwise be won with the solution in hand.
    """
    ordered = sorted(entries, key=lambda it: (it.day, it.level, not it.over, it.created_at))
    boards = (list(same) for _, same in groupby(ordered, key=lambda it: (it.day, it.level)))
    return [Clash(*same) for same in boards if len(same) > 1]


def streak(days_won: set[date], today: date) -> int:
    """Return how many days in a row have a win, up to today or, if today has none, yesterday."""
    last = today if today in days_won else today - timedelta(days=1)
    days = 0
    while last - timedelta(days=days) in days_won:
        days += 1
    return days
