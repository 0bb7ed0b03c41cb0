"""Connections to PostgreSQL that never hang, and that a pooler such as PgBouncer accepts."""

import os
import time
from typing import Any

import psycopg
from psycopg import generators
from psycopg.abc import PQGen
from psycopg.pq import ExecStatus, TransactionStatus
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

PING_AFTER_SECONDS = 1
PING_SECONDS = 2
# Longer than the wait for a lock, which the server ends by itself with a better message.
ANSWER_SECONDS = 5
# The two timeouts in milliseconds: the host's where they have set one, and else ours. The second
# frees a game that was locked by a machine that has died.
TIMEOUTS = """
SELECT name, CASE source WHEN 'default' THEN ours ELSE setting::int END FROM pg_settings
JOIN (VALUES ('lock_timeout', %s), ('idle_in_transaction_session_timeout', 60000)) AS v (name, ours)
USING (name)
"""


class Connection(psycopg.Connection[Any]):
    """A connection that gives up when the server does not answer within `answer_seconds`.

    TCP's own timeouts do not help, because the kernel still answers for a frozen server.
    """

    answer_seconds: float | None = ANSWER_SECONDS
    # Statements that each transaction begins with.
    local_settings = ""

    def cursor(self, *args: Any, **named: Any) -> Any:
        """Return a cursor, after beginning a transaction with `local_settings` if none is open.

        A pooler refuses settings at start-up, and may give each transaction another session. So
        they are sent with every BEGIN, in one round trip, which psycopg's own BEGIN cannot do.
        """
        is_idle = self.pgconn.transaction_status == TransactionStatus.IDLE
        if is_idle and self.local_settings and not self.autocommit:
            begin = "BEGIN READ ONLY" if self.read_only else "BEGIN"
            if self.isolation_level:
                begin += f" ISOLATION LEVEL {self.isolation_level.name.replace('_', ' ')}"
            self.pgconn.send_query(f"{begin}; {self.local_settings}".encode())
            for result in self.wait(generators.execute(self.pgconn)):
                if result.status != ExecStatus.COMMAND_OK:
                    raise psycopg.OperationalError(result.get_error_message())
        return super().cursor(*args, **named)

    def wait(self, gen: PQGen[Any], interval: float = 0.1, timeout: float | None = None) -> Any:
        """Wait for the server as psycopg does, but close the connection if that takes too long."""
        try:
            return super().wait(gen, interval, timeout or self.answer_seconds)
        except psycopg.OperationalError as error:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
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
        timeouts = connection.execute(TIMEOUTS, [patience * 1000]).fetchall()
        [(backend,)] = connection.execute("SELECT pg_backend_pid()")
        connection.commit()
        connection.local_settings = "; ".join(f"SET LOCAL {name} = {ms}" for name, ms in timeouts)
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
