"""`minesweeper copy`: copy one database into another, of either kind."""

from contextlib import closing

import click

from minesweeper.cli.settings import has_flag, read_settings, setting_options
from minesweeper.play.players import hosting
from minesweeper.store import Database


@click.command("copy", params=setting_options("database"))
@click.argument("databases", nargs=-1, required=True, metavar="[SOURCE] TARGET")
def run(databases: tuple[str, ...]) -> int:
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
    return 0
