"""What every answer gets: security headers, a caching rule and compression."""

import gzip

from flask import Flask, Response, request

SECURITY = [
    (
        "Content-Security-Policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    # With "no-referrer", forms would send "Origin: null" and be refused.
    ("Referrer-Policy", "same-origin"),
]
# Below this an answer fits one packet anyway.
WORTH_COMPRESSING = 700


def install(app: Flask) -> None:
    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.extend(SECURITY)
        if request.endpoint != "static" or response.status_code != 200:
            response.headers.add("Cache-Control", "no-store")
            _compress(response)
        return response


def _compress(response: Response) -> None:
    body = response.get_data()
    if len(body) >= WORTH_COMPRESSING:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(body, compresslevel=4))
            response.content_encoding = "gzip"
