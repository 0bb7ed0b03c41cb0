"""`minesweeper stats`: count a database's players and games."""

from contextlib import closing

import click

from minesweeper.cli.settings import read_settings, setting_options
from minesweeper.play.players import hosting
from minesweeper.store import Database


@click.command("stats", params=setting_options("database"))
def run() -> int:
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
    return 0
