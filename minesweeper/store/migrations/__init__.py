"""Schema versions, run by Alembic. A released one is never edited."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select, text

from minesweeper.errors import StoreError

# Any number that no other program locks in the same PostgreSQL database.
ADVISORY_LOCK = 0x6D696E6573
# How many milliseconds to wait for another process that is migrating.
LONGEST_MIGRATION = 60 * 60 * 1000
# An upgrade of this many games shows a progress bar.
MANY_GAMES = 2000
FOLDER = Path(__file__).parent


def versions() -> list[str]:
    """Return every schema version, the oldest first."""
    scripts = ScriptDirectory(FOLDER)
    return [script.revision for script in scripts.walk_revisions()][::-1]


def upgrade(connection: Connection, to: str) -> None:
    """Migrate the database up to the version `to` in one transaction, and commit.

    Processes that start together take turns, and an upgrade that is killed changes nothing. Raises
    `StoreError` if the database is newer than this program, or a row would lose one it refers to.
    """
    if (version := version_of(connection)) == versions()[-1]:
        return
    sqlite = connection.dialect.name == "sqlite"
    if sqlite:
        # SQLite alters a table by dropping it, which would cascade to every row that refers to
        # it. The switch only works outside a transaction.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {LONGEST_MIGRATION}")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = {LONGEST_MIGRATION}")
        connection.execute(select(func.pg_advisory_xact_lock(ADVISORY_LOCK)))
    is_long = version and connection.scalar(text("SELECT count(*) FROM games")) >= MANY_GAMES
    config = Config(
        attributes={"connection": connection, "with_progress": _with_bar if is_long else iter}
    )
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, to)
    if sqlite and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise StoreError(
            f"The database was not upgraded, and is unchanged: a row of {orphan.table} "
            f"would refer to a missing row of {orphan.parent}."
        )
    connection.commit()


def version_of(connection: Connection) -> str | None:
    """Return the database's schema version, or None if it is empty.

    Raises `StoreError` if it is newer than this program.
    """
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in versions():
        raise StoreError(
            f"The database is from a newer Minesweeper (schema {current}; this one knows up to "
            f"{versions()[-1]}). Upgrade Minesweeper, or choose another --database."
        )
    return current


def _with_bar(steps: list[Callable[[], None]]) -> Iterator[Callable[[], None]]:
    """Yield a migration's steps, while a bar on standard error shows how many are done."""
    with click.progressbar(steps, label="Upgrading the database", file=sys.stderr) as bar:
        yield from bar
