"""Dates and times as a player reads them, in the style of their language."""

from datetime import UTC, date, tzinfo
from functools import lru_cache

from babel import Locale
from babel.dates import format_date, format_time

from minesweeper.runtime.clock import moment
from minesweeper.web.words import catalogue


def day(when: date, length: str = "medium") -> str:
    """
    >>> day(date(2027, 1, 5))
    '5 Jan 2027'
    """
    return _day(when, length, catalogue.locale())


def time_of_day(at: int, zone: tzinfo) -> str:
    """With the zone's name, which may be an offset."""
    when = moment(at).astimezone(zone)
    name = when.tzname() or ""
    prefix = "UTC" if name.startswith(("+", "-")) else ""
    return f"{format_time(when.time(), 'short', locale=catalogue.locale())} {prefix}{name}"


def day_and_time(at: int) -> str:
    """In UTC, for a page whose script does not put it into the browser's zone."""
    return f"{day(moment(at).date())}, {time_of_day(at, UTC)}"


@lru_cache(maxsize=1024)
def _day(when: date, length: str, locale: Locale) -> str:
    return format_date(when, length, locale)
