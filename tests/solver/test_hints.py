from collections import Counter
from random import Random

from minesweeper import solver
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, Size
from minesweeper.rules.view import FLAG, View
from minesweeper.solver import Bot, ProofStep, Rule, hint, no_guess_layout, odds
from tests.solver.positions import (
    EXPERT,
    TANGLED,
    assert_proved,
    brute_force,
    drawn,
    lattice,
    played_views,
    small_position,
    started,
)


def kind(proof):
    return "count" if proof.conclusion.uses_mine_count else min(len(proof.conclusion.numbers), 3)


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


def test_hints_on_small_positions_are_proved_and_miss_nothing():
    rng, kinds = Random(1), Counter()
    for _ in range(1500):
        view = small_position(rng)
        found, truth = hint(view), brute_force(view)
        safe = {cell for cell in truth if truth[cell] == 0}
        flags = {cell for cell in truth if view.cells[cell] == FLAG}
        step = found.proof.conclusion if found.proof else ProofStep(Rule.ONE_NUMBER, ())
        assert bool(step.safe) == bool(safe)
        assert bool(flags.intersection(step.safe)) == bool(safe & flags)
        if found.proof:
            assert_proved(view, found.proof)
            kinds[kind(found.proof)] += 1
        if not safe:
            assert found.chance == float(truth[found.guess]) < 1
            assert not found.proof or set(step.mines) - flags
    assert all(kinds[name] > 10 for name in (1, 2, 3, "count")), kinds


def test_hints_alone_clear_a_no_guess_board_and_each_is_proved():
    kinds = Counter()
    for size, games in (EXPERT, 4), (Size(9, 9, 17), 100):
        for view, found in followed_hints(size, games, seed=2):
            assert_proved(view, found.proof)
            kinds[kind(found.proof)] += 1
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
        assert_proved(before, found.proof)
        step = found.proof.conclusion
        wrong = [cell for cell in step.safe if before.cells[cell] == FLAG]
        for cell in *wrong, *(cell for cell in step.mines if before.cells[cell] != FLAG):
            minefield.play(Move.FLAG, cell)
        for cell in found.proof.conclusion.safe:
            minefield.play(Move.REVEAL, cell)
        assert minefield.view != before
    assert minefield.status is Status.WON


def test_one_number():
    proof = hint(drawn(2, "1F1...")).proof
    assert proof.steps == (
        ProofStep(Rule.ONE_NUMBER, (0,), mines=(1,)),
        ProofStep(Rule.ONE_NUMBER, (2,), safe=(3,)),
    )
    assert (proof.known_safe, proof.known_mines) == ((), (1,))


def test_two_numbers():
    proof = hint(drawn(3, "11...", ".....", ".....")).proof
    assert proof.steps == (ProofStep(Rule.PAIR, (0, 1), safe=(2, 7)),)


def test_two_numbers_that_prove_a_mine_too():
    proof = hint(drawn(5, ".13.", "....", "....")).proof
    assert proof.steps == (ProofStep(Rule.PAIR, (2, 1), safe=(0, 4), mines=(3, 7)),)


def test_the_mine_count():
    [step] = hint(drawn(1, ".1...")).proof.steps
    assert (step.numbers, step.safe, step.uses_mine_count) == ((1,), (3, 4), True)


def test_a_wrong_flag_comes_before_a_simpler_safe_cell():
    assert 7 in hint(drawn(2, "1.1..1.F")).proof.conclusion.safe


def test_flags_prove_nothing():
    found = hint(drawn(1, "F1."))
    assert (found.proof, found.chance) == (None, 0.5)


def test_a_guess_comes_with_the_mines_not_yet_flagged():
    unflagged, flagged = hint(drawn(2, "1..1.")), hint(drawn(2, "1F.1."))
    assert (unflagged.proof.conclusion.mines, unflagged.chance) == ((1,), 0.5)
    assert (flagged.proof, flagged.chance) == (None, 0.5)


def test_a_covered_board_gets_a_place_to_start():
    found = hint(View.covered(EXPERT))
    assert EXPERT.locate(found.guess) == (3, 3)
    assert found.proof is None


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
