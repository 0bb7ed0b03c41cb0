"""`autoplay --bot`, and the examples in docs/bots.md."""

import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from minesweeper.cli import main

TOP = Path(__file__).parents[2]
PAGE = (TOP / "docs/bots.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(def .*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def play(source, options="--bot mybot.py:choose --level beginner --games 20 --seed 1"):
        Path("mybot.py").write_text(source, encoding="utf-8")
        try:
            status = main(["autoplay", *options.split()])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return play


def test_the_documented_bot_has_20_lines_at_most_and_wins_as_the_page_says(play):
    options, printed = re.search(r"\$ minesweeper autoplay (.*?)\n(.*?)```", PAGE, re.S).groups()
    status, out, _ = play(EXAMPLE, options)
    assert status == 0
    assert len(EXAMPLE.splitlines()) <= 20
    assert re.sub(r"[\d.]+ ms", "", out) == re.sub(r"[\d.]+ ms", "", printed)


def test_the_documented_calls_of_the_solver_are_true():
    examples = doctest.DocTestParser().get_doctest(PAGE, {}, "bots.md", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, 5)


def test_both_bots_get_the_boards_that_ours_gets_alone(play):
    Path("beside.py").write_text("from minesweeper.api import hint", encoding="utf-8")
    source = "from beside import hint\ndef choose(*it):\n print('hm')\n return hint(*it).cell"
    options = "--width 8 --height 8 --mines 16 --games 25 --seed 5 --json"
    both = json.loads(play(source, f"--bot mybot.py:choose {options}")[1])
    # The hint's guesses are our bot's, so the same boards give the same wins.
    assert both.pop("bot") == both == json.loads(play("", options)[1])
    assert 0 < both["wins"] < 25


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 9, 0", "returned (9, 0), which is off the board: rows run from 0 to 8, and"),
        ("return -1, 0", "returned (-1, 0), which is off the board"),
        ("return 2, 2", "returned (2, 2), which is already open."),
        ("pass", "returned None, which is not a pair of whole numbers, (row, col)."),
        ("return 1.0, 2", "returned (1.0, 2), which is not a pair"),
        ("return 1, 2, 3", "returned (1, 2, 3), which is not a pair"),
        ("return [1000] * 99", f"returned [{'1000, ' * 11}1000,..., which is not a pair"),
        ("raise SystemExit(0)", "raised an error."),
    ],
)
def test_a_bad_answer_is_named(play, body, said):
    status, out, err = play(f"def choose(cells, mines):\n {body}")
    assert (status, out) == (1, "")
    assert err.startswith(f"minesweeper: In game 1, choose {said}")


@pytest.mark.parametrize("file", ["mybot.py", "./mybot.py"])
def test_an_error_shows_the_bots_own_lines_and_none_of_ours(play, file):
    status, _, err = play("def choose(cells, mines):\n return cells[99]", f"--bot {file}:choose")
    assert status == 1
    assert re.findall(r'File "(.*)", line (\d+)', err) == [(file, "2")]
    assert err.endswith("IndexError: list index out of range\n")


@pytest.mark.parametrize(
    ("source", "name", "status", "said"),
    [
        ("", "mybot.py", 2, "'mybot.py' is not FILE.py:NAME"),
        ("", "other.py:choose", 2, "there is no file other.py"),
        ("choose = 1", "mybot.py:choose", 2, "mybot.py has no function choose"),
        ("def choose(:", "mybot.py:choose", 1, 'could not be loaded.\n  File "mybot.py", line 1'),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused(play, source, name, status, said):
    found, _, err = play(source, f"--bot {name}")
    assert found == status
    assert said in err


@pytest.mark.parametrize(
    "code",
    [
        "import minesweeper.api",
        "assert not main(['solve', '-'])",
        "assert not main(['generate', '--no-guess'])",
        "assert not main(['autoplay', '--games', '1'])",
    ],
)
def test_the_solver_and_its_commands_load_no_web_or_database_code(code):
    script = f"import sys; from minesweeper.cli import main; {code}; print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", script], input=b"3x1x1\n1HH", capture_output=True, cwd=TOP
    )
    assert run.returncode == 0, run.stderr
    heavy = r"\b(flask|werkzeug|jinja2|uvicorn|sqlalchemy|sqlite3|minesweeper\.(?:web|store))\b"
    assert set(re.findall(heavy, run.stdout.decode())) == set()
