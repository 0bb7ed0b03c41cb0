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
from collections.abc import Callable
from contextlib import suppress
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
        super().__init__(
            "",
            workers=workers,
            loop=platforms.event_loop(),
            ws="none",
            lifespan="on",
            backlog=BACKLOG,
            timeout_keep_alive=2 * IDLE_SECONDS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            timeout_worker_healthcheck=FROZEN_SECONDS,
            # The app writes the log, and decides whether to believe a proxy.
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )

    def load(self) -> None:
        """Make the app and set the limit on connections, in the process that will serve."""
        most = most_connections()
        self.http, self.limit_concurrency = limited_to(most), most + 1
        # Streams get at most half of the connections, so that there are always some left for moves.
        self.app = ServedApp(self._make_app(), self._listener, most_streams=most // 2)
        super().load()


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """Replace dead workers as uvicorn does, and at once even if one dies while it is asked."""
        for worker in self.processes:
            # With the worker's end of the pipe open here too, its death would not end the wait.
            worker.child_conn.close()
        super().keep_subprocess_alive()


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve the app until Ctrl+C or SIGTERM, and then answer every request that has arrived."""
    with suppress(KeyboardInterrupt):
        uvicorn.Server(_Options(lambda: app, listener, workers=1)).run([listener])


def serve_with_workers(config: Config, listener: socket.socket) -> None:
    """Serve like `serve`, from `config.workers` processes, and replace any of them that dies."""
    listener.listen(BACKLOG)
    with TemporaryDirectory(prefix="minesweeper-", ignore_cleanup_errors=True) as folder:
        counts = Path(folder, "rate-counts.db")
        RateCounts(str(counts)).close()
        make_app = partial(_workers_app, config, counts)
        _Supervisor(_Options(make_app, listener, config.workers), sockets=[listener]).run()


def _workers_app(config: Config, counts: Path) -> Flask:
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
        return create_app(config, RateCounts(str(counts)))
    except StoreError as error:
        log.error("%s", error)
        sys.exit(1)
