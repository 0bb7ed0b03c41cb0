"""Answering a page that asks to be told of changes."""

from flask import Response, request

# The built-in server puts a function here while it has room for another stream.
STREAM = "minesweeper.stream"


def stream(**channels: str) -> Response:
    """Return an event stream that sends a keyword's name whenever its channel is notified.

    If the server cannot hold a stream, or this is no GET, return a 204, which tells the page to
    poll.
    """
    hold = request.environ.get(STREAM)
    if hold is None or request.method != "GET":
        return Response(status=204)
    hold(channels)
    # The header stops nginx from buffering the events.
    return Response(mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
