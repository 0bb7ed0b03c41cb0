from collections import Counter
from random import Random

import pytest

from minesweeper.rules.logic import Logic
from minesweeper.rules.size import LEVELS, BoardError, Size
from minesweeper.solver import OutOfBudgetError, check_no_guess, no_guess_layout
from minesweeper.solver.generating.limits import mines_allowed
from tests.solver.grader import meets, stalls
from tests.support.boards import layout_of

GRADES = [Logic.EASY, Logic.MEDIUM, Logic.HARD]


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        (".... .... ...*", (0, 0)),
        ("... ... *.*", (1, 0)),  # A 1-2-1 along a wall.
        (".. .. *.", None),  # A coin flip.
    ],
)
def test_the_grader_counts_the_stalls_of_known_boards(rows, found):
    assert stalls(layout_of(rows), 0) == found


def test_the_grader_finds_most_ungraded_beginner_boards_easy_and_few_medium_or_hard():
    rng = Random(1)
    boards = [no_guess_layout(LEVELS["beginner"], 40, rng) for _ in range(150)]
    met = Counter(logic for it in boards for logic in GRADES if meets(logic, it, 40))
    assert 130 > met[Logic.EASY] > 90
    assert met[Logic.MEDIUM] + met[Logic.HARD] < 10


@pytest.mark.parametrize("logic", GRADES)
@pytest.mark.parametrize("level", LEVELS)
def test_every_board_meets_its_grade_from_its_start(level, logic):
    size, rng = LEVELS[level], Random(2)
    for start in 0, size.cells - 1, size.width // 2, *rng.sample(range(size.cells), 3):
        layout = no_guess_layout(size, start, rng, logic)
        assert (layout.size, len(layout.mines), layout.counts[start]) == (size, size.mines, 0)
        assert meets(logic, layout, start)


@pytest.mark.parametrize("logic", GRADES)
@pytest.mark.parametrize("shape", [(8, 8), (10, 10), (8, 40), (24, 20), (30, 30)], ids=str)
def test_the_fewest_and_the_most_mines_allowed_meet_the_grade(shape, logic):
    allowed, rng = mines_allowed(*shape, logic), Random(3)
    for mines in allowed[0], allowed[-1]:
        start = rng.randrange(shape[0] * shape[1])
        assert meets(logic, no_guess_layout(Size(*shape, mines), start, rng, logic), start)


@pytest.mark.parametrize("shape", [(1, 4), (3, 4), (4, 4), (5, 3), (3, 9)], ids=str)
def test_tiny_boards_are_easy_from_every_start_with_any_mines_allowed(shape):
    rng, allowed = Random(4), mines_allowed(*shape, Logic.EASY)
    assert allowed
    for size in (Size(*shape, mines) for mines in allowed):
        for start in range(size.cells):
            assert meets("easy", no_guess_layout(size, start, rng, Logic.EASY), start)


@pytest.mark.parametrize(
    ("size", "logic", "words"),
    [
        (Size(9, 9, 2), Logic.HARD, "board of 9×9 holds 10 to 24 mines"),
        (Size(30, 16, 160), Logic.MEDIUM, "holds 72 to 144 mines"),
        (Size(30, 16, 200), Logic.EASY, "holds 1 to 144 mines"),
        (Size(5, 5, 5), Logic.MEDIUM, "sides of 8 to 40"),
        (Size(40, 40, 300), Logic.HARD, "area of at most 900"),
        (Size(9, 1, 2), Logic.EASY, "exactly 1 mine"),
        (Size(2, 30, 4), Logic.EASY, "cannot be made without guessing"),
    ],
)
def test_a_size_that_cannot_meet_a_grade_is_refused_with_what_would_work(size, logic, words):
    with pytest.raises(BoardError, match=words):
        check_no_guess(size, logic)
    with pytest.raises(BoardError, match=words):
        no_guess_layout(size, 0, Random(0), logic)


@pytest.mark.parametrize("logic", GRADES)
def test_running_out_of_steps_never_gives_a_board_of_another_grade(logic):
    with pytest.raises(OutOfBudgetError):
        no_guess_layout(LEVELS["expert"], 0, Random(5), logic, steps=50)
