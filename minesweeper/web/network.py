"""How other devices can reach this machine, and links for them to open."""

import socket
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import ifaddr
from flask import request, url_for

from minesweeper.config import Config
from minesweeper.web.services import services

EVERY_ADDRESS = ("0.0.0.0", "::")


def is_private(config: Config) -> bool:
    """Return whether no other device can reach the server: it is on loopback, with no proxy."""
    return is_loopback(config.host) and not config.proxies


def is_loopback(host: str) -> bool:
    """Return whether a host name or address always means this machine, as localhost does."""
    host = host.lower().rstrip(".").strip("[]")
    if host == "localhost" or host.endswith(".localhost"):
        return True
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return False


def netloc(host: str, port: int | None) -> str:
    """Return host:port as a URL has it, with an IPv6 address in brackets."""
    host = f"[{host.strip('[]')}]" if ":" in host else host
    return f"{host}:{port}" if port else host


def addresses(versions: list[int]) -> list[str]:
    """Return this machine's network addresses of these IP versions, best first, or its name."""
    found = [
        ip_address(it.ip if isinstance(it.ip, str) else it.ip[0])
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
    ]
    usable = [it for it in found if not (it.is_loopback or it.is_link_local)]
    # A home or school network is likelier to be the one meant than a container's or a VPN's.
    usable.sort(key=lambda it: not str(it).startswith("192.168."))
    named = [str(it) for version in versions for it in usable if it.version == version]
    return named or [socket.gethostname()]


def public_url(endpoint: str, **values: Any) -> str:
    """Return an absolute URL for the endpoint, to be opened on another device.

    If the request came to localhost and other devices can reach the server, the URL has the
    machine's address on its network instead.
    """
    url = urlsplit(url_for(endpoint, _external=True, **values))
    config = services().config
    if is_private(config) or config.proxies or not is_loopback(url.hostname or ""):
        return url.geturl()
    host = config.host.strip("[]")
    if host in EVERY_ADDRESS:
        host = addresses([4, 6] if ":" in host else [4])[0]
    return url._replace(netloc=netloc(host, urlsplit(request.host_url).port)).geturl()
