import json

import pytest

from minesweeper.cli import autoplay, main


def play(capsys, options):
    assert main(["autoplay", *options.split()]) == 0
    return capsys.readouterr()


def test_json_is_one_object_and_a_seed_decides_it(capsys):
    first, again = (
        json.loads(play(capsys, "--level intermediate --games 60 --seed 1 --json").out)
        for _ in range(2)
    )
    assert first == again
    assert 40 < first["wins"] < first["games"] == 60


def test_no_guess_boards_are_all_won(capsys):
    out = play(capsys, "--width 9 --height 9 --mines 25 --no-guess --games 30 --seed 2").out
    assert out.startswith("Won 30 of 30: 100.00% (95% confidence interval 88.65% to 100.00%)")


def test_progress_goes_to_standard_error(capsys):
    lines = play(capsys, "--level beginner --games 50 --seed 3").err.splitlines()
    assert [int(line.split()[0]) for line in lines] == list(range(5, 51, 5))


def test_an_interrupted_run_reports_the_games_played(capsys, monkeypatch):
    results = [True, False, True]

    def bot_wins(layout, start):
        if not results:
            raise KeyboardInterrupt
        return results.pop()

    monkeypatch.setattr(autoplay, "bot_wins", bot_wins)
    assert main(["autoplay", "--games", "10", "--seed", "4"]) == 130
    assert capsys.readouterr().out.startswith("Won 2 of 3")


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))]
)
def test_the_confidence_interval_is_wilsons(wins, games, interval):
    assert autoplay.confidence_interval(wins, games) == pytest.approx(interval, abs=1e-4)
