"""Getting SQLite's commits onto the disk, with one sync for all that are waiting.

With `synchronous=FULL`, SQLite would sync each commit by itself, while it holds the write lock. So
it runs with `NORMAL`, which leaves out only that sync of the write-ahead log, and we make it here.
SQLite still syncs the log before it copies it into the database, and the database before it reuses
the log. A commit is therefore safe after a sync of the log, in whichever file it is by then.
"""

import os
import sqlite3
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from queue import SimpleQueue

from sqlalchemy import Engine

from minesweeper import waiting

# While the disk syncs within this time, a move blocks that long for it even on the event loop.
QUICK_SECONDS = 0.0015

if sys.platform == "darwin":
    import fcntl

    def sync_file(descriptor: int) -> None:
        """Wait until all that was written to the open file is on the disk."""
        # On macOS, fsync leaves the data in the drive's cache.
        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)

else:
    # This leaves out only the file's times, which would take a second write to the disk.
    sync_file = getattr(os, "fdatasync", os.fsync)


class LogSyncer:
    """Syncs SQLite's write-ahead log on a thread of its own. Those who wait share one sync."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.Lock()
        self._opened = ExitStack()
        self._connection: sqlite3.Connection | None = None
        self._data_version: int | None = None
        self._latest = Future[None]()
        self._orders = SimpleQueue[Future[None] | None]()
        self._ordered = self._begun = 0  # How many syncs.
        self._has_failed = self._is_quick = False  # Of the latest sync.

    def sync(self) -> None:
        """Return once all that any process has committed so far is on the disk."""
        begun = self._begun
        # Moves that have already arrived commit first, and so share this sync.
        waiting.sleep(0)
        with self._lock:
            # Any sync that begins after this call will do, and an earlier one if nothing is new.
            is_first = self._ordered == begun and (self._has_changed() or self._has_failed)
            if is_first:
                self._latest = Future()
                self._orders.put(self._latest)
                self._ordered += 1
            latest = self._latest
        if is_first and self._is_quick:
            # If the loop went on, it would play every newer move before it answered these.
            with suppress(TimeoutError):
                latest.result(QUICK_SECONDS)
        waiting.wait(latest)
        latest.result()

    def close(self) -> None:
        """Wait for any sync under way, then close the log and the connection that watches it."""
        with self._lock:
            self._opened.close()
            self._connection = self._data_version = None

    def _has_changed(self) -> bool:
        """Return whether anything has been committed since this was last asked."""
        self._connection = self._connection or self._open()
        # This number changes after a commit by any other connection, and this one never writes.
        [(version,)] = self._connection.execute("PRAGMA data_version")
        before, self._data_version = self._data_version, version
        return bool(before != version)

    def _open(self) -> sqlite3.Connection:
        pooled = self._engine.raw_connection()
        connection: sqlite3.Connection = pooled.driver_connection  # type: ignore[assignment]
        pooled.detach()
        with ExitStack() as opened:
            opened.enter_context(closing(pooled))
            # The log exists from a connection's first read, for as long as that is open.
            connection.execute("PRAGMA data_version").fetchall()
            # The main database comes first. A pooled connection may also list a temporary one.
            [(_, _, path), *_] = connection.execute("PRAGMA database_list")
            # Closing a descriptor drops this process's locks on its file, but the log has none.
            # The log stays open, since only then does a sync report every failed write. It is
            # opened for writing because Windows syncs no other file.
            self._log = os.open(f"{path}-wal", os.O_RDWR)
            opened.callback(os.close, self._log)
            thread = threading.Thread(target=self._take_orders, name="sync", daemon=True)
            thread.start()
            opened.callback(thread.join)
            opened.callback(self._orders.put, None)
            self._opened = opened.pop_all()
        return connection

    def _take_orders(self) -> None:
        while order := self._orders.get():
            self._begun += 1
            try:
                self._sync_log()
            except Exception as error:
                self._has_failed = True
                order.set_exception(error)
            else:
                self._has_failed = False
                order.set_result(None)

    def _sync_log(self) -> None:
        if self._has_failed:
            # The system may have given up on part of the log, and would not say so again. After a
            # power cut, SQLite would drop every commit past that part. So the log is emptied.
            with self._engine.connect() as connection:
                if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    raise sqlite3.OperationalError("database is locked")
        began = time.monotonic()
        sync_file(self._log)
        self._is_quick = time.monotonic() < began + QUICK_SECONDS
