"""Numbers as a player reads them, in the style of their language."""

from decimal import Decimal
from functools import cache, lru_cache

from babel import Locale
from babel.numbers import format_decimal, format_percent

from minesweeper.messages import bare_percent
from minesweeper.web.words import catalogue


def decimal(value: float | Decimal, places: int | None = None) -> str:
    """Write a number in the player's language, with `places` decimals, or else up to three.

    >>> decimal(2.5, 2), decimal(2.5), decimal(250_000)
    ('2.50', '2.5', '250,000')
    """
    return _decimal(value, places, catalogue.locale())


def in_percent(hundredths: float, places: int | None = None) -> str:
    """Write a number that is already a percentage, with the language's percent sign.

    >>> in_percent(112), in_percent(99.54, 1), in_percent(99.5)
    ('112%', '99.5%', '99.5%')
    """
    return _with_percent_sign(decimal(hundredths, places))


def percent(chance: float) -> str:
    """Write a chance from 0 to 1 as a whole percentage, never rounded to 0% or 100%.

    >>> [percent(chance) for chance in (0, 0.004, 0.123, 0.996, 1)]
    ['0%', '<1%', '12%', '>99%', '100%']
    """
    return _with_percent_sign(bare_percent(chance))


def hundredths(milliseconds: int) -> Decimal:
    """Convert milliseconds to seconds, rounded down to two decimals."""
    return Decimal(milliseconds // 10).scaleb(-2)


def seconds(milliseconds: int) -> str:
    """Write milliseconds as seconds with two decimals and no unit, in the player's language.

    >>> seconds(27_509), seconds(1_234_000)
    ('27.50', '1234.00')
    """
    return decimal(hundredths(milliseconds), 2)


@lru_cache(maxsize=4096)
def _decimal(value: float | Decimal, places: int | None, locale: Locale) -> str:
    pattern = None if places is None else f"0.{'0' * places}".rstrip(".")
    return format_decimal(value, pattern, locale)


def _with_percent_sign(number: str) -> str:
    return _zero_percent(catalogue.language()).replace("0", number)


@cache
def _zero_percent(language: str) -> str:
    return format_percent(0, locale=catalogue.LANGUAGES[language])
