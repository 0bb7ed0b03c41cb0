"""One log line per request, with nothing in it that opens anyone's games."""

import logging
import re
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

# It matches anywhere in the path, so that a mangled link is hidden too.
PRIVATE = re.compile(r"/(link|replays|rooms|challenges)/+[^/]+", re.IGNORECASE)

_write: Callable[[str], None] = logging.getLogger("minesweeper.requests").info


def install(app: Flask) -> None:
    """Log each request's address, method, path, status and duration, with secret links masked."""
    inner = app.wsgi_app

    def logged(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()

        def start(status: str, *rest: Any) -> Any:
            address, method = environ.get("REMOTE_ADDR"), environ["REQUEST_METHOD"]
            path = PRIVATE.sub(_masked, quote(environ.get("PATH_INFO", ""), encoding="latin-1"))
            milliseconds = (time.perf_counter() - began) * 1000
            _write(f"{address} {method} {path} {status[:3]} {milliseconds:.1f} ms")
            return start_response(status, *rest)

        return inner(environ, start)

    app.wsgi_app = logged  # type: ignore[method-assign]


def log_to_stderr() -> None:
    """Set the game's log to INFO, and send it to standard error unless a handler is set up."""
    global _write
    logging.getLogger("minesweeper").setLevel(logging.INFO)
    if not logging.getLogger().handlers:
        logging.basicConfig(format="%(asctime)s %(message)s")
        _write = _print


def _masked(link: re.Match[str]) -> str:
    return f"/{link[1]}/-"


def _print(line: str) -> None:
    """Write a line as the handler for standard error would, with less work."""
    now = time.time()
    stamp = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(now))
    # A request must not fail because the log is full, closed or missing.
    with suppress(OSError, ValueError, AttributeError):
        sys.stderr.write(f"{stamp},{int(now % 1 * 1000):03} {line}\n")
