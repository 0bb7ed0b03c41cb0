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
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from sqlalchemy import Engine

from minesweeper import waiting

# While the disk syncs within this time, the event loop makes the sync itself.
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
    """Syncs SQLite's write-ahead log. Those who wait at the same time share one sync."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.Lock()
        self._opened = ExitStack()
        self._connection: sqlite3.Connection | None = None
        self._data_version: int | None = None
        self._for_slow_disk = ThreadPoolExecutor(1, "sync")
        self._begun = 0  # How many syncs.
        # Of the latest sync.
        self._error: Exception | None = None
        self._is_quick = False

    def sync(self) -> None:
        """Return once all that any process has committed so far is on the disk."""
        begun = self._begun
        # Moves that have already arrived commit first, and so share this sync.
        waiting.sleep(0)
        # Waking a thread costs about as much as a quick sync. And if the loop went on, it would
        # play every newer move before it answered these.
        if self._is_quick or not waiting.is_on_loop():
            self._sync_unless_more_than(begun)
        else:
            waiting.wait(synced := self._for_slow_disk.submit(self._sync_unless_more_than, begun))
            synced.result()

    def close(self) -> None:
        """Wait for any sync under way, then close the log and the connection that watches it."""
        with self._lock:
            self._opened.close()
            self._connection = self._data_version = None

    def _sync_unless_more_than(self, begun: int) -> None:
        """Sync, unless more than `begun` syncs have begun. Raise the latest sync's error."""
        with self._lock:
            # An earlier sync will do too, if nothing is new.
            if self._begun == begun and (self._has_changed() or self._error):
                self._begun += 1
                try:
                    self._sync_log()
                    self._error = None
                except Exception as error:
                    self._error, self._is_quick = error, False
            if self._error:
                raise self._error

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
            self._opened = opened.pop_all()
        return connection

    def _sync_log(self) -> None:
        if self._error:
            # The system may have given up on part of the log, and would not say so again. After a
            # power cut, SQLite would drop every commit past that part. So the log is emptied.
            with self._engine.connect() as connection:
                if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    raise sqlite3.OperationalError("database is locked")
        began = time.monotonic()
        sync_file(self._log)
        self._is_quick = time.monotonic() < began + QUICK_SECONDS
