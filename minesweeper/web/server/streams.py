"""Server-sent event streams, held on the event loop. Other threads make what they send."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from minesweeper.web.live import Source

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

# An empty event is sent this often. It keeps proxies from hanging up, and shows the page that its
# stream is alive.
PING_SECONDS = 25
# A stream whose client is further behind is ended. Its page opens another, which starts afresh.
MOST_WAITING = 32
# So many events are handed out in one turn of the loop, so that a move never waits for a crowd's.
EVENTS_PER_TURN = 4


class _Stream:
    """The events that one client has yet to be sent. Only the event loop may use it."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self.changed = asyncio.Event()
        self.ended = False
        self._ping()

    def add(self, data: str | None) -> None:
        """Queue an event. With None, or if too many are waiting, end the stream instead."""
        if data is None or self.ended or len(self.waiting) >= MOST_WAITING:
            self.end()
        else:
            self.waiting.append(data)
            self.changed.set()

    def end(self) -> None:
        """Drop what is waiting, and take no more."""
        self.ended = True
        self.waiting.clear()
        self._timer.cancel()
        self.changed.set()

    def _ping(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._ping)
        self.add("")


class Streams:
    """The open event streams, of which there may be `most`."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: set[_Stream] = set()
        self._ended = False
        self._lock = threading.Lock()
        self._pushed: deque[tuple[_Stream, str | None]] = deque()

    @property
    def has_room(self) -> bool:
        """Whether fewer than `most` streams are open, and `end_all` has not been called."""
        return len(self._open) < self._most and not self._ended

    def end_all(self) -> None:
        """End every open stream, and allow no new one."""
        self._ended = True
        for stream in self._open:
            stream.end()

    async def hold(
        self, source: Source, headers: list[tuple[bytes, bytes]], receive: Receive, send: Send
    ) -> None:
        """Send what `source` pushes, and an empty event at once and then every 25 seconds.

        The stream lasts until the client goes or falls behind, the source ends it, or `end_all`.
        """
        stream, gone = _Stream(), asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: stream.end())
        headers = [it for it in headers if it[0] != b"Content-Length"]
        self._open.add(stream)
        try:
            with source(partial(self._push, asyncio.get_running_loop(), stream)):
                await send({"type": "http.response.start", "status": 200, "headers": headers})
                while not (self._ended or stream.ended):
                    await send(_take_events(stream))
                    await stream.changed.wait()
            await send({"type": "http.response.body"})
        finally:
            self._open.remove(stream)
            stream.end()
            gone.cancel()

    def _push(self, loop: asyncio.AbstractEventLoop, stream: _Stream, data: str | None) -> None:
        """Pass an event from any thread to the loop."""
        with self._lock:
            self._pushed.append((stream, data))
            if len(self._pushed) > 1:
                return
        # The loop is closed if the server has just stopped.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._hand_out)

    def _hand_out(self) -> None:
        with self._lock:
            some = [self._pushed.popleft() for _ in range(min(len(self._pushed), EVENTS_PER_TURN))]
            if self._pushed:
                asyncio.get_running_loop().call_soon(self._hand_out)
        for stream, data in some:
            stream.add(data)


def _take_events(stream: _Stream) -> dict[str, Any]:
    """Empty a stream's queue into an ASGI message."""
    body = "".join(f"data:{it}\n\n" for it in stream.waiting).encode()
    stream.waiting.clear()
    stream.changed.clear()
    return {"type": "http.response.body", "body": body, "more_body": True}
