"""`minesweeper serve`: run the web server."""

import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from functools import partial

import click

from minesweeper.cli.settings import read_settings, setting_options
from minesweeper.config import Config, ConfigError
from minesweeper.store import Database
from minesweeper.web import create_app, network
from minesweeper.web.guards.access_log import log_to_stderr
from minesweeper.web.server import serve, serve_with_workers

LOOPBACK = {4: "127.0.0.1", 6: "::1"}


@click.command("serve", params=setting_options())
def run() -> None:
    """Serve the game and open it in a browser."""
    config = read_settings()
    with _listen(config) as listener:
        # Either way, the database is upgraded before the address is printed.
        if config.workers > 1:
            Database(config.database).prepare()
            serve_on = partial(serve_with_workers, config)
        else:
            serve_on = partial(serve, create_app(config))
        log_to_stderr()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        port = listener.getsockname()[1]
        served = _families(listener) if config.host.strip("[]") in network.EVERY_ADDRESS else []
        # A browser keeps a separate cookie for each host name. Opening the same name as without
        # --host lets the person at this machine keep their games.
        url = _url(LOOPBACK[served[0]] if served else config.host, port)
        print(f"Minesweeper is at {url} (Ctrl+C stops it)", flush=True)
        if served:
            urls = " or ".join(_url(address, port) for address in network.addresses(served))
            print(f"On your network, use {urls}", flush=True)
        if not config.no_browser and _has_display():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        serve_on(listener)


def _listen(config: Config) -> socket.socket:
    host = config.host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, config.port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = "Choose another with --port, or --port 0 for any free one."
            raise ConfigError(f"Port {config.port} is in use. {advice}") from None
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise ConfigError(
            f"Cannot listen on {config.host}, port {config.port}: {reason}."
        ) from None


def _url(host: str, port: int) -> str:
    return f"http://{network.netloc(host, port)}/"


def _families(listener: socket.socket) -> list[int]:
    """Return the versions of IP on which the socket accepts connections."""
    if listener.family == socket.AF_INET:
        return [4]
    return [6] if listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) else [4, 6]


def _has_display() -> bool:
    """Return False on a bare Linux console, where a text browser would take over the terminal."""
    wanted = "DISPLAY", "WAYLAND_DISPLAY", "BROWSER"
    return sys.platform != "linux" or any(os.environ.get(name) for name in wanted)
