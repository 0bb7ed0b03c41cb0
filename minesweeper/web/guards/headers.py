"""What every answer gets: security headers, a caching rule and compression."""

import gzip
from collections.abc import Callable
from functools import lru_cache, partial

from flask import Flask, Response, request
from werkzeug.http import parse_accept_header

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
# Below this an answer fits one packet anyway.
WORTH_COMPRESSING = 700

_zip_page = partial(gzip.compress, compresslevel=4)
# A static file is compressed only once, so it gets the highest level.
_zip_static = lru_cache(maxsize=256)(partial(gzip.compress, compresslevel=9))


def install(app: Flask) -> None:
    """Add security headers to every answer, and forbid caching of all but static files.

    If the client accepts it, gzip static files, and other answers of 700 bytes or more that are not
    streamed.
    """

    @app.after_request
    def finish(response: Response) -> Response:
        static = request.endpoint == "static" and response.status_code == 200
        # Only documents need all the headers, and of the static files only an SVG can be one. That
        # saves bytes on a first visit.
        inert = static and response.mimetype != "image/svg+xml"
        for name, value in [NO_SNIFFING] if inert else SECURITY:
            response.headers.add(name, value)
        if static:
            _compress(response, _zip_static, shortest=0)
        else:
            response.headers.add("Cache-Control", "no-store")
            if not response.is_streamed:
                _compress(response, _zip_page, shortest=WORTH_COMPRESSING)
        return response


def _compress(response: Response, zip_up: Callable[[bytes], bytes], shortest: int) -> None:
    body = response.get_data()
    if len(body) < shortest:
        return
    response.vary.add("Accept-Encoding")
    accepts = _accepts_gzip(request.environ.get("HTTP_ACCEPT_ENCODING"))
    if accepts and len(zipped := zip_up(body)) < len(body):
        response.set_data(zipped)
        response.headers.add("Content-Encoding", "gzip")


def _accepts_gzip(header: str | None) -> bool:
    # Browsers list it first and with no weight, which saves parsing the list.
    return f"{header},".startswith("gzip,") or bool(parse_accept_header(header)["gzip"])
