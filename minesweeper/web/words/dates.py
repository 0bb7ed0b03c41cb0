"""Dates and times as a player reads them, in the style of their language."""

from datetime import UTC, date, tzinfo

from babel.dates import format_date, format_time

from minesweeper.messages import Message
from minesweeper.runtime.clock import moment
from minesweeper.web.words import catalogue


def day(when: date, length: str = "medium") -> str:
    """Write a date in the player's language. `length` is one of Babel's, such as "full".

    >>> day(date(2027, 1, 5))
    '5 Jan 2027'
    """
    return format_date(when, length, catalogue.locale())


def time_of_day(at: int, zone: tzinfo) -> str:
    """Write the hour and minute of `at` (ms since 1970) in `zone`, with the zone's name."""
    when = moment(at).astimezone(zone)
    name = when.tzname() or ""
    prefix = "UTC" if name.startswith(("+", "-")) else ""
    return f"{format_time(when.time(), 'short', locale=catalogue.locale())} {prefix}{name}"


def day_and_time(at: int) -> str:
    """Write the date and time of `at` (ms since 1970) in UTC, in the player's language."""
    return catalogue.say(
        Message("%(day)s, %(time)s", day=day(moment(at).date()), time=time_of_day(at, UTC))
    )
