"""The built-in server. uvicorn's event loop holds connections and streams, and threads run Flask.

So an idle browser, a slow sender or an open stream costs no thread.
"""

import asyncio
import gc
import socket
import sys
import time
from contextlib import suppress
from select import select

import uvicorn
from flask import Flask

from minesweeper.web.server.bridge import Bridge
from minesweeper.web.server.connections import IDLE_SECONDS, limited_to, most_connections
from minesweeper.web.server.streams import Streams
from minesweeper.web.services import services

BACKLOG = 2048
# How long requests that are under way get to finish, once the server is told to stop.
SHUTDOWN_SECONDS = 20
# A move releases Python's global lock at each query. While another thread renders a page, the move
# waits this long to get the lock back. The default is 5 ms.
SWITCH_SECONDS = 0.0002


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, streams: Streams) -> None:
        super().__init__(config)
        self._streams = streams

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End the streams, accept the connections that are waiting, and then stop as usual."""
        self._streams.end_all()
        # Connections that the system has accepted, and we have not, would be reset.
        deadline = time.monotonic() + 2
        while select(sockets or [], [], [], 0)[0] and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
        await asyncio.sleep(0.05)
        await super().shutdown(sockets)


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve the app until Ctrl+C or SIGTERM, and then answer every request that has arrived."""
    with app.app_context():
        kept = services()
    most = most_connections()
    # Streams get at most half of the connections, so that there are always some left for moves.
    streams = Streams(kept.notifications, most // 2)
    config = uvicorn.Config(
        Bridge(app, streams, moves_on_loop=kept.db.is_sqlite),
        http=limited_to(most),
        ws="none",
        lifespan="off",
        backlog=BACKLOG,
        limit_concurrency=most + 1,
        timeout_keep_alive=2 * IDLE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        # The app writes the log, and decides whether to believe a proxy.
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
    )
    sys.setswitchinterval(SWITCH_SECONDS)
    kept.start()
    # Objects made at start-up are never freed, so the garbage collector need not pause for them.
    gc.freeze()
    try:
        with suppress(KeyboardInterrupt):
            _Server(config, streams).run([listener])
    finally:
        kept.close()
