"""Starting and stopping the app within one server process."""

import asyncio
import gc
import signal
import socket
import time
from concurrent.futures import Future
from select import select
from typing import Any

from flask import Flask

from minesweeper.runtime import pools
from minesweeper.web.server import platforms
from minesweeper.web.server.bridge import Bridge
from minesweeper.web.server.streams import Receive, Send, Streams
from minesweeper.web.services import services

# A move releases Python's global lock at each query. While another thread renders a page, the move
# waits this long to get the lock back. The default is 5 ms.
SWITCH_SECONDS = 0.0002
# Python collects garbage whenever there are this many more objects than before. At its default, a
# few moves that wait together set that off, and it finds next to nothing.
OBJECTS_PER_COLLECTION = 10_000


class ServedApp:
    """The ASGI app of one process. It starts and closes the Flask app's services with uvicorn."""

    def __init__(self, app: Flask, listener: socket.socket, most_streams: int) -> None:
        with app.app_context():
            self._services = services()
        self._listener = listener
        self._streams = Streams(most_streams)
        self._bridge = Bridge(app, self._streams, moves_on_loop=self._services.db.is_sqlite)
        self._stopping: Future[None] | None = None

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        """Answer a request or, for the scope "lifespan", start up and later shut down."""
        if scope["type"] != "lifespan":
            return await self._bridge(scope, receive, send)
        await receive()
        self._start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._services.close()
        # One of uvicorn's workers would otherwise wait for these at its exit, for ever.
        for pool in pools.SMALL, pools.LARGE:
            pool.end_processes()
        return await send({"type": "lifespan.shutdown.complete"})

    def _start(self) -> None:
        platforms.set_switch_interval(SWITCH_SECONDS)
        self._services.start()
        # Objects made at start-up are never freed, so garbage collection can skip them.
        gc.freeze()
        gc.set_threshold(OBJECTS_PER_COLLECTION)
        loop, stop_uvicorn = asyncio.get_running_loop(), signal.getsignal(signal.SIGTERM)

        def on_signal(number: int, _frame: object) -> None:
            # After a second Ctrl+C, uvicorn would abandon the requests that are under way.
            if not self._stopping:
                stop = self._stop(stop_uvicorn, number)
                self._stopping = asyncio.run_coroutine_threadsafe(stop, loop)

        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, on_signal)

    async def _stop(self, stop_uvicorn: Any, number: int) -> None:
        """End the streams, accept the connections that are waiting, and pass the signal on."""
        self._streams.end_all()
        # Connections that the system has accepted, and we have not, would be reset.
        deadline = time.monotonic() + 2
        while select([self._listener], [], [], 0)[0] and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
        await asyncio.sleep(0.05)
        stop_uvicorn(number, None)
