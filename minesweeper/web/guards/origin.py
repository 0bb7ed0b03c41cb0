"""Refusing requests that another site made a browser send."""

from urllib.parse import urlsplit

from flask import Flask, Request, abort

from minesweeper.config import Config
from minesweeper.messages import Message
from minesweeper.web import current, network


def install(app: Flask, config: Config) -> None:
    """Refuse other sites' requests with a 403, except GET, HEAD and OPTIONS.

    On a loopback address with no proxy, also refuse a host name that is not local with a 400.
    """
    # Another site could point its own name at 127.0.0.1, and so reach a server that is private.
    local_only = network.is_private(config)

    @app.before_request
    def guard() -> None:
        request = current.request()
        if local_only and not _is_local(request.host):
            abort(
                400,
                Message(
                    "This server answers only to localhost. To reach it by another name, "
                    "start it with --host 0.0.0.0, or with --proxies 1 behind a proxy."
                ),
            )
        if request.method not in ("GET", "HEAD", "OPTIONS") and _is_cross_site(request):
            abort(403, Message("This request came from another site, so it was refused."))


def _is_local(host: str) -> bool:
    return network.is_loopback(host if host.endswith("]") else host.rsplit(":", 1)[0])


def _is_cross_site(request: Request) -> bool:
    if site := request.environ.get("HTTP_SEC_FETCH_SITE"):
        return site not in ("same-origin", "none")
    # Browsers leave that header out over plain HTTP. With no Origin either, this is no browser.
    origin = request.headers.get("Origin")
    try:
        return origin is not None and urlsplit(origin).netloc.lower() != request.host.lower()
    except ValueError:
        return True
