"""Ways of calling the command that scripts rely on."""

import os
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import pytest

from minesweeper.cli import main
from minesweeper.config import Config, ConfigError
from minesweeper.store import Database

COMMANDS = ["serve", "generate", "solve", "autoplay", "backup", "unrank"]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "HOST", "NO_BROWSER", "PROXIES":
        monkeypatch.delenv(f"MINESWEEPER_{name}", raising=False)
    monkeypatch.setenv("MINESWEEPER_PORT", "0")
    monkeypatch.setenv("MINESWEEPER_DATABASE", "unused.db")


@pytest.fixture
def database():
    with closing(Database("my games.db")) as db:
        db.prepare()
    return "my games.db"


@pytest.fixture
def served(monkeypatch):
    """Runs the command up to where it would listen, and returns its settings."""
    seen = []

    def listen(config):
        seen.append(config)
        raise KeyboardInterrupt

    def run(line):
        assert main(line.split()) == 130
        return seen.pop()

    monkeypatch.setattr("minesweeper.cli.serve._listen", listen)
    return run


def exit_status(arguments):
    with pytest.raises(SystemExit) as caught:
        main(arguments)
    return caught.value.code


@pytest.mark.parametrize(
    "line",
    [
        "--port 5 --no-browser --proxies 1",
        "serve --port 5 --no-browser --proxies 1",
        "--port 5 --no-browser --proxies 1 serve",
        "--no-browser serve --port=5 --proxies=1",
        "--port 4 --proxies 1 serve --port 5 --no-browser",
        "--port 4 --port 5 --no-browser --proxies 1",
        "--port bad --no-browser serve --port 5 --proxies 1",
    ],
)
def test_settings_come_before_or_after_the_command_and_beat_variables(served, monkeypatch, line):
    monkeypatch.setenv("MINESWEEPER_PORT", "bad")
    monkeypatch.setenv("MINESWEEPER_NO_BROWSER", "0")
    assert served(line) == Config(port=5, database="unused.db", no_browser=True, proxies=1)


@pytest.mark.parametrize("line", ["", "serve"])
def test_variables_apply_and_flags_do_not_outlast_their_call(served, monkeypatch, line):
    served("--host localhost")
    monkeypatch.setenv("MINESWEEPER_NO_BROWSER", " Yes ")
    monkeypatch.setenv("MINESWEEPER_PROXIES", " ")
    assert served(line) == Config.load() == Config(port=0, database="unused.db", no_browser=True)


@pytest.mark.parametrize("text", ["-1", "10", "1.0", "two", "9" * 5000], ids=lambda text: text[:4])
def test_a_bad_number_is_one_line_that_names_its_source(text, monkeypatch, capsys):
    cause = f"must be a whole number from 0 to 9, not {text!r}."
    assert main(["--proxies", text]) == 2
    assert capsys.readouterr().err == f"minesweeper: --proxies {cause}\n"
    monkeypatch.setenv("MINESWEEPER_PROXIES", text)
    with pytest.raises(ConfigError) as caught:
        Config.load()
    assert str(caught.value) == f"MINESWEEPER_PROXIES {cause}"


@pytest.mark.parametrize(
    "line",
    [
        "generate --width 5 --height 2 --mines 2 --start 0,0 --seed -7",
        "generate --width=5 --height=2 --mines=2 --start=0,0 --seed=-7",
        "--port bad generate --seed 1 --width 5 --height 2 --mines 2 --start 0,0 --seed -7",
    ],
)
def test_every_spelling_of_the_options_gives_the_same_board(line, capsys, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_PROXIES", "bad")
    assert main(line.split()) == 0
    assert capsys.readouterr().out == "...**\n.....\n"


@pytest.mark.parametrize(
    "line", ["--database DB backup copy", "backup --database DB copy", "backup copy --database DB"]
)
def test_the_database_is_given_anywhere(line, database, tmp_path, capsys):
    assert main([database if word == "DB" else word for word in line.split()]) == 0
    assert capsys.readouterr().out.endswith("my games.db to copy\n")
    assert (tmp_path / "copy").exists()


@pytest.mark.parametrize("day", ["2027-01-15", "20270115"])
@pytest.mark.parametrize("words", [["Ann"], ["--", "-1"], ["--", "-= oh hi =-"], ["--", "-h"]])
def test_a_nickname_may_start_with_a_dash_after_two_dashes(day, words, database, capsys):
    assert main(["unrank", f"--database={database}", day, "expert", *words]) == 1
    assert f"of 2027-01-15 is called {words[-1]!r}." in capsys.readouterr().err


@pytest.mark.parametrize("flag", ["-h", "--help"])
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_command_has_help(command, flag, capsys):
    assert exit_status([*command.split(), flag]) == 0
    out = capsys.readouterr().out
    assert out.lower().startswith(f"usage: minesweeper {command}")
    assert command or all(name in out for name in COMMANDS)
    assert all(option.count("[default:") <= 1 for option in out.split("\n  -"))


def test_the_version_is_printed_with_nothing_around_it(capsys):
    assert exit_status(["--version"]) == 0
    assert capsys.readouterr().out == f"{version('minesweeper-htmx')}\n"


@pytest.mark.parametrize(
    "line",
    [
        "play",
        "gen",
        "--colour",
        "--po 0",
        "--port",
        "serve extra",
        "generate --s 1",
        "generate -x",
        "generate --level easy",
        "generate --port 0",
        "autoplay --games 0",
        "solve",
        "backup",
        "unrank Monday expert Ann",
        "unrank 2027-01-15 custom Ann",
    ],
)
@pytest.mark.usefixtures("served")
def test_malformed_arguments_exit_with_2(line, capsys):
    assert exit_status(line.split()) == 2
    out, err = capsys.readouterr()
    assert not out
    assert "error: " in err.lower()


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_reader_that_has_left_gets_no_traceback(pytestconfig):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "minesweeper", "generate"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, cwd=pytestconfig.rootpath)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
