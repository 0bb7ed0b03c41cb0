"""One log line per request, with nothing in it that opens anyone's games."""

import logging
import re
import time
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

log = logging.getLogger("minesweeper.requests")

# It matches anywhere in the path, so that a mangled link is hidden too.
PRIVATE = re.compile(r"/(link|replays|rooms|challenges)/+[^/]+", re.IGNORECASE)


def install(app: Flask) -> None:
    """Log each request's address, method, path, status and duration, with secret links masked."""
    inner = app.wsgi_app

    def logged(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()

        def start(status: str, *rest: Any) -> Any:
            log.info(
                "%s %s %s %s %.1f ms",
                environ.get("REMOTE_ADDR"),
                environ["REQUEST_METHOD"],
                PRIVATE.sub(r"/\1/-", quote(environ.get("PATH_INFO", ""), encoding="latin-1")),
                status[:3],
                (time.perf_counter() - began) * 1000,
            )
            return start_response(status, *rest)

        return inner(environ, start)

    app.wsgi_app = logged  # type: ignore[method-assign]


def log_to_stderr() -> None:
    """Set the game's log to INFO, and send it to standard error unless a handler is set up."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("minesweeper").setLevel(logging.INFO)
    # These are the switches in the logging HOWTO for details that the format does not show.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
