"""The daily challenge's calendar: which day it is, its grade, its week, and streaks of days.

A day that has boards keeps the times that it was given, so a change of zone neither cuts it short
nor opens it again. The zone only sets the times of the days after it.
"""

from datetime import date, datetime, time, timedelta, tzinfo

from minesweeper.model.daily import Day
from minesweeper.rules.logic import Logic
from minesweeper.runtime import clock
from minesweeper.store import Database, daily

ONE_DAY = timedelta(days=1)
_FIRST_GRADED_DAY = date(2027, 1, 1)
_LOGIC_BY_WEEKDAY = [Logic.EASY] * 2 + [Logic.MEDIUM] * 3 + [Logic.HARD] * 2  # From Monday.


def today(db: Database, zone: tzinfo) -> Day:
    """Return the stored day that is under way, or else a new, unstored one by the zone's date."""
    now = clock.now()
    with db.read() as tx:
        if stored := daily.day_at(tx, now):
            return stored
        day = clock.moment(now).astimezone(zone).date()
        while (stored := daily.find_day(tx, day)) and stored.ends_at <= now:
            day += ONE_DAY
    logic = _LOGIC_BY_WEEKDAY[day.weekday()] if day >= _FIRST_GRADED_DAY else Logic.ANY
    return stored or Day(day, min(_midnight(day, zone), now), _midnight(day + ONE_DAY, zone), logic)


def week_of(day: date) -> list[date]:
    """Return the seven dates of a day's week, from Monday to Sunday."""
    return [day + timedelta(days=n - day.weekday()) for n in range(7)]


def streak(days_won: set[date], today: date) -> int:
    """Return how many days in a row have a win, up to today or, if today has none, yesterday."""
    last = today if today in days_won else today - ONE_DAY
    length = 0
    while last - timedelta(days=length) in days_won:
        length += 1
    return length


def _midnight(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp()) * 1000
