from collections import Counter
from random import Random

from minesweeper.rules.size import Size
from minesweeper.solver import Rule, hint, judge, odds
from tests.solver.positions import (
    EXPERT,
    assert_proved,
    decided_by,
    follows,
    played_views,
    small_position,
)


def proofs_of(views, rng):
    """Each view with the proof of its hint, and with that of one of its mines."""
    for view in views:
        if proof := hint(view).proof:
            yield view, proof
        if mines := sorted(odds(view).mines):
            yield view, judge(view, [rng.choice(mines)]).proof


def stands_without(proof, spare):
    """Whether the other steps still follow, and still prove all that the conclusion cites."""
    rest = [step for step in proof.steps if step is not spare]
    return decided_by(rest).keys() >= {*proof.known_safe, *proof.known_mines} and all(
        follows(proof.view, step, decided_by(rest[:index])) for index, step in enumerate(rest)
    )


def test_every_step_follows_and_is_needed_on_small_positions():
    rng, earlier, last = Random(1), Counter(), Counter()
    for view, proof in proofs_of((small_position(rng) for _ in range(4000)), rng):
        assert_proved(view, proof)
        assert not any(stands_without(proof, step) for step in proof.steps[:-1]), proof
        earlier.update(step.rule for step in proof.steps[:-1])
        last[proof.conclusion.rule] += 1
    assert min(earlier[Rule.ONE_NUMBER], earlier[Rule.PAIR]) > 100
    assert all(last[rule] > 30 for rule in Rule)


def test_every_step_follows_and_is_needed_in_play():
    views = played_views(EXPERT, 300, seed=2) + played_views(Size(9, 9, 20), 700, seed=3)
    longest = 0
    for view, proof in proofs_of(views, Random(4)):
        assert_proved(view, proof)
        assert not any(stands_without(proof, step) for step in proof.steps[:-1]), proof
        longest = max(longest, len(proof.steps))
    assert longest > 20
