from collections import Counter
from random import Random

import pytest

from minesweeper.rules.layout import MINED
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, Size
from minesweeper.rules.view import FLAG, View
from minesweeper.solver import Bot, hint, no_guess_layout, odds, percent
from tests.solver.positions import (
    EXPERT,
    brute_force,
    drawn,
    forces,
    lattice,
    played_views,
    small_position,
    started,
)


def assert_proved(view, found):
    assert forces(
        view,
        found.clues + found.support,
        found.safe,
        found.mines + found.known_mines,
        use_total=found.uses_mine_count,
    ), found


def kind(found):
    return "count" if found.uses_mine_count else min(len(found.clues), 3)


def followed_hints(size, count, seed):
    """Each position and its hint, for a player who never flags and only follows hints."""
    rng = Random(seed)
    for _ in range(count):
        start = rng.randrange(size.cells)
        minefield = started(no_guess_layout(size, start, rng), start)
        while not minefield.over:
            found = hint(minefield.view)
            yield minefield.view, found
            assert found.safe
            for cell in found.safe:
                minefield.play(Move.REVEAL, cell)
        assert minefield.status is Status.WON


def test_hints_on_small_positions_are_proved_and_miss_nothing():
    rng, kinds = Random(1), Counter()
    for _ in range(1500):
        view = small_position(rng)
        found, truth = hint(view), brute_force(view)
        safe = {cell for cell in truth if truth[cell] == 0}
        flags = {cell for cell in truth if view.cells[cell] == FLAG}
        assert bool(found.safe) == bool(safe)
        assert bool(found.wrong_flags) == bool(safe & flags)
        assert set(found.wrong_flags) == flags.intersection(found.safe)
        if found.safe or found.mines:
            assert_proved(view, found)
            kinds[kind(found)] += 1
        if not safe:
            assert found.chance == float(truth[found.guess]) < 1
            assert not found.mines or set(found.mines) - flags
    assert all(kinds[name] > 10 for name in (1, 2, 3, "count")), kinds


def test_hints_alone_clear_a_no_guess_board_and_each_is_proved():
    kinds = Counter()
    for size, games in (EXPERT, 4), (Size(9, 9, 17), 100):
        for view, found in followed_hints(size, games, seed=2):
            assert_proved(view, found)
            kinds[kind(found)] += 1
    assert kinds.keys() == {1, 2, 3, "count"}


def test_following_hints_undoes_wrong_flags_and_wins():
    rng, size = Random(3), LEVELS["intermediate"]
    layout = no_guess_layout(size, 0, rng)
    minefield = Minefield.new(size, layout, flag_win=False)
    for cell in rng.sample(range(40, size.cells), 30):
        minefield.play(Move.FLAG, cell)
    minefield.play(Move.REVEAL, 0)
    while not minefield.over:
        before, found = minefield.view, hint(minefield.view)
        assert_proved(before, found)
        for cell in *found.wrong_flags, *(n for n in found.mines if before.cells[n] != FLAG):
            minefield.play(Move.FLAG, cell)
        for cell in found.safe:
            minefield.play(Move.REVEAL, cell)
        assert minefield.view != before
    assert minefield.status is Status.WON


def test_one_number():
    found = hint(drawn(2, "1F1..."))
    assert (found.clues, found.safe, found.known_mines, found.support) == ((2,), (3,), (1,), (0,))
    assert found.prompt == "Look at the highlighted 1."
    assert found.text == "This 1 already touches one mine, so its other covered neighbour is safe."


def test_a_mine_that_is_not_flagged_is_introduced_first():
    assert hint(drawn(2, "1.1...")).text.startswith("Other numbers already prove one mine nearby.")


def test_two_numbers():
    found = hint(drawn(3, "11...", ".....", "....."))
    assert (found.clues, found.safe, found.mines) == ((0, 1), (2, 7), ())


def test_two_numbers_that_prove_a_mine_too():
    found = hint(drawn(5, ".13.", "....", "...."))
    assert (found.clues, found.safe, found.mines) == ((1, 2), (0, 4), (3, 7))
    assert found.prompt == "Look at the highlighted 1 and 3 together."
    assert found.text.startswith(
        "The 3 needs three mines, but the cells it shares with the 1 can hold only one"
    )


def test_the_mine_count():
    found = hint(drawn(1, ".1..."))
    assert (found.clues, found.safe, found.uses_mine_count) == ((1,), (3, 4), True)
    assert "holds one mine" in found.text


def test_a_wrong_flag_comes_before_a_simpler_safe_cell():
    found = hint(drawn(2, "1.1..1.F"))
    assert found.wrong_flags == (7,)
    assert "flag is wrong" in found.text


def test_flags_prove_nothing():
    found = hint(drawn(1, "F1."))
    assert (found.safe, found.wrong_flags, found.chance) == ((), (), 0.5)
    assert "50%" in found.text


def test_a_guess_comes_with_the_mines_not_yet_flagged():
    unflagged, flagged = hint(drawn(2, "1..1.")), hint(drawn(2, "1F.1."))
    assert (unflagged.mines, unflagged.chance) == ((1,), 0.5)
    assert (flagged.mines, flagged.chance) == ((), 0.5)


def test_a_covered_board_gets_a_place_to_start():
    found = hint(View.covered(EXPERT))
    assert EXPERT.locate(found.guess) == (3, 3)
    assert not found.clues


def test_a_cleared_board_needs_no_move():
    assert hint(drawn(1, "1F")).guess is None


def test_the_guess_is_the_bots():
    stuck = [view for view in played_views(EXPERT, 250, seed=4) if not odds(view).safe]
    assert len(stuck) > 10
    for view in stuck:
        assert Bot().choose(view) == (hint(view).guess,)


def test_a_lattice_hint_is_proved_or_called_an_estimate():
    layout, view = lattice(30, 16, 130, seed=4)
    found = hint(view)
    assert_proved(view, found)
    assert found.safe
    assert all(layout.counts[cell] != MINED for cell in found.safe)
    tangled = drawn(190, *["." * 31, ".3" * 15 + "."] * 8, "." * 31)
    guess = hint(tangled)
    assert (guess.exact, guess.safe) == (False, ())
    assert 0 < guess.chance < 1
    assert "estimated" in guess.text


@pytest.mark.parametrize(
    ("chance", "text"), [(1e-300, "<1%"), (0.01, "1%"), (0.5, "50%"), (0.9949, ">99%"), (1, "100%")]
)
def test_percent(chance, text):
    assert percent(chance) == text
