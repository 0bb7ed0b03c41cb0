"""Remove an entry from a daily ranking."""

import argparse
import sys
from datetime import date

from minesweeper.cli.settings import add_settings, read_settings
from minesweeper.play import daily
from minesweeper.rules.size import LEVELS
from minesweeper.store import Database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("day", type=_day, metavar="DAY", help="the UTC day, as YYYY-MM-DD")
    parser.add_argument("level", choices=LEVELS, metavar="LEVEL", help=", ".join(LEVELS))
    parser.add_argument(
        "nickname", type=_nickname, metavar="NICKNAME", help="as the ranking has it"
    )
    add_settings(parser, "database")


def run(args: argparse.Namespace) -> int:
    db = Database.existing(read_settings(args).database)
    db.prepare()
    removed = daily.remove_from_ranking(db, args.day, args.level, args.nickname)
    db.close()
    ranking = f"the {args.level} ranking of {args.day}"
    if not removed:
        print(f"minesweeper: Nobody in {ranking} is called {args.nickname!r}.", file=sys.stderr)
        return 1
    print(f"Removed {removed} {'entry' if removed == 1 else 'entries'} from {ranking}.")
    return 0


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("a day is written YYYY-MM-DD") from None


def _nickname(text: str) -> str:
    try:
        return daily.clean_nickname(text)
    except daily.NicknameError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
