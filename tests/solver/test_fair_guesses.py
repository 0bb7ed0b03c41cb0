"""Rulings on fair guesses, against brute force and a bot that takes the riskiest cell."""

from collections import Counter
from random import Random

import pytest

from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, Size
from minesweeper.rules.view import FLAG, HIDDEN, is_open
from minesweeper.solver import fair_guesses, odds
from minesweeper.solver.budget import Budget
from minesweeper.solver.counting import component
from minesweeper.solver.counting.analysis import analyse_view
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.fair_guesses import Referee
from tests.solver.positions import (
    all_layouts,
    brute_force,
    covered,
    drawn,
    lattice,
    showing,
    small_position,
)


def in_play(view, mines):
    layout = Layout.of(view.size.width, view.size.height, mines)
    minefield = Minefield.new(view.size, layout, fair=True, flag_win=False)
    minefield.cells[:], minefield.status = view.cells, Status.PLAYING
    return minefield


def fits(layout, view):
    shown = [(cell, state) for cell, state in enumerate(view.cells) if is_open(state)]
    return layout.size == view.size and all(layout.counts[it] == state for it, state in shown)


def assert_even(counted, wanted):
    """Pearson's statistic is within five standard deviations of what an even draw gives."""
    assert set(counted) == set(wanted)
    mean, freedom = counted.total() / len(wanted), len(wanted) - 1
    statistic = sum((it - mean) ** 2 / mean for it in counted.values())
    assert statistic < freedom + 5 * (2 * freedom) ** 0.5


def test_a_guess_is_forced_exactly_when_brute_force_says_so_and_only_then_are_mines_moved():
    rng, seen = Random(1), Counter()
    for _ in range(400):
        view = small_position(rng)
        chances, minefield = brute_force(view), in_play(view, rng.choice(all_layouts(view)))
        for cell, chance in chances.items():
            forced = min(chances.values()) > 0 and chance < 1
            moves = forced and minefield.layout.counts[cell] == MINED
            ruling = Referee(rng).rule(minefield, [cell])
            assert ruling.forced == (cell,) * forced
            assert (ruling.layout != minefield.layout) == moves
            assert fits(ruling.layout, view)
            assert not (forced and ruling.layout.counts[cell] == MINED)
            seen[forced, moves] += 1
    assert min(seen[it] for it in [(False, False), (True, False), (True, True)]) > 100


@pytest.mark.parametrize(
    ("view", "cell"),
    [
        # One group of numbers, which may hold more or fewer mines, beside free cells.
        (drawn(3, "......", ".1.1..", "......"), 2),
        (drawn(3, ".....", ".1...", "..2.."), 4),
        # Two groups that share the count with each other and with free cells.
        (drawn(4, ".1.1....1.1.."), 0),
        (drawn(4, "1.1...1.", "........"), 1),
    ],
)
@pytest.mark.parametrize("long_digits", [False, True])
def test_the_new_layout_is_drawn_evenly_from_all_that_fit(monkeypatch, view, cell, long_digits):
    monkeypatch.setattr(component, "_SMALL", 0 if long_digits else 60)
    layouts, rng = all_layouts(view), Random(2)
    minefield = in_play(view, next(it for it in layouts if cell in it))
    wanted = [it for it in layouts if cell not in it]
    rulings = (Referee(rng).rule(minefield, [cell]) for _ in range(max(25 * len(wanted), 300)))
    assert_even(Counter(frozenset(it.layout.mines) for it in rulings), wanted)


def test_each_cell_of_an_expert_position_is_drawn_as_often_as_its_odds_say():
    rng, size = Random(5), LEVELS["expert"]
    layout = random_layout(size, 0, rng)
    view = showing(layout, rng.sample([it for it in range(480) if layout.counts[it] != MINED], 70))
    analysis, times, counted = analyse_view(view), 300, Counter()
    for _ in range(times):
        counter = LayoutCounter(Budget(), analysis.component_counts)
        counted.update(analysis.proved.geometry.cells(analysis.draw_given(0, 0, counter, rng)))
    for cell, chance in analysis.odds().chances.items():
        assert abs(counted[cell] - times * chance) <= 5 * (times * chance * (1 - chance)) ** 0.5


def test_a_chord_is_ruled_on_one_cell_at_a_time_with_the_safe_ones_first():
    rng, seen = Random(3), Counter()
    for _ in range(400):
        view = small_position(rng)
        minefield = in_play(view, rng.choice(all_layouts(view)))
        minefield.cells[:] = view.cells.replace(bytes([FLAG]), bytes([HIDDEN]))
        left = sorted(rng.sample(covered(view), min(3, len(covered(view)))))
        ruling = Referee(rng).rule(minefield, left)
        assert fits(ruling.layout, view)
        minefield.layout, forced = ruling.layout, []
        while left and not minefield.over:
            chances = brute_force(minefield.view)
            cell = next((it for it in left if chances[it] == 0), left[0])
            minefield.play(Move.REVEAL, cell)
            if min(chances.values()) > 0 and chances[cell] < 1:
                forced.append(cell)
                assert minefield.status is not Status.LOST
            left = [it for it in left if minefield.covers(it)]
        assert list(ruling.forced) == forced
        seen[len(forced)] += 1
    assert min(seen[0], seen[1], seen[2]) > 5


@pytest.mark.parametrize(
    ("size", "games"),
    [
        (Size(5, 5, 16), 40),
        (Size(30, 2, 20), 20),
        (LEVELS["beginner"], 40),
        (LEVELS["intermediate"], 10),
        (LEVELS["expert"], 5),
        (Size(20, 20, 150), 2),
        (Size(50, 50, 520), 1),
    ],
    ids=str,
)
def test_a_bot_that_takes_the_riskiest_allowed_cell_wins_every_game(size, games):
    rng, moved = Random(4), 0
    for _ in range(games):
        minefield = Minefield.new(size, random_layout(size, 0, rng), fair=True)
        minefield.play(Move.REVEAL, 0)
        while not minefield.over:
            chances = odds(view := minefield.view).chances
            safe = [cell for cell, chance in chances.items() if chance == 0]
            for cell in safe or [max(chances, key=lambda it: chances[it] % 1)]:
                if minefield.covers(cell):
                    ruling = Referee(rng).rule(minefield, [cell])
                    assert ruling.forced == (() if safe else (cell,))
                    moved += ruling.layout != minefield.layout
                    minefield.layout = ruling.layout
                    minefield.play(Move.REVEAL, cell)
            assert fits(minefield.layout, view)
        assert minefield.status is Status.WON
    assert moved


def tangled():
    """A minefield with too many layouts to count, in which no safe cell can be found."""
    layout, view = lattice(31, 17, 190, seed=6)
    view = showing(layout, [cell for cell, state in enumerate(view.cells) if 2 <= state <= 6])
    found = odds(view)
    assert (found.exact, found.safe) == (False, set())
    return in_play(view, layout.mines)


def test_in_a_position_too_tangled_to_count_the_guess_is_safe_and_no_number_changes():
    minefield, rng = tangled(), Random(7)
    for cell in rng.sample(minefield.layout.mines, 2):
        assert Referee(rng, quick=True).rule(minefield, [cell]) is None
        ruling = Referee(rng).rule(minefield, [cell])
        assert (ruling.forced, fits(ruling.layout, minefield.view)) == ((cell,), True)
        assert ruling.layout.counts[cell] != MINED


def test_whenever_the_budget_runs_out_no_number_changes_and_a_forced_guess_stays_forced(
    monkeypatch,
):
    rng, doubted = Random(8), 0
    for _ in range(600):
        monkeypatch.setattr(fair_guesses, "POSITION_STEPS", rng.randrange(200))
        monkeypatch.setattr(fair_guesses, "_DRAW_STEPS", rng.randrange(200))
        view = small_position(rng)
        chances, mines = brute_force(view), rng.choice(all_layouts(view))
        cell = rng.choice(sorted(mines))
        ruling = Referee(rng).rule(in_play(view, mines), [cell])
        assert fits(ruling.layout, view)
        if min(chances.values()) > 0 and chances[cell] < 1:
            assert ruling.forced == (cell,)
        doubted += bool(ruling.forced and min(chances.values()) == 0)
    assert doubted


def test_the_same_work_is_done_whether_or_not_the_guess_had_a_mine():
    view = drawn(3, "......", ".1.1..", "......")
    left = set()
    for mines in all_layouts(view):
        rng = Random(9)
        (referee := Referee(rng)).rule(in_play(view, mines), [2])
        left.add((referee._steps, rng.random()))
    assert len(left) == 1
