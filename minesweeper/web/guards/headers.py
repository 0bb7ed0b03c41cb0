"""What every answer gets: security headers, a caching rule and compression."""

import gzip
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

_zip_page = partial(gzip.compress, compresslevel=6)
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
            return start_response(status, headers + _headers_for(environ, status), *rest)

        return inner(environ, start)

    app.wsgi_app = with_headers  # type: ignore[method-assign]
    app.after_request(_compress)


def _is_static(path: str, status: str) -> bool:
    return path.startswith("/static/") and status.startswith("200")


def _headers_for(environ: WSGIEnvironment, status: str) -> list[tuple[str, str]]:
    # Only a document needs all the headers. Of the static files only an SVG can be one, and an
    # answer to htmx never is, since a browser adds no such header when it goes to a page.
    if _is_static(path := environ.get("PATH_INFO", ""), status):
        return SECURITY if path.endswith(".svg") else [NO_SNIFFING]
    return [NO_SNIFFING, NO_STORING] if "HTTP_HX_REQUEST" in environ else [*SECURITY, NO_STORING]


def _compress(response: Response) -> Response:
    if response.is_streamed:
        return response
    body, environ = response.get_data(), current.request().environ
    is_static = _is_static(environ.get("PATH_INFO", ""), response.status)
    if is_static or len(body) >= WORTH_COMPRESSING:
        vary = response.headers.get("Vary")
        response.headers["Vary"] = f"{vary}, Accept-Encoding" if vary else "Accept-Encoding"
        if parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING"))["gzip"]:
            zipped = _zip_static(body) if is_static else _zip_page(body)
            if len(zipped) < len(body):
                response.set_data(zipped)
                response.headers.add("Content-Encoding", "gzip")
    return response
