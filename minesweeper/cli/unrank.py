"""`minesweeper unrank`: remove a name from a daily ranking."""

import sys
import unicodedata
from datetime import date

import click

from minesweeper.cli.settings import read_settings, setting_options
from minesweeper.play import nicknames
from minesweeper.play.daily import daily
from minesweeper.rules.size import LEVELS
from minesweeper.store import Database


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise click.BadParameter("a day is written YYYY-MM-DD") from None


def _nickname(text: str) -> str:
    """Check a nickname more loosely than a new one, so that any in a ranking can be given."""
    nickname = nicknames.tidy(text)
    if not nickname or any(unicodedata.category(it) in ("Cc", "Cs") for it in nickname):
        raise click.BadParameter("a nickname is made of visible characters")
    return nickname


@click.command("unrank", params=setting_options("database"))
@click.argument("day", type=_day)
@click.argument("level", type=click.Choice(list(LEVELS)))
@click.argument("nickname", type=_nickname)
def run(day: date, level: str, nickname: str) -> int:
    """Remove an entry from a daily ranking.

    DAY is the daily's day, as YYYY-MM-DD. NICKNAME is as the ranking has it. Put -- before one
    that starts with a dash.
    """
    db = Database.existing(read_settings().database)
    db.prepare()
    removed = daily.remove_from_ranking(db, day, level, nickname)
    db.close()
    ranking = f"the {level} ranking of {day}"
    if not removed:
        print(f"minesweeper: Nobody in {ranking} is called {nickname!r}.", file=sys.stderr)
        return 1
    print(f"Removed {removed} {'entry' if removed == 1 else 'entries'} from {ranking}.")
    return 0
