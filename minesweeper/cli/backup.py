"""`minesweeper backup`: copy a SQLite database to a file."""

from contextlib import closing
from pathlib import Path

import click

from minesweeper.cli.settings import read_settings, setting_options
from minesweeper.store import Database


@click.command("backup", params=setting_options("database"))
@click.argument("file", type=Path)
def run(file: Path) -> int:
    """Copy a SQLite database, even while it is in use.

    FILE is where to write, and must not exist.
    """
    with closing(Database.existing(read_settings().database, read_only=True)) as db:
        db.backup(file)
    print(f"Copied {db.name} to {file}")
    return 0
