"""One log line per request, with nothing in it that opens anyone's games."""

import logging
import re
import time
from urllib.parse import quote

from flask import Flask, Response, g, request

log = logging.getLogger("minesweeper.requests")

# It matches anywhere in the path, so that a mangled link is hidden too.
PRIVATE = re.compile(r"/(link|replays|rooms|challenges)/+[^/]+", re.IGNORECASE)


def install(app: Flask) -> None:
    """Log each request's address, method, path, status and duration, with secret links masked."""

    @app.before_request
    def start() -> None:
        g.began = time.perf_counter()

    @app.after_request
    def write(response: Response) -> Response:
        log.info(
            "%s %s %s %d %.1f ms",
            request.remote_addr,
            request.method,
            PRIVATE.sub(r"/\1/-", quote(request.path)),
            response.status_code,
            (time.perf_counter() - g.began) * 1000,
        )
        return response


def log_to_stderr() -> None:
    """Set the game's log to INFO, and send it to standard error unless a handler is set up."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("minesweeper").setLevel(logging.INFO)
