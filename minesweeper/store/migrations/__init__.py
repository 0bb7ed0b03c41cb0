"""Schema versions, run by Alembic. A released one is never edited."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from minesweeper.store.engines import StoreError

# Any number that no other program locks in the same PostgreSQL database.
ADVISORY_LOCK = 0x6D696E6573


def versions() -> list[str]:
    """Every schema version, oldest first."""
    scripts = ScriptDirectory(Path(__file__).parent)
    return [script.revision for script in scripts.walk_revisions()][::-1]


def upgrade(tx: Connection, to: str = "head") -> None:
    """Migrate inside a write transaction, so that processes that start together do it once."""
    if tx.dialect.name == "postgresql":
        # Another process's migration may take longer than a request would wait.
        tx.exec_driver_sql("SET LOCAL lock_timeout = 0")
        tx.execute(select(func.pg_advisory_xact_lock(ADVISORY_LOCK)))
    current = MigrationContext.configure(tx).get_current_revision()
    if current is not None and current not in versions():
        raise StoreError(
            f"The database is from a newer Minesweeper (schema {current}; this one knows up to "
            f"{versions()[-1]}). Upgrade Minesweeper, or choose another --database."
        )
    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, to)
