"""Server-sent event streams, held on the event loop. An event only says that something changed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from minesweeper.runtime.notifications import Notifications

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

ANYTHING = ""
# An event is sent at least this often. It keeps proxies from hanging up, and replaces a lost one.
QUIET_SECONDS = 25


class Streams:
    """The open event streams, of which there may be `most`."""

    def __init__(self, notifications: Notifications, most: int) -> None:
        self._notifications, self._most = notifications, most
        self._open: set[asyncio.Event] = set()
        self._ended = False

    @property
    def has_room(self) -> bool:
        """Whether fewer than `most` streams are open, and `end_all` has not been called."""
        return len(self._open) < self._most and not self._ended

    def end_all(self) -> None:
        """End every open stream, and allow no new one."""
        self._ended = True
        for changed in self._open:
            changed.set()

    async def hold(
        self,
        channels: dict[str, str],
        headers: list[tuple[bytes, bytes]],
        receive: Receive,
        send: Send,
    ) -> None:
        """Send an event when a channel is notified, until the client goes or `end_all` is called.

        `channels` maps the name that each event carries to its channel. A nameless event is sent at
        once, in case something has already changed, and after every 25 quiet seconds.
        """
        loop, changed, names = asyncio.get_running_loop(), asyncio.Event(), {ANYTHING}

        def note(name: str) -> None:
            names.add(name)
            changed.set()

        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: changed.set())
        headers = [it for it in headers if it[0] != b"Content-Length"]
        self._open.add(changed)
        with ExitStack() as stack:
            stack.callback(self._open.remove, changed)
            stack.callback(gone.cancel)
            for name, channel in channels.items():
                listener = partial(loop.call_soon_threadsafe, note, name)
                stack.enter_context(self._notifications.listening(channel, listener))
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while not (self._ended or gone.done()):
                body = "".join(f"data:{name}\n\n" for name in names or [ANYTHING]).encode()
                names.clear()
                changed.clear()
                await send({"type": "http.response.body", "body": body, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(QUIET_SECONDS):
                        await changed.wait()
            await send({"type": "http.response.body"})
