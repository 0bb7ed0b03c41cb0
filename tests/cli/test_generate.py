import pytest

from minesweeper.cli import main
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import LEVELS, Size
from tests.solver.grader import meets
from tests.solver.positions import cleared_without_guessing


def layouts(text):
    for grid in text.split("\n\n"):
        rows = grid.split()
        mines = [cell for cell, mark in enumerate("".join(rows)) if mark == "*"]
        yield Layout.of(len(rows[0]), len(rows), mines)


def generate(capsys, options):
    assert main(["generate", *options.split()]) == 0
    return capsys.readouterr()


def test_boards_are_grids_with_a_blank_line_between(capsys):
    out = generate(capsys, "--level beginner --count 3 --seed 1").out
    assert set(out) == set("*.\n")
    assert len(out.splitlines()) == 3 * 9 + 2
    assert [layout.size for layout in set(layouts(out))] == [LEVELS["beginner"]] * 3


def test_a_seed_decides_the_boards(capsys):
    first, again, other = (generate(capsys, f"--seed {seed}").out for seed in (0, 0, 1))
    assert first == again != other


def test_the_start_cell_has_no_mine_near_it(capsys):
    out = generate(capsys, "--width 5 --height 3 --mines 6 --start 1,3 --seed 1").out
    assert out == "**...\n" * 3


def test_no_guess_boards_need_no_guess_from_their_start(capsys):
    out = generate(
        capsys, "--width 12 --height 9 --mines 30 --start 8,2 --no-guess --count 5 --seed 2"
    ).out
    for layout in layouts(out):
        assert layout.size == Size(12, 9, 30)
        assert cleared_without_guessing(layout, layout.size.cell(8, 2))


@pytest.mark.parametrize("logic", ["easy", "medium", "hard"])
def test_graded_boards_meet_their_grade_from_their_start(capsys, logic):
    out = generate(capsys, f"--level beginner --start 0,1 --no-guess --logic {logic} --count 3").out
    assert [meets(logic, layout, 1) for layout in layouts(out)] == [True] * 3


def test_a_no_guess_board_says_where_it_starts(capsys):
    out, err = generate(capsys, "--level beginner --no-guess --seed 3")
    assert "--start 2,2" in err
    assert cleared_without_guessing(next(layouts(out)), 20)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--width 9", "also needs --height and --mines"),
        ("--level expert --mines 5", "not both"),
        ("--width 0 --height 9 --mines 5", "width must be"),
        ("--width 9 --height 9 --mines 80", "1 to 72 mines"),
        ("--logic hard", "Add --no-guess"),
        ("--width 9 --height 9 --mines 4 --no-guess --logic hard", "10 to 24 mines"),
        ("--width 9 --height 9 --mines 40 --no-guess", "1 to 29 mines"),
        ("--level beginner --start 9,0", "rows run from 0 to 8"),
    ],
)
def test_an_impossible_board_gets_one_line(capsys, options, words):
    assert main(["generate", *options.split()]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert words in err
    assert len(err.splitlines()) == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [("--start 3", "not ROW,COL"), ("--count 0", "'--count': 0 is not in the range")],
)
def test_a_malformed_option_is_named(capsys, options, words):
    with pytest.raises(SystemExit):
        main(["generate", *options.split()])
    assert words in capsys.readouterr().err
