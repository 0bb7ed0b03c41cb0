import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import pytest

from minesweeper.cli import main
from minesweeper.cli import serve as serve_command
from minesweeper.config import Config, flag_name, variable_name
from minesweeper.store import Database
from minesweeper.web import create_app
from tests.support.http import Remote
from tests.support.postgres import PASSWORD
from tests.support.server import free_port, wait_for
from tests.support.visitor import Visitor


@pytest.fixture
def refusal(capsys, tmp_path, monkeypatch):
    """Runs the command, which must fail with one line, and returns that line."""
    monkeypatch.setenv("MINESWEEPER_DATABASE", str(tmp_path / "games.db"))
    monkeypatch.setenv("MINESWEEPER_PORT", "0")

    def run(*arguments):
        assert main([str(argument) for argument in arguments]) != 0
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def test_a_busy_port_is_named_in_one_line(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for arguments in ["--port", port], ["serve", "--port", port], ["--port", port, "serve"]:
            assert f"Port {port} is in use" in refusal(*arguments)


def test_a_database_that_cannot_be_used_is_named_in_one_line(refusal, tmp_path):
    text = tmp_path / "notes.txt"
    text.write_text("Not a database. " * 20)
    for location in text, text / "games.db", tmp_path:
        assert f"Cannot use the database {location}: " in refusal("--database", location)
    assert text.read_text() == "Not a database. " * 20
    assert "SQLite file or a postgresql:// URL" in refusal("--database", "mysql://localhost/games")
    line = refusal("--database", f"postgresql://me:{PASSWORD}@127.0.0.1:{free_port()}/games")
    assert ("Cannot use the database postgresql://127.0.0.1" in line, PASSWORD in line) == (
        True,
        False,
    )


def test_a_database_from_a_newer_version_is_refused(refusal, new_location):
    location = new_location()
    with closing(Database(location)) as db:
        db.prepare()
        with db.write() as tx:
            tx.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "from a newer Minesweeper (schema 9999" in refusal("--database", location)


def test_a_bad_setting_is_named_as_it_was_given(refusal, monkeypatch):
    assert "--port must be a whole number from 0 to 65535, not '70000'" in refusal("--port", 70000)
    assert "--time-zone must be a time zone such as" in refusal("--time-zone", "../Berlin")
    assert Config.load(time_zone="europe/berlin").time_zone == "Europe/Berlin"
    monkeypatch.setenv("MINESWEEPER_NO_BROWSER", "maybe")
    assert "MINESWEEPER_NO_BROWSER must be 1 or 0" in refusal()


def test_a_flag_beats_the_environment_which_beats_the_default(monkeypatch):
    monkeypatch.setenv("MINESWEEPER_PORT", "9000")
    monkeypatch.setenv("MINESWEEPER_PROXIES", "2")
    config = Config.load(proxies="1")
    assert (config.proxies, config.port, config.host) == (1, 9000, "127.0.0.1")


def test_every_setting_is_in_the_docs():
    table = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    documented = re.findall(r"^\| `(--[\w-]+)` \| `(\w+)` \|", table, re.MULTILINE)
    assert documented == [(flag_name(it.name), variable_name(it.name)) for it in fields(Config)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_it_prints_its_address_and_opens_a_browser_there(serve, tmp_path):
    opened = tmp_path / "opened"
    server = serve(
        command=[sys.executable, "-m", "minesweeper"],
        environment={
            "BROWSER": f"sh -c 'echo $0 > {opened}' %s",
            "MINESWEEPER_PORT": "0",
            "MINESWEEPER_DATABASE": str(tmp_path / "new/folder/games.db"),
        },
    )
    assert wait_for(lambda: opened.exists() and opened.read_text()) == f"{server.url}/\n"
    assert Remote().ask(server.port, "GET", "/").status == 200
    assert (tmp_path / "new/folder/games.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_on_every_address_it_prints_the_loopback_url_and_one_for_other_devices(
    host, monkeypatch, tmp_path, capsys
):
    if host == "::" and not socket.has_dualstack_ipv6():
        host = "0.0.0.0"

    def connect_as_printed(_app, listener):
        printed = capsys.readouterr().out
        port = listener.getsockname()[1]
        assert f"Minesweeper is at http://127.0.0.1:{port}/" in printed
        assert re.search(r"On your network, use http://(?!127\.|0\.)[\w.-]+:\d+/", printed)
        socket.create_connection(("127.0.0.1", port)).close()

    monkeypatch.setattr(serve_command, "serve", connect_as_printed)
    for name in "log_to_stderr", "signal.signal":
        monkeypatch.setattr(f"minesweeper.cli.serve.{name}", lambda *_: None)
    flags = ["--port", "0", "--no-browser", "--database", str(tmp_path / "games.db")]
    assert main(["--host", host, *flags]) == 0


def test_with_no_home_folder_only_the_default_database_is_an_error(tmp_path):
    script = (
        "import os, pwd, sys; os.environ.clear(); pwd.getpwuid = {}.__getitem__; "
        "from minesweeper.cli import main; from minesweeper.config import Config; "
        "print(Config(database='given.db').database); sys.exit(main(['stats']))"
    )
    pytest.importorskip("pwd")
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (2, "given.db\n")
    assert ran.stderr.startswith("minesweeper: There is no home folder")


def test_backup_never_overwrites_or_invents_a_database(refusal, tmp_path):
    assert "There is no database at" in refusal("backup", tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []
    sqlite3.connect(tmp_path / "games.db").close()
    assert "File exists" in refusal("backup", tmp_path / "games.db")
    assert "pg_dump" in refusal(
        "backup", tmp_path / "copy.db", "--database", "postgresql://127.0.0.1/x"
    )


def test_the_host_can_remove_a_ranking_entry_for_good(refusal, new_location, time):
    location = new_location()
    player = Visitor(create_app(Config(database=location)))
    board = "/daily/2027-01-15/beginner"
    player.enter(player.post(board)).win()
    player.post(f"{board}/ranking", nickname="Rude name")
    command = ["unrank", "2027-01-15", "beginner", "Rude name", "--database", location]
    assert main(command) == 0
    assert player.get("/daily").all(".ranking, [name=nickname]") == []
    assert player.post(f"{board}/ranking", nickname="Ruder name").code == 403
    assert "Nobody in the beginner ranking" in refusal(*command)
