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


class _JoiningWrites:
    """The transport for one answer that has a body, which sends its headers together with that.

    uvicorn writes them apart, which takes two system calls and two packets.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self.close = transport, transport.close
        self._held: bytes | None = None

    def write(self, data: bytes) -> None:
        if self._held is None:
            self._held = data
        else:
            self._transport.write(self._held + data)
            self._held = b""


def limited_to(most: int) -> type[HttpToolsProtocol]:
    """Return a uvicorn protocol that, past `most` connections, closes the one longest idle.

    It also closes any that is idle for two minutes. A connection that has sent only part of its
    headers counts as idle. uvicorn's own limit would refuse the newcomer instead.

    The methods overridden here are not public in uvicorn. tests/hosting/test_server.py fails if a
    new version stops calling them.
    """
    idle: dict[Any, None] = {}  # The longest idle comes first.

    class Connection(IgnoringUpgrades):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(self.connections) > most and idle:
                next(iter(idle)).drop()
            idle[self] = None
            # uvicorn starts this timer only after an answer.
            self.timeout_keep_alive_task = self.loop.call_later(IDLE_SECONDS, self.drop)

        def on_headers_complete(self) -> None:
            self._mark_busy()
            super().on_headers_complete()
            if self.scope.get("method") == "POST" and not self.expect_100_continue:
                self.cycle.transport = _JoiningWrites(self.transport)  # type: ignore[assignment]

        def on_response_complete(self) -> None:
            if not self.pipeline:
                idle[self] = None
            super().on_response_complete()

        def timeout_keep_alive_handler(self) -> None:
            self.drop()

        def connection_lost(self, exc: Exception | None) -> None:
            self._mark_busy()
            super().connection_lost(exc)

        def drop(self) -> None:
            """Close the connection at once, and stop counting it."""
            self._mark_busy()
            self.connections.discard(self)
            self.transport.abort()

        def _mark_busy(self) -> None:
            idle.pop(self, None)
            self._unset_keepalive_if_required()

    return Connection
