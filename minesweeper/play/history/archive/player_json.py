"""Reading player.json a part at a time, so that one bad part does not lose the others.

Each function raises `ExplainedError` if its part is wrong.
"""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from datetime import date

from minesweeper import solver
from minesweeper.formats.archive import Fields, wrong
from minesweeper.model import rush
from minesweeper.model.keys import COMMANDS, Keys
from minesweeper.model.player import Settings
from minesweeper.play.coach.course import LESSONS
from minesweeper.play.history.archive.game_json import offered_in, size_in
from minesweeper.rules.options import BoardKind, Options
from minesweeper.rules.size import LEVELS, custom_size
from minesweeper.runtime import clock

MOST_DAYS = 20_000
MOST_WINS = 1_000_000

# The values that each setting may have, unless it is only on or off.
Choices = Mapping[str, Collection[object]]


def settings(fields: Fields, choices: Choices) -> Settings:
    """Return the settings in player.json, with defaults for those that it lacks.

    Raises `ExplainedError` for a value that is not among its `choices`, or else true or false,
    and for two commands with one key.
    """
    stated, values = fields.part("settings"), asdict(Settings())
    del values["keys"]
    for name in filter(stated.has, values):
        allowed = choices.get(name, (False, True))
        values[name] = stated.get(name, type(values[name]), allowed.__contains__)
    return Settings(**values, keys=_keys(stated.part("keys")) if stated.has("keys") else Keys())


def _keys(stated: Fields) -> Keys:
    named = filter(stated.has, COMMANDS)
    keys = Keys(**{name: stated.choice(name, COMMANDS[name].choices) for name in named})
    keys.check()
    return keys


def options(fields: Fields) -> Options:
    """Return player.json's options for new games. Raise `ExplainedError` if they are unusable."""
    stated = fields.part("options")
    size = size_in(stated)
    custom_size(size.width, size.height, size.mines)
    chosen = Options(size=size, **offered_in(stated))
    if chosen.no_guess:
        solver.check_no_guess(size, chosen.logic)
    return chosen


def longest_streaks(fields: Fields) -> dict[tuple[str, BoardKind], int]:
    """Return the longest win streaks in player.json, by level and kind of board."""
    return {
        (it.choice("level", LEVELS), Options(**offered_in(it)).kind): it.number(
            "wins", 0, MOST_WINS
        )
        for it in map(Fields, fields.items("longest_streaks", dict, len(BoardKind) * len(LEVELS)))
    }


def days_won(fields: Fields, latest: int) -> list[date]:
    """Return player.json's daily win days. Raise `ExplainedError` if bad or after `latest`."""
    try:
        days = [date.fromisoformat(it) for it in fields.items("daily_days_won", str, MOST_DAYS)]
    except ValueError:
        raise wrong("daily_days_won") from None
    if days and max(days) > clock.moment(latest).date():
        raise wrong("daily_days_won")
    return days


def lessons(fields: Fields) -> list[str]:
    """Return player.json's finished lessons by name. Raise `ExplainedError` for an unknown one."""
    names = fields.items("lessons", str, len(LESSONS))
    if not LESSONS.keys() >= set(names):
        raise wrong("lessons")
    return names


def best_rush(fields: Fields) -> int:
    """Return player.json's best score in a rush, or 0. Raise `ExplainedError` if impossible."""
    return fields.number_or_none("best_rush", 0, rush.LENGTH) or 0
