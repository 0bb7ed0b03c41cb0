"""Answering a page that asks for a stream of changes."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from flask import Response, request

from minesweeper.web.services import services

# Sends one line of text as an event, or with None ends the stream. Any thread may call it.
Push = Callable[[str | None], object]
# Returns a context inside which it pushes events. The event loop enters it, so it must not wait.
Source = Callable[[Push], AbstractContextManager[object]]

# The built-in server puts a function here while it has room for another stream.
STREAM = "minesweeper.stream"


def stream(source: Source) -> Response:
    """Return an event stream of what `source` pushes.

    If the server cannot hold a stream, or this is no GET, return a 204, which tells the page to
    poll.
    """
    hold = request.environ.get(STREAM)
    if hold is None or request.method != "GET":
        return Response(status=204)
    hold(source)
    # The header stops nginx from buffering the events.
    return Response(mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def notifications_of(channel: str) -> Response:
    """Return a stream that says "changed" whenever the channel is notified, or a 204 to poll."""
    notifications = services().notifications
    return stream(lambda push: notifications.listening(channel, partial(push, "changed")))
