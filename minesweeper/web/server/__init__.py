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
LAST_CALL_SECONDS = 20
# A move gives Python's lock up at each query. Beside a long page, it waits this long for it again.
SWITCH_SECONDS = 0.0002


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, streams: Streams) -> None:
        super().__init__(config)
        self._streams = streams

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.end_all()
        # Connections that the system has accepted, and we have not, would be reset.
        deadline = time.monotonic() + 2
        while select(sockets or [], [], [], 0)[0] and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
        await asyncio.sleep(0.05)
        await super().shutdown(sockets)


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve until Ctrl+C or SIGTERM, and then answer every request that has arrived."""
    with app.app_context():
        kept = services()
    most = most_connections()
    # Streams must leave connections for the moves that they announce.
    streams = Streams(kept.notifications, most // 2)
    config = uvicorn.Config(
        Bridge(app, streams),
        http=limited_to(most),
        ws="none",
        lifespan="off",
        backlog=BACKLOG,
        limit_concurrency=most + 1,
        timeout_keep_alive=2 * IDLE_SECONDS,
        timeout_graceful_shutdown=LAST_CALL_SECONDS,
        # The app writes the log, and decides whether to believe a proxy.
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
    )
    sys.setswitchinterval(SWITCH_SECONDS)
    kept.start()
    # What start-up made lives for ever, so the collector need not pause to look through it.
    gc.freeze()
    try:
        with suppress(KeyboardInterrupt):
            _Server(config, streams).run([listener])
    finally:
        kept.close()
