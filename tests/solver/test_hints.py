from collections import Counter
from random import Random

import pytest

from minesweeper import solver
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, Size
from minesweeper.rules.view import FLAG, View
from minesweeper.solver import Bot, Rule, hint, no_guess_layout, odds
from tests.solver.positions import (
    EXPERT,
    TANGLED,
    assert_proved,
    brute_force,
    drawn,
    lattice,
    picture,
    played_views,
    small_position,
    started,
)


def followed_hints(size, count, seed):
    """Each position and its hint, for a player who never flags and only follows hints."""
    rng = Random(seed)
    for _ in range(count):
        start = rng.randrange(size.cells)
        minefield = started(no_guess_layout(size, start, rng), start)
        while not minefield.over:
            found = hint(minefield.view)
            yield minefield.view, found
            assert found.proof.conclusion.safe
            for cell in found.proof.conclusion.safe:
                minefield.play(Move.REVEAL, cell)
        assert minefield.status is Status.WON


def brief(proof):
    return [(step.pattern, step.numbers, step.safe, step.mines) for step in proof.steps]


def test_hints_on_small_positions_are_proved_and_miss_nothing():
    rng, kinds = Random(1), Counter()
    for _ in range(1500):
        view = small_position(rng)
        found, truth = hint(view), brute_force(view)
        safe = {cell for cell in truth if truth[cell] == 0}
        flags = {cell for cell in truth if view.cells[cell] == FLAG}
        assert bool(found.proof) == bool(safe)
        if found.proof:
            assert_proved(view, found.proof)
            assert bool(flags.intersection(found.proof.conclusion.safe)) == bool(safe & flags)
            kinds[found.proof.conclusion.rule] += 1
        else:
            assert found.chance == float(truth[found.guess]) < 1
            assert truth[found.safest] == min(truth.values())
    assert all(kinds[it] > 10 for it in (Rule.ONE_NUMBER, Rule.PAIR, Rule.SUM, Rule.SUPPOSE))


def test_hints_alone_clear_a_no_guess_board_and_each_is_proved():
    kinds = Counter()
    for size, games in (EXPERT, 3), (Size(9, 9, 17), 60):
        for view, found in followed_hints(size, games, seed=2):
            assert_proved(view, found.proof)
            kinds[found.proof.conclusion.rule] += 1
    assert kinds.keys() == {Rule.ONE_NUMBER, Rule.PAIR, Rule.RUN, Rule.SUM, Rule.SUPPOSE}


def test_following_hints_undoes_wrong_flags_and_wins():
    rng, size = Random(3), LEVELS["intermediate"]
    layout = no_guess_layout(size, 0, rng)
    minefield = Minefield.new(size, layout, flag_win=False)
    for cell in rng.sample(range(40, size.cells), 30):
        minefield.play(Move.FLAG, cell)
    minefield.play(Move.REVEAL, 0)
    while not minefield.over:
        before, found = minefield.view, hint(minefield.view)
        assert_proved(before, found.proof)
        step = found.proof.conclusion
        wrong = [cell for cell in step.safe if before.cells[cell] == FLAG]
        for cell in *wrong, *(cell for cell in step.mines if before.cells[cell] != FLAG):
            minefield.play(Move.FLAG, cell)
        for cell in found.proof.conclusion.safe:
            minefield.play(Move.REVEAL, cell)
        assert minefield.view != before
    assert minefield.status is Status.WON


def test_a_proof_begins_where_the_right_flags_end():
    bare, flagged = hint(drawn(2, "1.1...")).proof, hint(drawn(2, "1F1...")).proof
    assert brief(bare) == [("corner", (0,), (), (1,)), ("satisfied", (2,), (3,), ())]
    assert (brief(flagged), flagged.flags) == (brief(bare)[1:], (1,))


def test_the_cell_with_the_easiest_chain_is_chosen():
    assert brief(hint(drawn(3, "1.1....1F1")).proof) == [("satisfied", (7,), (6,), ())]


@pytest.mark.parametrize(
    ("view", "pattern", "reduced", "safe", "mines"),
    [
        (drawn(3, "11...", ".....", "....."), "1-1", False, (2, 7), ()),
        (drawn(5, ".13.", "....", "...."), "overlap", False, (0, 4), (3, 7)),
        (picture("#....# *.!!.* #o*#m* *#####"), "1-2", False, (13,), (16,)),
        (picture("...... .F.... !!...* *#o*## ###*##"), "1-1", True, (20,), ()),
        (picture("*.....# #.!!!.* #omomo# #*#####"), "1-2-1", False, (15, 17, 19), (16, 18)),
        (
            picture("#*## ..o# .!o# .!m# .!m* .!o# ..o# #*##"),
            "1-2-2-1",
            False,
            (6, 10, 22, 26),
            (14, 18),
        ),
        (drawn(1, ".1..."), "count", False, (3, 4), ()),
    ],
)
def test_patterns_are_named(view, pattern, reduced, safe, mines):
    [step] = hint(view).proof.steps
    assert (step.pattern, step.reduced, step.safe, step.mines) == (pattern, reduced, safe, mines)
    assert step.uses_mine_count == (pattern == "count")


def test_a_wrong_flag_comes_before_a_simpler_safe_cell():
    assert 7 in hint(drawn(2, "1.1..1.F")).proof.conclusion.safe


def test_flags_prove_nothing():
    found = hint(drawn(1, "F1."))
    assert (found.proof, found.chance) == (None, 0.5)


def test_a_covered_board_gets_a_place_to_start():
    found = hint(View.covered(EXPERT))
    assert EXPERT.locate(found.guess) == (3, 3)
    assert found.proof is None


def test_a_cleared_board_needs_no_move():
    assert hint(drawn(1, "1F")).guess is None


def test_a_hint_guesses_the_same_cell_as_the_bot():
    stuck = [view for view in played_views(EXPERT, 250, seed=4) if not odds(view).safe]
    assert len(stuck) > 10
    for view in stuck:
        assert Bot().choose(view) == (hint(view).guess,)


def test_a_lattice_hint_is_proved_or_called_an_estimate():
    layout, view = lattice(30, 16, 130, seed=4)
    found = hint(view)
    assert_proved(view, found.proof)
    assert found.proof.conclusion.safe
    assert all(layout.counts[cell] != MINED for cell in found.proof.conclusion.safe)
    guess = hint(TANGLED)
    assert (guess.exact, guess.proof) == (False, None)
    assert 0 < guess.chance < 1


def test_a_glance_gives_the_same_odds_and_hint_or_none():
    rng, answers = Random(5), []
    for _ in range(300):
        size = LEVELS["intermediate"]
        field = Minefield.new(size, random_layout(size, 0, rng), flag_win=False)
        safe = [cell for cell in range(size.cells) if cell not in field.layout.mines]
        for cell in rng.sample(safe, rng.randrange(1, 40)):
            field.play(rng.choice([Move.REVEAL] * 9 + [Move.FLAG]), cell)
        glance = solver.Glance(field.view)
        assert glance.odds() in (None, solver.odds(field.view))
        if quick := glance.hint():
            assert quick == solver.hint(field.view)
        answers.append(bool(quick))
    assert set(answers) == {True, False}
