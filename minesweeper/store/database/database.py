"""Opening the database, and its transactions."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, false, func, inspect, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from minesweeper.errors import StoreError
from minesweeper.store import migrations, tables
from minesweeper.store.database import engines
from minesweeper.store.database.syncing import LogSyncer, sync_file
from minesweeper.store.database.writer import Writer

# `check` writes this much, which is more than a move on the largest board does.
PROBE_BYTES = 48 * 1024


@dataclass(slots=True)
class _Answer:
    """What a request has done within `Database.answering`."""

    needs_sync: bool = False


class Database:
    """A SQLite or PostgreSQL database, which hands out transactions.

    When the database cannot be used, its methods raise `StoreError`.
    """

    def __init__(self, location: str, *, read_only: bool = False) -> None:
        """Connect to a path or URL. Nothing is read until `prepare` or a transaction."""
        self._url = engines.parse_location(location)
        self.name = engines.describe(self._url)
        self.is_sqlite = self._url.drivername == "sqlite"
        try:
            self._engine = engines.connect(self._url, read_only=read_only)
        except OSError as error:
            raise self._failure(error.strerror) from error
        self._syncer, self._writer = LogSyncer(self._engine), Writer(self._engine)
        self._begin = self._writer.transaction if self.is_sqlite else self._engine.begin
        self._answer = ContextVar[_Answer | None]("answer", default=None)
        driver_error: type[Exception] = self._engine.dialect.loaded_dbapi.Error
        self._errors = DBAPIError, PoolTimeoutError, driver_error

    @classmethod
    def existing(cls, location: str, *, read_only: bool = False) -> "Database":
        """Open a database, but raise `StoreError` if its file is missing or another program's."""
        url = engines.parse_location(location)
        if url.drivername == "sqlite":
            if not Path(str(url.database)).is_file():
                raise StoreError(f"There is no database at {url.database}.")
            with closing(cls(location, read_only=True)) as db, db.read() as tx:
                names = set(inspect(tx).get_table_names())
            if names and not names.issuperset([tables.secrets.name, tables.games.name]):
                raise StoreError(f"{db.name} is not a Minesweeper database.")
        return cls(location, read_only=read_only)

    def prepare(self) -> str:
        """Upgrade the schema, and return the secret that signs cookies, which is made if it is new.

        Every connection is then closed, so that the process may fork.
        """
        self.migrate()
        with self.write() as tx:
            engines.insert_if_new(tx, tables.secrets, name="cookie", value=secrets.token_hex(32))
            cookie = select(tables.secrets.c.value).where(tables.secrets.c.name == "cookie")
            secret: str = tx.execute(cookie).scalar_one()
        # A server may fork after this, and a connection must not cross a fork.
        self.close()
        return secret

    def migrate(self, to: str = "head") -> None:
        """Upgrade the schema to the version `to`, by default the newest."""
        with self.at_length() as connection:
            migrations.upgrade(connection, to)

    @contextmanager
    def at_length(self) -> Iterator[Connection]:
        """Yield a connection for slow work, with no time limit on statements.

        The caller commits. The connection is closed afterwards.
        """
        with self.explained(), self._engine.connect() as connection:
            if not self.is_sqlite:
                connection.connection.dbapi_connection.answer_seconds = None  # type: ignore[union-attr]
            try:
                yield connection
            finally:
                # Whatever has been set on it must not go back to the pool.
                connection.invalidate()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Yield a connection for queries that change nothing."""
        # A read may see a commit that is not on the disk yet.
        if answer := self._answer.get():
            answer.needs_sync = True
        with self.explained(), self._engine.connect() as tx:
            yield tx

    @contextmanager
    def write(self, *, durable: bool = True) -> Iterator[Connection]:
        """Yield a transaction, which commits when the block ends without an error.

        The commit is on the disk when the block ends or, inside `answering`, when that ends. With
        `durable=False` SQLite does not wait for the disk, and a power cut may undo the commit.
        """
        if answer := self._answer.get():
            answer.needs_sync |= durable
        try:
            with self._begin() as tx:
                yield tx
        except self._errors as error:
            raise self._failure(error) from error
        if durable:
            self.make_durable()

    def make_durable(self) -> None:
        """Wait until every commit so far is on the disk or, inside `answering`, have that wait."""
        if answer := self._answer.get():
            answer.needs_sync = True
        else:
            self.sync()

    @contextmanager
    def answering(self, before_waiting: Callable[[], object]) -> Iterator[None]:
        """Wait for the disk once, after the block, for all that was written or read in it.

        Wrap a request in this, so that its answer shows nothing that a power cut could undo.
        `before_waiting` is called first, if there is anything to wait for.
        """
        outside = self._answer.set(answer := _Answer())
        try:
            yield
        finally:
            self._answer.reset(outside)
            if answer.needs_sync and self.is_sqlite:
                before_waiting()
                self.sync()

    def sync(self) -> None:
        """Wait until every commit so far is on the disk. PostgreSQL's already are."""
        if self.is_sqlite:
            try:
                self._syncer.sync()
            except self._errors as error:
                raise self._failure(error) from error
            except OSError as error:
                raise self._failure(error.strerror) from error

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn the driver's errors into a `StoreError` that names this database."""
        try:
            yield
        except self._errors as error:
            raise self._failure(error) from error

    def check(self) -> None:
        """Raise `StoreError` unless a move could be stored now. A test row is written, briefly."""
        with self.write() as tx:
            # These change nothing, but wait for the same locks as a move.
            for table in (
                tables.players,
                tables.games,
                tables.game_states,
                tables.seats,
                tables.events,
            ):
                tx.execute(table.delete().where(false()))
            tx.execute(tables.probes.insert(), {"filler": secrets.token_bytes(PROBE_BYTES)})
        with self.write(durable=False) as tx:
            tx.execute(tables.probes.delete())

    def size(self) -> int:
        """Return how many bytes the database takes on the disk."""
        if self.is_sqlite:
            files = Path(self.name), Path(f"{self.name}-wal")
            return sum(file.stat().st_size for file in files if file.exists())
        with self.read() as tx:
            return int(
                tx.execute(select(func.pg_database_size(func.current_database()))).scalar_one()
            )

    def checkpoint(self) -> None:
        """Copy SQLite's write-ahead log into the database file now. Do nothing on PostgreSQL.

        Call this during long runs of writes. Otherwise some commit does it, while every other
        writer waits.
        """
        if self.is_sqlite:
            with self.read() as tx:
                tx.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")

    def backup(self, target: Path) -> None:
        """Write a consistent copy of a live SQLite database to a new file.

        Raises `StoreError` for PostgreSQL, or if the file exists or cannot be written.
        """
        if not self.is_sqlite:
            raise StoreError("This command copies SQLite databases. For PostgreSQL, use pg_dump.")
        try:
            target.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise StoreError(f"Cannot write the backup {target}: {error.strerror}.") from error
        try:
            with self._engine.connect() as source:
                source.exec_driver_sql("VACUUM INTO ?", (str(target.absolute()),))
            with target.open("r+b") as file:
                sync_file(file.fileno())
        except (DBAPIError, OSError) as error:
            target.unlink()
            cause = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise StoreError(f"Cannot copy {self.name} to {target}: {cause}.") from error

    def close(self) -> None:
        """Close every connection. A later transaction opens a new one."""
        self._syncer.close()
        self._writer.close()
        self._engine.dispose()

    def _failure(self, cause: object) -> StoreError:
        cause = cause.orig if isinstance(cause, DBAPIError) else cause
        # Later lines of a PostgreSQL error quote the row.
        reason = str(cause).partition("\n")[0].rstrip(".")
        return StoreError(f"Cannot use the database {self.name}: {reason}.")
