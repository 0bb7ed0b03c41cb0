"""Schema versions, run by Alembic. A released one is never edited."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from minesweeper.store.database.engines import StoreError

# Any number that no other program locks in the same PostgreSQL database.
ADVISORY_LOCK = 0x6D696E6573
# How many milliseconds to wait for another process that is migrating.
LONGEST_MIGRATION = 60 * 60 * 1000
FOLDER = Path(__file__).parent


def versions() -> list[str]:
    """Every schema version, oldest first."""
    scripts = ScriptDirectory(FOLDER)
    return [script.revision for script in scripts.walk_revisions()][::-1]


def upgrade(connection: Connection, to: str) -> None:
    """Migrate in one transaction, which processes that start together take in turn."""
    if version_of(connection) == versions()[-1]:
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
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, to)
    if sqlite and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise StoreError(
            f"The database was not upgraded, and is unchanged: a row of {orphan.table} "
            f"would refer to a missing row of {orphan.parent}."
        )
    connection.commit()


def version_of(connection: Connection) -> str | None:
    """None if it has no schema yet. One that is newer than this program is an error."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in versions():
        raise StoreError(
            f"The database is from a newer Minesweeper (schema {current}; this one knows up to "
            f"{versions()[-1]}). Upgrade Minesweeper, or choose another --database."
        )
    return current
