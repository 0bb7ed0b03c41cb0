"""The set-up that docs/hosting.md gives: gunicorn behind nginx, with TLS, under a sub-path."""

import http.client
import re
import shutil
import ssl
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.support.http import Remote
from tests.support.needs import missing
from tests.support.postgres import PASSWORD
from tests.support.server import Server, free_port, is_listening, wait_for

HOSTING = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    {location}
  }}
}}"""
CERTIFICATE = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1"
)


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
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program or not shutil.which("openssl"):
        missing("nginx and openssl")
    subprocess.run(CERTIFICATE.split(), cwd=tmp_path, check=True, capture_output=True)
    location = re.search("```nginx\n(.*?)```", HOSTING, re.DOTALL)[1]
    location, port = location.replace(":8000", f":{gunicorn.port}"), free_port()
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location))
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf"]) as process:
        try:
            wait_for(lambda: process.poll() is not None or is_listening(port))
            yield port
        finally:
            process.terminate()


def test_a_game_through_the_proxy(gunicorn, nginx_port, tmp_path):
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
