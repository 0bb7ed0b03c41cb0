"""How each kind of database is connected to. Little else differs between them."""

import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

# How long a request waits for a lock or a connection before it gives up.
PATIENCE_SECONDS = 3
PING_AFTER_SECONDS = 1


class StoreError(Exception):
    """The database cannot be used, for now or at all. The message is one line for the host."""


def parse_location(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser().absolute()))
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
    """The database's name for a message, with no password."""
    if url.drivername == "sqlite":
        return str(url.database)
    return URL.create("postgresql", None, None, url.host, url.port, url.database).render_as_string()


def connect(url: URL) -> Engine:
    return _sqlite(url) if url.drivername == "sqlite" else _postgres(url)


def insert_if_new(tx: Connection, table: Table, **values: Any) -> None:
    """Insert a row, unless another process got there first."""
    insert = sqlite.insert if tx.dialect.name == "sqlite" else postgresql.insert
    tx.execute(insert(table).values(values).on_conflict_do_nothing())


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
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        _use_write_ahead_log(connection)
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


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
    # The second timeout frees a game that was locked by a machine that has since died.
    timeouts = f"-c lock_timeout={PATIENCE_SECONDS}s -c idle_in_transaction_session_timeout=60s"
    options = f"{timeouts} {url.query.get('options', '')}"
    try:
        engine = create_engine(
            url,
            connect_args={"connect_timeout": PATIENCE_SECONDS, "options": options},
            pool_size=8,
            pool_timeout=PATIENCE_SECONDS,
            hide_parameters=True,
        )
    except ImportError:
        raise StoreError(
            'PostgreSQL needs the "postgres" extra. In the checkout, run: pip install ".[postgres]"'
        ) from None
    _ping_idle_connections(engine)
    return engine


def _ping_idle_connections(engine: Engine) -> None:
    """Like `pool_pre_ping`, but a connection that has just worked is spared the round trip."""

    @event.listens_for(engine, "checkin")
    def note_use(_connection: object, record: ConnectionPoolEntry) -> None:
        record.info["used_at"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def ping(connection: Any, record: ConnectionPoolEntry, _proxy: object) -> None:
        now = time.monotonic()
        if now - record.info.get("used_at", now) > PING_AFTER_SECONDS:
            try:
                engine.dialect.do_ping(connection)
            except engine.dialect.loaded_dbapi.Error as error:
                raise DisconnectionError from error
