"""Connections to PostgreSQL that never hang, and that a pooler such as PgBouncer accepts."""

import os
import time
from typing import Any

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

PING_AFTER_SECONDS = 1
PING_SECONDS = 2
# Longer than the wait for a lock, which the server ends by itself with a better message.
ANSWER_SECONDS = 5
# These timeouts are set by a query, because poolers refuse them as start-up options. One that the
# host has set is left as it is. The second frees a game that was locked by a machine that has died.
SET_UP = """
SELECT pg_backend_pid(), count(set_config(name, ours, false)) FROM pg_settings
JOIN (VALUES ('lock_timeout', %s), ('idle_in_transaction_session_timeout', '60s')) AS v (name, ours)
USING (name) WHERE source = 'default'
"""


class Connection(psycopg.Connection[Any]):
    """A connection that gives up when the server does not answer within `answer_seconds`.

    TCP's own timeouts do not help, because the kernel still answers for a frozen server.
    """

    answer_seconds: float | None = ANSWER_SECONDS

    def wait(self, gen: PQGen[Any], interval: float = 0.1, timeout: float | None = None) -> Any:
        """Wait for the server as psycopg does, but close the connection if that takes too long."""
        try:
            return super().wait(gen, interval, timeout or self.answer_seconds)
        except psycopg.OperationalError as error:
            if self.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
            self.close()
            raise psycopg.OperationalError("the server does not answer") from error


def connect(url: URL, patience: int) -> Engine:
    """Return an engine that waits at most `patience` seconds for a lock or a connection."""
    engine = create_engine(url, pool_size=8, pool_timeout=patience, hide_parameters=True)

    @event.listens_for(engine, "do_connect")
    def open_one(_dialect: object, _record: object, args: Any, named: dict[str, Any]) -> Connection:
        if "PGCONNECT_TIMEOUT" not in os.environ:
            named.setdefault("connect_timeout", patience)
        connection = Connection.connect(*args, **named)
        [(backend, _)] = connection.execute(SET_UP, [f"{patience}s"])
        connection.commit()
        if backend != connection.info.backend_pid:
            # This is a pooler. It may send a statement to a backend that has not prepared it.
            connection.prepare_threshold = None
        return connection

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
            connection.answer_seconds = PING_SECONDS
            try:
                engine.dialect.do_ping(connection)
            except psycopg.Error as error:
                raise DisconnectionError from error
            connection.answer_seconds = ANSWER_SECONDS
