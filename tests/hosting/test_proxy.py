"""The set-up that docs/hosting.md gives: gunicorn behind nginx, with TLS, under a sub-path."""

import http.client
import re
import ssl
import sys
from functools import partial

import pytest

from tests.support.http import Remote
from tests.support.nginx import nginx
from tests.support.postgres import PASSWORD
from tests.support.server import Server


@pytest.fixture
def gunicorn(new_location):
    pytest.importorskip("gunicorn")
    location = new_location()
    command = [sys.executable, "-m", "gunicorn", "--workers=2", "--threads=4", "--bind=127.0.0.1:0"]
    server = Server(
        location,
        command=[*command, "--no-control-socket", "minesweeper.wsgi:app"],
        environment={"MINESWEEPER_DATABASE": location, "MINESWEEPER_PROXIES": "1"},
    )
    yield server
    server.process.terminate()
    server.process.wait()
    server.kill()


@pytest.fixture
def nginx_port(gunicorn, tmp_path):
    with nginx(tmp_path, gunicorn.port) as port:
        yield port


def test_a_game_can_be_played_through_the_proxy(gunicorn, nginx_port, tmp_path):
    tls = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    # Linux has all of 127/8, so the client can have an address that the proxy does not.
    client = "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"
    connect = partial(http.client.HTTPSConnection, context=tls, source_address=(client, 0))
    origin = f"https://127.0.0.1:{nginx_port}"
    headers = {"Origin": origin, "X-Forwarded-For": "198.51.100.1", "X-Forwarded-Prefix": "/forged"}
    ask = partial(Remote().ask, nginx_port, headers=headers, connect=connect)

    started = ask("POST", "/minesweeper/games", {"layout": "*.\n.."})
    assert re.search("Secure;.* Path=/minesweeper;", started.getheader("Set-Cookie"))
    game = started.getheader("Location")
    for cell in "0,1", "1,0", "1,1":
        assert ask("POST", f"{game}/moves", {"cell": cell, "move": "reveal"}).status == 303
    page = ask("GET", game).text
    assert "You won!" in page
    addresses = re.findall(r'(?:href|src|action|hx-post|data-url|data-home)="(/[^"]*)"', page)
    assert all(address.startswith("/minesweeper/") for address in addresses)
    assert ask("GET", next(it for it in addresses if "htmx" in it)).status == 200
    ask("POST", "/minesweeper/data/link", {})
    assert f'value="{origin}/minesweeper/link/' in ask("GET", "/minesweeper/data").text
    assert '"start_url":"/minesweeper/"' in ask("GET", "/minesweeper/manifest.webmanifest").text
    assert set(re.findall(r"(\S+) (?:GET|POST) /", gunicorn.output)) == {client}
    assert PASSWORD not in gunicorn.output
