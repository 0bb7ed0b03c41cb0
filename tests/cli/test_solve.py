import io
import json
import os
import sys

import pytest

from minesweeper.cli import main
from tests.solver.positions import lattice

POSITION = "5x2x2\n1HHHH\n1FH1H\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="position.mine", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return str(tmp_path / name)

    return save


def test_json_has_a_line_for_each_file(capsys, saved):
    files = saved("4x1x1\nH1HF\n", "a.mine"), saved("2x1x1\n1H\n", "b.mine")
    assert main(["solve", "--json", *files]) == 0
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [
        {
            "exact": True,
            "best": [0, 3],
            "probabilities": [[0.5, None, 0.5, 0]],
            "proof": [
                {"numbers": [[0, 1]], "safe": [[0, 3]], "mines": [], "uses_mine_count": True}
            ],
        },
        {"exact": True, "best": None, "probabilities": [[None, 1]], "proof": []},
    ]


def test_the_board_shows_safe_cells_mines_chances_and_the_best_move(capsys, saved):
    assert main(["solve", saved("8x1x2\n01HHH1HH\n")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == [
        "      1   2   3   4   5   6   7   8",
        "  1   .   1   *  [S]50%   1 50%   S",
    ]
    assert lines[-2:] == ["Safe cells: 2. Proved mines: 1.", "Best move: row 1, column 4 (safe)."]


def test_the_proof_is_whole_whatever_is_flagged(capsys, saved):
    file = saved("6x1x2\n1F1HHH\n")
    assert main(["solve", "--json", file]) == main(["solve", file]) == 0
    as_json, *lines = capsys.readouterr().out.splitlines()
    assert json.loads(as_json)["proof"] == [
        {"numbers": [[0, 0]], "safe": [], "mines": [[0, 1]], "uses_mine_count": False},
        {"numbers": [[0, 2]], "safe": [[0, 3]], "mines": [], "uses_mine_count": False},
    ]
    assert lines[6:9] == [
        "1. This 1 touches only one covered cell, so it is a mine. [Sure mines]",
        "   Highlighted: row 1, column 1.",
        "   A mine: row 1, column 2.",
    ]


def test_a_guess_comes_with_its_chance(capsys, saved):
    main(["solve", saved("3x1x1\nH1H\n")])
    assert "(a guess: 50% to be a mine)" in capsys.readouterr().out


def test_a_file_from_notepad_reads_the_same(capsys, saved):
    main(["solve", saved(POSITION)])
    plain = capsys.readouterr().out
    assert main(["solve", saved(POSITION.replace("\n", "\r\n"), encoding="utf-16")]) == 0
    assert capsys.readouterr().out == plain


def test_a_dash_is_standard_input(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(POSITION.encode())))
    assert main(["solve", "-"]) == 0
    assert "Best move" in capsys.readouterr().out


def test_each_bad_file_gets_one_line_and_the_rest_are_solved(capsys, saved, tmp_path):
    bad = {
        str(tmp_path / "missing.mine"): "Cannot read the file",
        str(tmp_path): "Cannot read the file",
        saved("5x2x2\n1HH\n", "ragged.mine"): "Line 2",
        saved("5x1x3\nHH3HH\n", "wrong.mine"): "the 3 at row 1, column 3",
    }
    assert main(["solve", "--json", *bad, saved(POSITION)]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out)["exact"]
    for (name, words), line in zip(bad.items(), err.splitlines(), strict=True):
        assert line.startswith(name)
        assert words in line


def test_an_estimate_is_labelled(capsys, saved):
    _, view = lattice(30, 16, 130, seed=4)
    marks = "".join("012345678?H"[state] for state in view.cells)
    rows = [marks[at : at + 30] for at in range(0, 480, 30)]
    main(["solve", saved("\n".join(["30x16x130", *rows]))])
    assert "estimates" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_is_shown(capsys, saved):
    assert main(["solve", saved(POSITION, os.fsdecode(b"caf\xe9.mine")), saved(POSITION)]) == 0
    assert "caf\ufffd.mine\n" in capsys.readouterr().out
