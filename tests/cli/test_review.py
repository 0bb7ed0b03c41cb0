import io
import json
import sys

from minesweeper.cli import main
from minesweeper.rules.minefield import Minefield, Move
from tests.support.boards import SMALL, layout_of
from tests.support.replay_files import LOSS, avf, evf


def test_each_file_gets_a_line_of_json_and_a_bad_one_fails_at_the_end(tmp_path, capsys):
    (tmp_path / "old").mkdir()
    for name, data in {"a.evf": evf()[:40], "old/b.avf": avf(LOSS), "c.evf": evf()}.items():
        (tmp_path / name).write_bytes(data)
    assert main(["review", "--json", str(tmp_path / "gone"), str(tmp_path)]) == 2
    gone, cut, won, lost = map(json.loads, capsys.readouterr().out.splitlines())
    assert gone["error"].startswith("Cannot read the file: ")
    assert cut == {"file": str(tmp_path / "a.evf"), "error": "This EVF file is cut off."}
    facts = {"width": 5, "height": 5, "mines": 3, "seconds": 3.25, "3bv": 3}
    assert won.items() >= (facts | {"status": "won", "clicks": 8}).items()
    assert lost.items() >= (facts | {"status": "lost", "3bv_solved": 1, "accuracy": 0.5}).items()
    for found in won, lost:
        layout = layout_of(SMALL)
        minefield = Minefield.new(layout.size, layout, flag_win=False)
        for move, row, col in found["solution"]:
            minefield.play(Move(move), layout.size.cell(row, col))
        assert (minefield.status, found["fewest_clicks"], len(found["solution"])) == ("won", 3, 3)


def test_the_text_names_each_move_that_was_not_certain(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(avf(LOSS))))
    assert main(["review", "-"]) == 0
    first, last = capsys.readouterr().out.splitlines()
    assert first == "-: 5x5/3, lost in 3.250 s, 3BV 1/3, accuracy 50%"
    assert last == "  Move 2, row 3, column 5: a blunder, 100% risk"
    assert main(["review", str(tmp_path)]) == 2
    assert capsys.readouterr().err.startswith(f"{tmp_path}: Cannot read the file")
