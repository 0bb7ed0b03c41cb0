from collections import Counter
from random import Random

import pytest

from minesweeper.rules.layout import random_layout
from minesweeper.rules.size import LEVELS, Size
from minesweeper.solver import Pattern, hardest_pattern, no_guess_layout
from tests.solver.grader import stalls
from tests.support.boards import layout_of

DEEP = {Pattern.SUPPOSE, Pattern.COUNT}


@pytest.mark.parametrize(
    ("rows", "pattern"),
    [
        ("... ... ..*", Pattern.SATISFIED),  # The first reveal clears it.
        (".. .. *.", Pattern.SATISFIED),  # Only a coin flip is left.
        ("..*.", Pattern.CORNER),
        ("... ... .*. ...", Pattern.ONE_ONE),
        ("..... ..... .*.*.", Pattern.ONE_ONE),  # Its 1-2-1 is not needed.
        ("... ... *.*", Pattern.ONE_TWO_ONE),
    ],
)
def test_known_boards(rows, pattern):
    assert hardest_pattern(layout_of(rows), 0) is pattern


def test_the_pattern_is_of_the_kind_that_the_independent_grader_finds():
    rng, size, seen = Random(1), Size(9, 9, 17), Counter()
    for _ in range(200):
        start = rng.randrange(size.cells)
        layout = no_guess_layout(size, start, rng)
        pattern, found = hardest_pattern(layout, start), stalls(layout, start)
        assert (pattern in DEEP) == bool(found.deep)
        assert (pattern in (Pattern.SATISFIED, Pattern.CORNER)) == (found == (0, 0))
        seen[pattern] += 1
    assert seen.keys() >= set(Pattern) - {Pattern.SATISFIED}


def test_play_goes_on_past_a_guess():
    rng, size = Random(2), LEVELS["expert"]
    boards = [random_layout(size, 0, rng) for _ in range(20)]
    found = {hardest_pattern(it, 0) for it in boards if stalls(it, 0) is None}
    assert found >= DEEP


def test_with_too_few_steps_no_pattern_is_claimed():
    assert hardest_pattern(no_guess_layout(LEVELS["expert"], 0, Random(3)), 0, steps=20) is None
