"""SQLite's write transactions, which take turns among all threads and processes."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from minesweeper import waiting
from minesweeper.store.database import engines

# Most transactions are over in this time, so a writer blocks that long even on the event loop.
BRIEF_SECONDS = 0.002
# How often it looks meanwhile. SQLite's own wait sleeps for whole milliseconds, and then longer.
RETRY_SECONDS = 0.00005
LONGEST_SLEEP_SECONDS = 0.05


class Writer:
    """This process's one connection for writing. Each write empties other connections' caches."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.Lock()
        self._connection: Connection | None = None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Wait for the write lock, and yield a transaction that commits if the block succeeds.

        Raises the driver's "database is locked" after a wait of three seconds.
        """
        began = time.monotonic()
        while not (tx := self._try_to_begin()):
            waited = time.monotonic() - began
            if waited > engines.PATIENCE_SECONDS:
                raise sqlite3.OperationalError("database is locked")
            waiting.sleep(min(waited / 2, LONGEST_SLEEP_SECONDS))
        try:
            yield tx
            # SQLAlchemy knows of the transaction only if it has run one of the statements, which
            # for a move it has not. So the driver is told too.
            tx.commit()
            self._driver.commit()
        except BaseException as error:
            self._roll_back(tx, error)
            raise
        finally:
            self._lock.release()

    def close(self) -> None:
        """Close the connection. The next transaction opens a new one."""
        if self._connection:
            self._connection.invalidate()
            self._connection.close()
            self._connection = None

    def _try_to_begin(self) -> Connection | None:
        """Take this process's lock and then SQLite's, or return None if either stays taken."""
        deadline = time.monotonic() + BRIEF_SECONDS
        if not self._lock.acquire(timeout=BRIEF_SECONDS):
            return None
        try:
            tx = self._connection = self._connection or self._open()
            while not (has_begun := self._begin()) and time.monotonic() < deadline:
                time.sleep(RETRY_SECONDS)
        except BaseException:
            self.close()
            self._lock.release()
            raise
        if not has_begun:
            self._lock.release()
        return tx if has_begun else None

    def _roll_back(self, tx: Connection, error: BaseException) -> None:
        """Undo the transaction, and close the connection if it may be at fault."""
        with suppress(DBAPIError, sqlite3.Error):
            tx.rollback()
            self._driver.rollback()
            if not isinstance(error, DBAPIError | sqlite3.Error):
                return
        self.close()

    def _open(self) -> Connection:
        connection = self._engine.connect()
        self._driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        self._driver.execute("PRAGMA busy_timeout = 0")
        return connection

    def _begin(self) -> bool:
        try:
            self._driver.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return False
            raise
        return True
