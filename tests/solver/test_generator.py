from collections import Counter
from itertools import combinations
from random import Random, SystemRandom

import pytest

from minesweeper.rules.layout import Layout, random_layout
from minesweeper.rules.size import LEVELS, BoardError, Size
from minesweeper.solver import OutOfBudgetError, bot_wins, check_no_guess, no_guess_layout
from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import geometry_of
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import rounds
from minesweeper.solver.generating.limits import most_no_guess_mines
from minesweeper.solver.generating.rehearsal import Rehearsal, has_coin_flip
from minesweeper.solver.position import Position
from tests.solver.positions import EXPERT, brute_force, cleared_without_guessing, showing


def densest(width, height):
    return Size(width, height, most_no_guess_mines(width, height))


@pytest.mark.parametrize(
    "size",
    [*LEVELS.values(), Size(30, 16, 130), densest(9, 9), densest(30, 16), densest(4, 40)],
    ids=str,
)
def test_ms_toollib_clears_every_board_without_a_guess(size):
    rng = Random(1)
    for start in 0, size.cells - 1, size.width // 2, *rng.sample(range(size.cells), 3):
        layout = no_guess_layout(size, start, rng)
        assert layout == Layout.of(size.width, size.height, layout.mines)
        assert layout.size == size
        assert layout.counts[start] == 0
        assert cleared_without_guessing(layout, start)


def test_ms_toollib_clears_a_large_board():
    assert cleared_without_guessing(no_guess_layout(Size(50, 50, 500), 1275, Random(2)), 1275)


def test_the_largest_and_densest_board_is_served():
    layout = no_guess_layout(densest(100, 100), 0, Random(3))
    assert layout.size.mines >= 3000
    assert bot_wins(layout, 0)


@pytest.mark.parametrize(
    "shape", [(1, 4), (4, 1), (100, 1), (3, 4), (4, 3), (4, 4), (3, 5), (5, 5), (3, 9)], ids=str
)
def test_tiny_and_thin_boards_are_served_from_every_start_with_any_mines_allowed(shape):
    rng, most = Random(4), most_no_guess_mines(*shape)
    assert most
    for mines in range(1, most + 1):
        size = Size(*shape, mines)
        for start in range(size.cells):
            assert bot_wins(no_guess_layout(size, start, rng), start)


def test_drawing_accepts_just_the_layouts_that_need_no_guess():
    rng, size, verdicts = Random(5), Size(12, 9, 21), Counter()
    geometry = geometry_of(size.width, size.height)
    for _ in range(400):
        start = rng.randrange(size.cells)
        layout = random_layout(size, start, rng)
        mines, area = geometry.set_of(layout.mines), geometry.around(geometry.set_of([start]))
        solvable, flip = cleared_without_guessing(layout, start), has_coin_flip(geometry, mines)
        budget = Budget()
        assert Rehearsal(geometry, mines, area, budget).play(LayoutCounter(budget)) == solvable
        assert not (solvable and flip)
        verdicts[solvable, flip] += 1
    assert min(verdicts[True, False], verdicts[False, True], verdicts[False, False]) > 30


def left_by_the_cheap_rules(layout, opened):
    """The cells still unknown once `deduction` has proved, and opened, all that it can."""
    while True:
        position = Position.of(showing(layout, opened))
        for round_ in rounds(position, Budget()):
            position = round_.after
        if not position.safe:
            return position.unknown
        opened = [*opened, *position.geometry.cells(position.safe)]


@pytest.mark.parametrize("size", [EXPERT, Size(9, 9, 16), Size(4, 12, 8), Size(12, 3, 6)], ids=str)
def test_a_rehearsal_sticks_just_where_the_solvers_cheap_rules_do(size):
    rng, verdicts = Random(10), Counter()
    geometry = geometry_of(size.width, size.height)
    for _ in range(300):
        start = rng.randrange(size.cells)
        layout = random_layout(size, start, rng)
        mines, area = geometry.set_of(layout.mines), geometry.around(geometry.set_of([start]))
        unknown = left_by_the_cheap_rules(layout, geometry.cells(area))
        rehearsal = Rehearsal(geometry, mines, area, Budget())
        cleared = rehearsal.play_cheaply()
        # A rehearsal stops early when only mines, or only safe cells, are left.
        assert cleared == (unknown & mines in (0, unknown))
        assert cleared or rehearsal.unknown == unknown
        verdicts[cleared] += 1
    assert min(verdicts[True], verdicts[False]) > 5


def test_every_no_guess_layout_is_equally_likely():
    size, rng = Size(4, 4, 3), Random(6)
    room = [cell for cell in range(size.cells) if cell not in (0, 1, 4, 5)]
    layouts = [Layout.of(4, 4, mines) for mines in combinations(room, 3)]
    fair = {layout for layout in layouts if cleared_without_guessing(layout, 0, brute_force)}
    seen = Counter(no_guess_layout(size, 0, rng) for _ in range(40 * len(fair)))
    assert seen.keys() == fair
    chi_square, freedom = sum((n - 40) ** 2 / 40 for n in seen.values()), len(fair) - 1
    assert chi_square < freedom + 3 * (2 * freedom) ** 0.5


def test_the_promised_densities_are_allowed():
    for width in range(9, 101):
        for height in range(9, 101):
            percent = 35 if width <= 30 and height <= 16 else 30
            assert 100 * most_no_guess_mines(width, height) >= percent * width * height


@pytest.mark.parametrize(
    ("size", "words"),
    [
        (Size(30, 16, 169), "1 to 168 mines"),
        (Size(100, 1, 2), "exactly 1 mine\\."),
        (Size(2, 30, 4), "board of 2×30 cannot be made without guessing"),
    ],
)
def test_a_size_that_cannot_be_served_is_refused(size, words):
    with pytest.raises(BoardError, match=words):
        check_no_guess(size)
    with pytest.raises(BoardError, match=words):
        no_guess_layout(size, 0, Random(0))


def test_running_out_of_steps_never_gives_an_ordinary_board():
    with pytest.raises(OutOfBudgetError, match="Try again"):
        no_guess_layout(EXPERT, 0, Random(7), steps=50)


def test_a_seed_decides_the_board():
    first, again, other = (no_guess_layout(EXPERT, 0, Random(seed)) for seed in (8, 8, 9))
    assert first == again != other


def test_a_board_can_be_made_with_system_random():
    assert no_guess_layout(LEVELS["beginner"], 40, SystemRandom()).counts[40] == 0
