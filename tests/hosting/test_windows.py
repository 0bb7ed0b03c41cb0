"""What is done differently on Windows, as far as another system can stand in for it."""

import io
import json
import socket
import sys
from contextlib import ExitStack, suppress

import pytest

from minesweeper.cli import files, main
from minesweeper.web.server import platforms
from tests.support.http import Remote
from tests.support.replay_files import evf
from tests.support.server import wait_for

POSITION = b"2x1x1\n1H\n"
# The command, with a selector that fails as Windows' does.
SERVER = """
import selectors, sys
from minesweeper.cli import main
from minesweeper.web.server import platforms

class Selector(selectors.DefaultSelector):
    def __init__(self):
        super().__init__()
        print("The selector loop is used", flush=True)

    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector, platforms.IS_WINDOWS = Selector, True
sys.setswitchinterval = lambda seconds: print("Threads switch after", seconds, flush=True)
sys.exit(main())
"""
UPLOAD = b"POST /games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nlevel="


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "IS_WINDOWS", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_server_keeps_within_what_windows_can_do_even_in_a_crowd(serve, tmp_path):
    flags = "--no-browser", "--port", "0", "--database", tmp_path / "games.db"
    server = serve(command=[sys.executable, "-c", SERVER, *flags])

    def status():
        with suppress(ConnectionError):
            return Remote().ask(server.port, "GET", "/healthz").status

    for sent in b"", UPLOAD:
        with ExitStack() as stack:
            for _ in range(600):
                opened = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                with suppress(ConnectionError):
                    opened.sendall(sent)
            assert wait_for(status) in (200, 503)
        wait_for(lambda: status() == 200)
    assert "The selector loop is used" in server.output
    assert "Threads switch after 0.001\n" in server.output
    assert "Traceback" not in server.output


@pytest.mark.parametrize(("is_windows", "seconds"), [(True, 0.001), (False, 0.0002)])
def test_the_switch_interval_never_rounds_to_nothing(monkeypatch, is_windows, seconds):
    monkeypatch.setattr(platforms, "IS_WINDOWS", is_windows)
    monkeypatch.setattr(sys, "setswitchinterval", (given := []).append)
    platforms.set_switch_interval(0.0002)
    assert given == [seconds]


def test_wildcards_are_expanded_and_brackets_are_none(folder, capsys, monkeypatch):
    for name in "b.evf", "a.evf", "[a] 1.evf", "a 1.evf":
        (folder / name).write_bytes(evf())

    def reviewed(*names):
        main(["review", "--json", *names])
        lines = map(json.loads, capsys.readouterr().out.splitlines())
        return [(it["file"], "error" not in it) for it in lines]

    assert reviewed("?.evf", "*.avf") == [("a.evf", True), ("b.evf", True), ("*.avf", False)]
    assert reviewed("[a] 1.evf", "[a]*") == [("[a] 1.evf", True)] * 2
    (folder / "a.mine").write_bytes(POSITION)
    assert main(["solve", "--json", "*.mine"]) == 0
    capsys.readouterr()
    monkeypatch.setattr(files, "IS_WINDOWS", False)
    assert reviewed("*.evf") == [("*.evf", False)]


@pytest.mark.parametrize(
    ("chosen", "shown"), [("", "é雷.evf".encode()), ("cp1252", b"\xe9\\u96f7.evf")]
)
def test_redirected_output_takes_any_name(folder, monkeypatch, chosen, shown):
    (folder / "é雷.evf").write_bytes(evf())
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    output = io.TextIOWrapper(io.BytesIO(), "cp1252", "surrogateescape")
    monkeypatch.setattr(sys, "stdout", output)
    assert main(["review", "é雷.evf"]) == 0
    assert output.buffer.getvalue().startswith(shown)
