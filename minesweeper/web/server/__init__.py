"""The built-in server, in one process or several.

uvicorn's event loop holds connections and streams, so an idle browser, a slow sender or an open
stream costs no thread.
"""

import logging
import multiprocessing
import shutil
import signal
import socket
import sys
import threading
from asyncio import AbstractEventLoop
from collections.abc import Callable
from ctypes import c_int64
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from flask import Flask
from uvicorn.supervisors import Multiprocess

from minesweeper.config import Config
from minesweeper.store import RateCounts, StoreError
from minesweeper.web.app import create_app
from minesweeper.web.guards.access_log import log_to_stderr
from minesweeper.web.server import platforms
from minesweeper.web.server.connections import IDLE_SECONDS, limited_to, most_connections
from minesweeper.web.server.process import ServedApp
from minesweeper.web.services import services

log = logging.getLogger(__name__)

BACKLOG = 2048
# How long requests that are under way get to finish, once the server is told to stop.
SHUTDOWN_SECONDS = 20
# A worker that is silent for this long is replaced. A slow machine needs some of it to start one.
FROZEN_SECONDS = 60


class _Options(uvicorn.Config):
    """uvicorn's settings. They are pickled for each worker, which then makes its own app."""

    def __init__(
        self, make_app: Callable[[], Flask], listener: socket.socket, workers: int
    ) -> None:
        self._make_app, self._listener = make_app, listener
        self._accepted = multiprocessing.RawValue(c_int64, 0) if workers > 1 else None
        super().__init__(
            "",
            workers=workers,
            loop=platforms.event_loop(),
            ws="none",
            lifespan="on",
            backlog=BACKLOG,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            timeout_worker_healthcheck=FROZEN_SECONDS,
            # The app writes the log, and decides whether to believe a proxy.
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )

    def get_loop_factory(self) -> Callable[[], AbstractEventLoop] | None:
        """Return what makes the loop, and let the serving process end normally after a signal.

        Once it has stopped, uvicorn raises the signal again for the handler that it found. The
        default one would end the process before its solver's processes are cleared away.
        """
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, lambda *_: self.loaded or sys.exit(0))
        if self._accepted is None or platforms.IS_WINDOWS:
            return super().get_loop_factory()
        # This needs uvloop, which Windows lacks.
        from minesweeper.web.server.accepting import SharingLoop

        return partial(SharingLoop, self.workers, self._accepted)

    def load(self) -> None:
        """Make the app and set the limit on connections, in the process that will serve."""
        most = most_connections()
        self.http, self.limit_concurrency = limited_to(most), most + 1
        # Streams get at most half of the connections, so that there are always some left for moves.
        self.app = ServedApp(self._make_app(), self._listener, most_streams=most // 2)
        super().load()


class _Supervisor(Multiprocess):
    def __init__(self, options: _Options, listener: socket.socket, up_since: c_int64) -> None:
        self._up_since = up_since
        hang_up = getattr(signal, "SIGHUP", None)
        is_under_nohup = hang_up and signal.getsignal(hang_up) == signal.SIG_IGN
        super().__init__(options, sockets=[listener])
        if hang_up and is_under_nohup:
            signal.signal(hang_up, signal.SIG_IGN)

    def handle_hup(self) -> None:
        """Stop when the terminal closes, as one process does. uvicorn would start new workers."""
        self.should_exit.set()

    def keep_subprocess_alive(self) -> None:
        """Replace dead workers as uvicorn does, and at once even if one dies while it is asked."""
        for worker in self.processes:
            # With the worker's end of the pipe open here too, its death would not end the wait.
            worker.child_conn.close()
        before = self.processes.copy()
        super().keep_subprocess_alive()
        if set(before).isdisjoint(self.processes):
            self._up_since.value = 0
        for dead in set(before) - set(self.processes):
            log.error("Server process %s ended with %s, and is replaced.", dead.pid, dead.exitcode)


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve the app until Ctrl+C or SIGTERM, and then answer every request that has arrived."""
    uvicorn.Server(_Options(lambda: app, listener, workers=1)).run([listener])


def serve_with_workers(config: Config, listener: socket.socket) -> None:
    """Serve like `serve`, from `config.workers` processes, and replace any of them that dies."""
    listener.listen(BACKLOG)
    with TemporaryDirectory(prefix="minesweeper-", ignore_cleanup_errors=True) as folder:
        counts = Path(folder, "rate-counts.db")
        RateCounts(str(counts)).close()
        # Since when some worker has been serving, in memory that they share, or 0 if none is.
        up_since = multiprocessing.RawValue(c_int64, 0)
        make_app = partial(_workers_app, config, counts, up_since)
        _Supervisor(_Options(make_app, listener, config.workers), listener, up_since).run()


def _workers_app(config: Config, counts: Path, up_since: c_int64) -> Flask:
    """Make the app of one worker, and have the worker stop if its supervisor is killed."""
    log_to_stderr()

    def stop_with_supervisor() -> None:
        supervisor = multiprocessing.parent_process()
        assert supervisor is not None
        supervisor.join()
        shutil.rmtree(counts.parent, ignore_errors=True)
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=stop_with_supervisor, daemon=True).start()
    try:
        app = create_app(config, RateCounts(str(counts)))
    except StoreError as error:
        log.error("%s", error)
        up_since.value = 0
        sys.exit(1)
    with app.app_context():
        services().referee.share_uptime(up_since)
    return app
