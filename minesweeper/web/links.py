"""Links that are meant to be opened on another device."""

from typing import Any
from urllib.parse import urlsplit

from flask import request, url_for

from minesweeper.web import network
from minesweeper.web.services import services


def is_private() -> bool:
    """Return whether this server can be reached only from its own machine."""
    return network.is_private(services().config)


def public_url(endpoint: str, **values: Any) -> str:
    """Return an absolute URL for the endpoint, to be opened on another device.

    If the request came to localhost and other devices can reach the server, the URL has the
    machine's address on its network instead.
    """
    url = urlsplit(url_for(endpoint, _external=True, **values))
    config = services().config
    if is_private() or config.proxies or not network.is_loopback(url.hostname or ""):
        return url.geturl()
    host = config.host.strip("[]")
    if host in network.EVERY_ADDRESS:
        host = network.addresses([4, 6] if ":" in host else [4])[0]
    return url._replace(netloc=network.netloc(host, urlsplit(request.host_url).port)).geturl()
