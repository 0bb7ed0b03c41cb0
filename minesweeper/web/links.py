"""Links that are meant to be opened on another device."""

from typing import Any
from urllib.parse import urlsplit

from flask import request, url_for

from minesweeper.web import network
from minesweeper.web.guards.origin import is_loopback
from minesweeper.web.services import services


def is_private() -> bool:
    """Whether no other device can reach this server."""
    config = services().config
    return is_loopback(config.host) and not config.proxies


def public_url(endpoint: str, **values: Any) -> str:
    """With the machine's address on its network, if the asker reached it by loopback."""
    url = urlsplit(url_for(endpoint, _external=True, **values))
    config = services().config
    if is_private() or config.proxies or not is_loopback(url.hostname or ""):
        return url.geturl()
    host = config.host.strip("[]")
    if host in network.EVERY_ADDRESS:
        host = network.addresses([4, 6] if ":" in host else [4])[0]
    host = f"[{host}]" if ":" in host else host
    port = urlsplit(request.host_url).port
    return url._replace(netloc=f"{host}:{port}" if port else host).geturl()
