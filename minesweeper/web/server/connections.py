"""Limiting the number of open connections, and closing idle ones to make room."""

import asyncio
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from minesweeper.web.server import platforms
from minesweeper.web.server.upgrades import IgnoringUpgrades

MOST_CONNECTIONS = 10_000
# Files kept free for the database, the workers' pipes, and connections that are being closed.
SPARE_FILES = 100
# Sockets kept free for the listener, the event loop itself, and connections that are being refused.
SPARE_SOCKETS = 32
IDLE_SECONDS = 120


def most_connections() -> int:
    """Raise the process's limit on open files if allowed, and return how many connections fit.

    That is at most 10,000, or 480 on Windows, with some files or sockets kept spare.
    """
    if platforms.IS_WINDOWS:
        return platforms.MOST_WINDOWS_SOCKETS - SPARE_SOCKETS
    import resource

    wanted = MOST_CONNECTIONS + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft == resource.RLIM_INFINITY or soft >= allowed:
        soft = allowed
    else:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            soft = allowed
    return max(soft - SPARE_FILES, soft // 4)


def limited_to(most: int) -> type[HttpToolsProtocol]:
    """Return a uvicorn protocol that, past `most` connections, closes the one longest idle.

    It also closes any that is idle for two minutes. A connection that has sent only part of its
    headers counts as idle. uvicorn's own limit would refuse the newcomer instead.

    The methods overridden here are not public in uvicorn. tests/hosting/test_server.py fails if a
    new version stops calling them.
    """
    idle: dict[Any, asyncio.TimerHandle] = {}

    class Connection(IgnoringUpgrades):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(self.connections) > most and idle:
                next(iter(idle)).drop()
            self._mark_idle()

        def on_headers_complete(self) -> None:
            self._mark_busy()
            super().on_headers_complete()

        def on_response_complete(self) -> None:
            if not self.pipeline:
                self._mark_idle()
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._mark_busy()
            super().connection_lost(exc)

        def drop(self) -> None:
            """Close the connection at once, and stop counting it."""
            self._mark_busy()
            self.connections.discard(self)
            self.transport.abort()

        def _mark_idle(self) -> None:
            self._mark_busy()
            idle[self] = self.loop.call_later(IDLE_SECONDS, self.drop)

        def _mark_busy(self) -> None:
            if timer := idle.pop(self, None):
                timer.cancel()

    return Connection
