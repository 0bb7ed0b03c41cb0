"""Sharing new connections evenly between the server's processes, which listen on one socket.

Left to race for them, one idle process may get nine in ten. Its players would then queue while
another core has nothing to do.
"""

import asyncio
import socket
from collections.abc import Callable
from ctypes import c_int64
from typing import Any

import uvloop

# A process may accept this many connections more than its share. Past that, it leaves each one to
# the others for so long, and then takes it if they have not.
MOST_AHEAD = 4
HOLD_BACK_SECONDS = 0.002


class SharingLoop(uvloop.Loop):
    """An event loop for one of `workers` processes. `accepted` counts the connections of all."""

    def __init__(self, workers: int, accepted: c_int64) -> None:
        super().__init__()
        self._workers, self._accepted = workers, accepted

    async def create_server(  # type: ignore[override]
        self, make_protocol: Callable[[], asyncio.Protocol], *, sock: socket.socket, **_: Any
    ) -> "_Acceptor":
        """Start to accept connections on a socket that is already listening."""
        return _Acceptor(make_protocol, sock, self._workers, self._accepted)


class _Acceptor:
    """Accepts one process's share of the connections. It stands in for an `asyncio.Server`."""

    def __init__(
        self,
        make_protocol: Callable[[], asyncio.Protocol],
        listener: socket.socket,
        workers: int,
        accepted: c_int64,
    ) -> None:
        self._make_protocol, self._listener = make_protocol, listener
        self._workers, self._accepted = workers, accepted
        self._counted, self._ahead = accepted.value, 0.0
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        listener.setblocking(False)
        self._loop.add_reader(listener, self._on_arrival)

    def close(self) -> None:
        self._loop.remove_reader(self._listener)
        if self._timer:
            self._timer.cancel()

    async def wait_closed(self) -> None:
        pass

    def _on_arrival(self) -> None:
        accepted = self._accepted.value
        share = (accepted - self._counted) / self._workers
        self._counted, self._ahead = accepted, max(self._ahead - share, 0)
        if self._ahead >= MOST_AHEAD or not self._accept():
            self._loop.remove_reader(self._listener)
            self._timer = self._loop.call_later(HOLD_BACK_SECONDS, self._resume)

    def _resume(self) -> None:
        self._accept()
        self._loop.add_reader(self._listener, self._on_arrival)

    def _accept(self) -> bool:
        """Accept a connection if one is waiting. Return False after an error."""
        try:
            connection, _ = self._listener.accept()
        except OSError as error:
            return isinstance(error, BlockingIOError)
        # With no lock a count may be lost, which does no harm.
        self._accepted.value += 1
        self._ahead = min(self._ahead + 1, 2 * MOST_AHEAD)
        self._loop.create_task(self._loop.connect_accepted_socket(self._make_protocol, connection))
        return True
