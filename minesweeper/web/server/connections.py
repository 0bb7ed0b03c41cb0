"""How many connections are held, and which give way."""

import asyncio
import sys
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MOST_CONNECTIONS = 10_000
# For the database, the workers' pipes, and connections that are being closed.
SPARE_FILES = 100
IDLE_SECONDS = 120


def most_connections() -> int:
    """As many as the open-file limit allows, once that is raised as far as it may be."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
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
    """A protocol under which a newcomer takes the place of the connection longest idle.

    A browser keeps six connections and opens another when it needs one, so nobody loses by it.
    One that has sent only part of a request counts as idle.
    """
    idle: dict[Any, asyncio.TimerHandle] = {}

    class Connection(HttpToolsProtocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(self.connections) > most and idle:
                next(iter(idle)).drop()
            self._rest()

        def on_headers_complete(self) -> None:
            self._wake()
            super().on_headers_complete()

        def on_response_complete(self) -> None:
            if not self.pipeline:
                self._rest()
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._wake()
            super().connection_lost(exc)

        def drop(self) -> None:
            self._wake()
            self.connections.discard(self)
            self.transport.abort()

        def _rest(self) -> None:
            self._wake()
            idle[self] = self.loop.call_later(IDLE_SECONDS, self.drop)

        def _wake(self) -> None:
            if timer := idle.pop(self, None):
                timer.cancel()

    return Connection
