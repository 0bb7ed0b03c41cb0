"""The commands with which a host looks after a database."""

import sys
import unicodedata
from contextlib import closing
from datetime import date
from pathlib import Path

import click

from minesweeper.cli.settings import has_flag, read_settings, setting_options
from minesweeper.config import Config
from minesweeper.play import nicknames
from minesweeper.play.daily import daily
from minesweeper.play.players import hosting, linking
from minesweeper.rules.size import LEVELS
from minesweeper.runtime import clock
from minesweeper.store import Database
from minesweeper.web import network


@click.command(params=setting_options("database"))
@click.argument("file", type=Path)
def backup(file: Path) -> None:
    """Copy a SQLite database, even while it is in use.

    FILE is where to write, and must not exist.
    """
    with closing(Database.existing(read_settings().database, read_only=True)) as db:
        db.backup(file)
    print(f"Copied {db.name} to {file}")


@click.command(params=setting_options("database"))
@click.argument("databases", nargs=-1, required=True, metavar="[SOURCE] TARGET")
def copy(databases: tuple[str, ...]) -> None:
    """Copy all of one database into an empty other, and check the copy.

    Each is a SQLite file or a postgresql:// URL. SOURCE defaults to --database. Stop the server
    first: moves made during the copy are not in it. Other users can see a command line, so give a
    password in PGPASSWORD or ~/.pgpass, and not in the URL.
    """
    if len(databases) + has_flag("database") > 2:
        raise click.UsageError("Give one source and one target.")
    location = databases[0] if len(databases) == 2 else read_settings().database
    with closing(Database.existing(location, read_only=True)) as source:
        target, rows, it = hosting.copy(source, databases[-1])
    print(f"Copied {source.name} to {target}.")
    print(
        f"Players: {it.players:,}. Games: {it.games:,}. All {rows:,} rows were read back and match."
    )


@click.command(params=setting_options("database"))
def stats() -> None:
    """Count a database's players and games, even while it is in use."""
    with closing(Database.existing(read_settings().database, read_only=True)) as db:
        size, it = db.size(), hosting.stats(db)
    lately = f"in the last {hosting.RECENT_DAYS} days"
    unfinished = it.games - it.won - it.lost
    print(f"Database: {db.name}")
    print(f"Size:     {size / 1e6:,.1f} MB")
    print(f"Players:  {it.players:,} ({it.active_players:,} played {lately})")
    print(f"Games:    {it.games:,} ({it.recent_games:,} {lately})")
    print(f"Results:  {it.won:,} won, {it.lost:,} lost, {unfinished:,} unfinished")


@click.command(params=setting_options("database", "host", "port"))
@click.option("--link", "player_id", metavar="ID", help="Print this player's private link.")
def players(player_id: str | None) -> None:
    """List the players, or give one their history back.

    Whoever opens a player's private link gets their games, with those that the browser has.
    """
    if player_id is None:
        _print_list(read_settings())
    else:
        _print_link(read_settings(), player_id)


def _print_list(config: Config) -> None:
    with closing(Database.existing(config.database, read_only=True)) as db:
        listed = hosting.list_players(db)
    print(f"{'ID':22}  {'Games':>7}  Last visit (UTC)  Nickname")
    for it in listed:
        visit = f"{clock.moment(it.last_visit):%Y-%m-%d %H:%M}"
        print(f"{it.id:22}  {it.games:>7}  {visit}  {it.nickname or ''}".rstrip())


def _print_link(config: Config, player_id: str) -> None:
    with closing(Database.existing(config.database)) as db:
        db.prepare()
        link = linking.link_for(db, player_id) if player_id.isprintable() else None
    if link is None:
        raise click.ClickException(f"No player has the id {player_id!r}.")
    host = "127.0.0.1" if config.host.strip("[]") in network.EVERY_ADDRESS else config.host
    print(f"http://{network.netloc(host, config.port)}/link/{link}")
    print("On another device, put the game's own address before /link/.", file=sys.stderr)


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


@click.command(params=setting_options("database"))
@click.argument("day", type=_day)
@click.argument("level", type=click.Choice(list(LEVELS)))
@click.argument("nickname", type=_nickname)
def unrank(day: date, level: str, nickname: str) -> None:
    """Remove an entry from a daily ranking.

    DAY is the daily's day, as YYYY-MM-DD. NICKNAME is as the ranking has it. Put -- before one
    that starts with a dash.
    """
    with closing(Database.existing(read_settings().database)) as db:
        db.prepare()
        removed = daily.remove_from_ranking(db, day, level, nickname)
    ranking = f"the {level} ranking of {day}"
    if not removed:
        raise click.ClickException(f"Nobody in {ranking} is called {nickname!r}.")
    print(f"Removed {removed} {'entry' if removed == 1 else 'entries'} from {ranking}.")
