"""Write a consistent copy of a SQLite database, even while it is in use."""

import argparse
from pathlib import Path

from minesweeper.cli.settings import add_settings, read_settings
from minesweeper.store import Database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write; must not exist")
    add_settings(parser, "database")


def run(args: argparse.Namespace) -> int:
    db = Database.existing(read_settings(args).database)
    db.backup(args.file)
    print(f"Copied {db.name} to {args.file}")
    return 0
