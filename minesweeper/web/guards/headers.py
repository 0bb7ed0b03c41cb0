"""What every answer gets: security headers, a caching rule and compression."""

import gzip
import zlib
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response
from werkzeug.http import parse_accept_header

from minesweeper.web import current

NO_SNIFFING = "X-Content-Type-Options", "nosniff"
SECURITY = [
    (
        "Content-Security-Policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
    ),
    NO_SNIFFING,
    ("X-Frame-Options", "DENY"),
    # With "no-referrer", forms would send "Origin: null" and be refused.
    ("Referrer-Policy", "same-origin"),
]
NO_STORING = "Cache-Control", "no-store"
# Below this an answer fits one packet anyway, with its headers.
WORTH_COMPRESSING = 900

# A static file is compressed only once, so it gets the highest level.
_zip_static = lru_cache(maxsize=256)(partial(gzip.compress, compresslevel=9))


def install(app: Flask) -> None:
    """Add security headers to every answer, and forbid caching of all but static files.

    If the client accepts it, gzip static files, and other answers of 900 bytes or more that are not
    streamed.
    """
    inner = app.wsgi_app

    # Werkzeug would check each of these constant headers twice for every answer.
    def with_headers(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            added = _headers_for(environ.get("PATH_INFO", ""), status)
            return start_response(status, headers + added, *rest)

        return inner(environ, start)

    app.wsgi_app = with_headers  # type: ignore[method-assign]
    app.after_request(_compress)


def _is_static(path: str, status: str) -> bool:
    return path.startswith("/static/") and status.startswith("200")


def _headers_for(path: str, status: str) -> list[tuple[str, str]]:
    if not _is_static(path, status):
        return [*SECURITY, NO_STORING]
    # Only documents need all the headers, and of the static files only an SVG can be one. That
    # saves bytes on a first visit.
    return SECURITY if path.endswith(".svg") else [NO_SNIFFING]


def _compress(response: Response) -> Response:
    if response.is_streamed:
        return response
    body, environ = response.get_data(), current.request().environ
    is_static = _is_static(environ.get("PATH_INFO", ""), response.status)
    if is_static or len(body) >= WORTH_COMPRESSING:
        vary = response.headers.get("Vary")
        response.headers["Vary"] = f"{vary}, Accept-Encoding" if vary else "Accept-Encoding"
        if _accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING")):
            zipped = _zip_static(body) if is_static else _zip_page(body)
            if len(zipped) < len(body):
                response.set_data(zipped)
                response.headers.add("Content-Encoding", "gzip")
    return response


def _zip_page(body: bytes) -> bytes:
    # zlib clears its tables first, and for a short answer their usual size makes that most of its
    # work. Adding 16 to the window's bits asks for gzip's format.
    window = min(len(body).bit_length(), zlib.MAX_WBITS)
    zipper = zlib.compressobj(4, wbits=16 + window, memLevel=window - 7)
    return zipper.compress(body) + zipper.flush()


def _accepts_gzip(header: str | None) -> bool:
    # Browsers list it first and with no weight, which saves parsing the list.
    return f"{header},".startswith("gzip,") or bool(parse_accept_header(header)["gzip"])
