import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.size import Size
from minesweeper.rules.view import EXPLODED, HIDDEN, View, is_open
from minesweeper.solver import ContradictionError, clash, odds
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting.analysis import analyse, share
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.position import Position
from tests.solver.positions import (
    EXPERT,
    all_layouts,
    brute_force,
    covered,
    drawn,
    lattice,
    oracle,
    played_views,
    showing,
    small_position,
)
from tests.support.needs import sample


def test_chances_equal_brute_force():
    rng = Random(1)
    for _ in range(3000):
        view = small_position(rng)
        found, truth = odds(view), brute_force(view)
        assert found.exact
        assert found.chances == {cell: float(chance) for cell, chance in truth.items()}
        assert found.safe == {cell for cell in truth if truth[cell] == 0}
        assert found.mines == {cell for cell in truth if truth[cell] == 1}


def test_chances_match_ms_toollib_on_expert():
    for view in played_views(EXPERT, sample(300, thorough=1000), seed=2):
        found, truth = odds(view), oracle(view)
        assert found.exact
        assert found.chances.keys() == truth.keys()
        assert max(abs(found.chances[cell] - truth[cell]) for cell in truth) < 1e-9


def test_a_long_component_is_counted_exactly():
    # A row of 1s between covered rows has one mine in every third column, above or below.
    found = odds(drawn(33, "." * 98, "1" * 98, "." * 98))
    assert found.exact
    assert [found.chances[col] for col in range(98)] == ([0.25, 0.25, 0] * 33)[:98]


def test_a_covered_board_has_its_density_everywhere():
    assert odds(View.covered(Size(100, 100, 3000))).chances == dict.fromkeys(range(10_000), 0.3)


def test_a_mine_that_was_hit_does_not_set_the_chance_of_the_far_cells():
    found = odds(View(Size(6, 1, 3), bytes([EXPLODED, HIDDEN, HIDDEN, HIDDEN, HIDDEN, 1])))
    assert (found.frontier, found.far, found.chances[0]) == ({4: 1}, 1 / 3, 1)


def test_flags_and_question_marks_are_just_covered_cells():
    assert odds(drawn(1, "F1?F")) == odds(drawn(1, ".1.."))


def test_a_position_is_refused_exactly_when_no_layout_fits():
    rng, refused = Random(3), 0
    for _ in range(1000):
        view = small_position(rng, most_covered=10)
        cells = bytearray(view.cells)
        cells[rng.choice([n for n, s in enumerate(cells) if is_open(s)])] = rng.randrange(4)
        view = View(view.size, bytes(cells))
        if all_layouts(view):
            assert odds(view).exact
            continue
        refused += 1
        with pytest.raises(ContradictionError):
            odds(view)
        named = re.search(r"the (\d) at row (\d+), column (\d+)", clash(view).in_english(view))
        shown, row, col = map(int, named.groups())
        assert view.cells[view.size.cell(row - 1, col - 1)] == shown
    assert 300 < refused < 900


@pytest.mark.parametrize(
    ("view", "words"),
    [
        (drawn(3, ".1....3."), "the 3 at row 1, column 7"),
        (
            drawn(1, ".1....1."),
            "the 1 at row 1, column 2 and the 1 at row 1, column 7 and a mine count of 1",
        ),
        (drawn(3, ".1.."), "the 1 at row 1, column 2 and a mine count of 3"),
        (drawn(3, ".1." * 4), "column 8 and other numbers and a mine count of 3"),
    ],
)
def test_a_contradiction_names_its_cause(view, words):
    with pytest.raises(ContradictionError, match="contradicts itself"):
        odds(view)
    assert clash(view).in_english(view).endswith(f"{words}.")


@pytest.mark.parametrize("shape", [(30, 16, 130), (100, 100, 2500)])
def test_a_lattice_gets_an_estimate_that_proves_nothing_false(shape):
    layout, view = lattice(*shape, seed=4)
    found = odds(view)
    assert not found.exact
    assert list(found.chances) == covered(view)
    assert found.safe
    assert all(layout.counts[cell] != MINED for cell in found.safe)
    assert all(layout.counts[cell] == MINED for cell in found.mines)
    unproved = found.chances.keys() - found.safe - found.mines
    assert all(0 < found.chances[cell] < 1 for cell in unproved)
    assert sum(found.chances.values()) == pytest.approx(layout.size.mines, rel=0.05)


def test_scattered_numbers_on_a_huge_board_are_answered_soundly():
    rng = Random(5)
    layout = random_layout(Size(100, 100, 2500), 0, rng)
    safe = [cell for cell, count in enumerate(layout.counts) if count != MINED]
    found = odds(showing(layout, rng.sample(safe, 1500)))
    assert set(safe) >= found.safe
    assert found.mines.isdisjoint(safe)
    assert sum(found.chances.values()) == pytest.approx(2500, rel=0.01)


@pytest.mark.parametrize("steps", [0, 100, 400])
def test_any_budget_gives_sound_proofs_and_close_chances(steps):
    errors = []
    for view in played_views(EXPERT, 60, seed=6):
        rough, exact = analyse(Position.of(view), LayoutCounter(Budget(steps))).odds(), odds(view)
        assert rough.safe <= exact.safe
        assert rough.mines <= exact.mines
        if not rough.exact:
            errors += [abs(rough.chances[cell] - chance) for cell, chance in exact.chances.items()]
    assert sum(errors) / len(errors) < 0.03


def test_rounding_never_makes_a_certainty():
    assert 0 < share(1, 10**400) < share(10**400 - 1, 10**400) < 1


def test_threads_get_the_same_answers():
    views = played_views(EXPERT, 60, seed=7)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(odds, views)) == list(map(odds, views))
