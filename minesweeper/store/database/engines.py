"""How each kind of database is connected to. Little else differs between them."""

import os
import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from minesweeper.errors import StoreError

# How long a request waits for a lock or a connection before it gives up.
PATIENCE_SECONDS = 3
# SQLite cuts its write-ahead log back to this many bytes.
LONGEST_LOG = 8 * 2**20


def parse_location(location: str) -> URL:
    """Turn a file's path or a database's URL into a SQLAlchemy URL, or raise `StoreError`."""
    if "://" not in location:
        try:
            return URL.create("sqlite", database=str(Path(location).expanduser().absolute()))
        except RuntimeError:
            raise StoreError(f"There is no home folder for {location}.") from None
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        # The text is not repeated: it may hold a password.
        raise StoreError("The database URL is not like postgresql://user@host/name.") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend == "sqlite" and url.database not in (None, "", ":memory:"):
        return parse_location(str(url.database))
    raise StoreError("The database must be a SQLite file or a postgresql:// URL.")


def describe(url: URL) -> str:
    """Return the database's name for a message: its path, or its URL with no user or password."""
    if url.drivername == "sqlite":
        return str(url.database)
    return URL.create("postgresql", None, None, url.host, url.port, url.database).render_as_string()


def connect(url: URL, *, read_only: bool) -> Engine:
    """Return a SQLAlchemy engine for the URL. Unless `read_only`, create a missing SQLite file."""
    if url.drivername == "sqlite":
        return _sqlite_for_reading(url) if read_only else _sqlite(url)
    engine = _postgres(url)
    if read_only:
        engine.update_execution_options(postgresql_readonly=True)
    return engine


def dialect_insert(tx: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Return an INSERT for this kind of database, which can take an ON CONFLICT clause."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)


def insert_if_new(tx: Connection, table: Table, **values: Any) -> None:
    """Insert a row, or do nothing if one with the same key exists."""
    tx.execute(dialect_insert(tx, table).values(values).on_conflict_do_nothing())


def lock_name(tx: Connection, name: str) -> None:
    """Lock something that has no row of its own, until the transaction ends."""
    # SQLite has one writer at a time anyway.
    if tx.dialect.name == "postgresql":
        tx.execute(select(func.pg_advisory_xact_lock(func.hashtext(name))))


def _sqlite(url: URL) -> Engine:
    path = Path(str(url.database))
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        # The file holds the cookie secret. Touching it later would drop this process's locks.
        path.touch(mode=0o600)
    engine = create_engine(
        url,
        # With no isolation level the driver leaves BEGIN to us.
        connect_args={"timeout": PATIENCE_SECONDS, "isolation_level": None},
        # Each connection holds two files open.
        pool_size=8,
        max_overflow=16,
        pool_timeout=PATIENCE_SECONDS,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        _use_write_ahead_log(connection)
        # Commits are synced by `syncing.py`. The second setting is for macOS.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(f"PRAGMA journal_size_limit = {LONGEST_LOG}")

    return engine


def _sqlite_for_reading(url: URL) -> Engine:
    """Return an engine that leaves the database and its log as they are, and leaves no new file."""
    path = Path(str(url.database)).resolve()
    if any(Path(f"{path}-{log}").exists() for log in ("wal", "journal")):
        # A connection that may write would fold the log into the database.
        access = "mode=ro"
    elif os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        # Reading makes -wal and -shm files, which only a connection that may write removes.
        access = "mode=rw"
    else:
        access = "immutable=1"

    def open_one() -> sqlite3.Connection:
        uri = f"{path.as_uri()}?{access}"
        return sqlite3.connect(uri, timeout=PATIENCE_SECONDS, isolation_level=None, uri=True)

    return create_engine(url, creator=open_one, hide_parameters=True)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for this switch, so processes that start together must retry it.
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _postgres(url: URL) -> Engine:
    try:
        from minesweeper.store.database import postgres
    except ImportError:
        raise StoreError(
            'PostgreSQL needs the "postgres" extra. In the checkout, run: pip install ".[postgres]"'
        ) from None
    return postgres.connect(url, PATIENCE_SECONDS)
