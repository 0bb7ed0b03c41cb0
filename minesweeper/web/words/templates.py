"""Giving templates their words: `_`, `ngettext`, `pgettext`, and a few names and filters."""

from babel.lists import format_list
from flask import Flask
from jinja2 import pass_context
from markupsafe import Markup

from minesweeper.explaining.names import PATTERN_NAMES, step_count, step_name
from minesweeper.formats.text import LARGEST_SOURCE
from minesweeper.messages import Message
from minesweeper.rules.options import CHOICES, KIND_SWITCHES, SWITCHES
from minesweeper.rules.size import LEVELS
from minesweeper.runtime.clock import moment
from minesweeper.web.services import services
from minesweeper.web.words import dates
from minesweeper.web.words.catalogue import catalogue, language, locale, say
from minesweeper.web.words.keys import key_for, key_label, script_keys, shortcuts_for
from minesweeper.web.words.names import (
    KIND_WORDS,
    LEVEL_NAMES,
    REASONS,
    RESULT_NAMES,
    board_name,
    racer_name,
)
from minesweeper.web.words.notes import as_html, as_text
from minesweeper.web.words.numbers import decimal, hundredths, in_percent, percent, seconds
from minesweeper.web.words.scripts import script_words


def install(app: Flask) -> None:
    """Give templates the functions that translate, and filters for numbers, dates and names."""
    jinja = app.jinja_env
    jinja.globals.update(
        _=_gettext,
        ngettext=_ngettext,
        pgettext=_pgettext,
        language=language,
        LEVELS=LEVELS,
        SWITCHES=SWITCHES,
        KIND_SWITCHES=KIND_SWITCHES,
        KIND_WORDS=KIND_WORDS,
        CHOICES=CHOICES,
        LARGEST_SOURCE=LARGEST_SOURCE,
        LEVEL_NAMES=LEVEL_NAMES,
        RESULT_NAMES=RESULT_NAMES,
        REASONS=REASONS,
        PATTERN_NAMES=PATTERN_NAMES,
        script_words=script_words,
        script_keys=script_keys,
        key_for=key_for,
        shortcuts_for=shortcuts_for,
        step_count=step_count,
        step_name=step_name,
    )
    filters = {
        "say": say,
        "as_text": as_text,
        "as_html": as_html,
        "listed": lambda messages: format_list(list(map(say, messages)), locale=locale()),
        "board_name": lambda size: say(board_name(size)),
        "racer_name": lambda it: say(racer_name(it.nickname, it.bot)),
        "time_of_day": lambda at: dates.time_of_day(at, services().zone),
        "day": dates.day,
        "full_day": lambda day: dates.day(day, "full"),
        "day_and_time": dates.day_and_time,
        "key_label": key_label,
        "decimal": decimal,
        "in_percent": in_percent,
        "percent": percent,
        "seconds": seconds,
        "duration": lambda time: say(Message("%(seconds)s\u00a0s", seconds=seconds(time))),
    }
    for name, function in filters.items():
        # Without `pass_context`, Jinja would run a filter on a literal only once, when it compiles
        # the template, and every player would get the first one's language.
        jinja.filters[name] = pass_context(lambda _, *values, function=function: function(*values))
    jinja.filters.update(moment=moment, hundredths=hundredths)


# These work like those of Jinja's i18n extension, with which a page takes over a tenth longer. A
# text may hold markup, and its values are escaped.


def _gettext(text: str, /, **values: object) -> Markup:
    return _filled(catalogue().gettext(text), values)


def _ngettext(one: str, several: str, count: int, /, **values: object) -> Markup:
    return _filled(catalogue().ngettext(one, several, count), {"num": count} | values)


def _pgettext(context: str, text: str, /, **values: object) -> Markup:
    return _filled(catalogue().pgettext(context, text), values)


def _filled(pattern: str, values: dict[str, object]) -> Markup:
    return Markup(pattern) % values if "%" in pattern else Markup(pattern)
