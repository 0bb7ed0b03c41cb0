"""The proxies as docs/hosting.md sets them up: nginx under a sub-path, and Caddy for a cluster."""

import http.client
import re
import socket
import ssl
import sys
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.caddy import caddy
from tests.support.http import Remote
from tests.support.nginx import nginx
from tests.support.postgres import PASSWORD
from tests.support.server import Server, wait_for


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


def test_links_name_the_site_and_its_port_without_a_host_header(serve, tmp_path):
    server, player = serve(None, "--proxies", "1"), Remote()
    assert player.ask(server.port, "POST", "/data/link", {}).status == 303
    with nginx(tmp_path, server.port) as port:
        tls = ssl.create_default_context(cafile=tmp_path / "cert.pem")
        plain = socket.create_connection(("127.0.0.1", port), 60)
        with tls.wrap_socket(plain, server_hostname="127.0.0.1") as connection:
            # As under HTTP/3, which Debian 12's nginx lacks, the site is named outside the headers.
            site = f"https://mines.example:{port}/minesweeper"
            request = f"GET {site}/data HTTP/1.0\r\nCookie: {player.cookie}\r\n\r\n"
            connection.sendall(request.encode())
            assert f'value="{site}/link/' in connection.makefile(encoding="utf-8").read()


class WithoutDatabase(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(503)

    def do_POST(self):
        self.send_error(503)


def test_caddy_keeps_players_off_a_machine_that_is_unwell_or_dead(serve, tmp_path):
    servers = [serve(None, "--proxies", "1") for _ in range(2)]
    for server in servers:
        assert Remote().ask(server.port, "GET", "/healthz").status == 200
    with HTTPServer(("127.0.0.1", 0), WithoutDatabase) as unwell:
        threading.Thread(target=unwell.serve_forever, args=[0.05], daemon=True).start()
        try:
            with caddy(tmp_path, unwell.server_port, *(it.port for it in servers)) as (port, log):
                wait_for(lambda: "status code out of tolerances" in log.read_text())
                answers = [Remote().ask(port, "GET", "/manifest.webmanifest") for _ in range(20)]
                assert {it.status for it in answers} == {200}
                # The cookie ties this player to the machine that answered, which then dies.
                answer = Remote().ask(port, "GET", "/tied")
                [cookie] = re.findall(r"\blb=\w+", answer.getheader("Set-Cookie"))
                wait_for(lambda: [it for it in servers if "/tied" in it.output])[0].kill()
                tied = partial(Remote().ask, port, headers={"Cookie": cookie})
                assert tied("GET", "/manifest.webmanifest").status == 200
                assert tied("POST", "/games", {"layout": "*.."}).status == 303
        finally:
            unwell.shutdown()
