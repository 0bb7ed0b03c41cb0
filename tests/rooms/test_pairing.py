from random import Random
from statistics import mean, median

import pytest

from minesweeper.model.rating import Rating
from minesweeper.play.rooms import pairing
from minesweeper.solver.racer import STRONGEST, WEAKEST
from tests.support.career import career


@pytest.mark.parametrize("strength", [WEAKEST, 1100, 2200, STRONGEST])
def test_after_ten_races_a_new_player_of_any_strength_wins_40_to_60_percent_of_pairings(strength):
    rng = Random(strength)
    # The weakest win about 43%, which eight careers cannot tell from 40%.
    players = 24 if strength == WEAKEST else 8
    careers = [career("beginner", strength, 25, rng) for _ in range(players)]
    after_ten = [it[9].rating for it in careers]
    assert abs(median(it.mean for it in after_ten) - strength) < 150
    assert not any(it.is_provisional for it in after_ten)
    assert 0.4 <= mean(match.score for it in careers for match in it[10:]) <= 0.6


@pytest.mark.parametrize("deviation", [15, 60, 350])
def test_every_rating_gets_three_different_bots_that_exist(deviation):
    for points in range(-500, 4000, 5):
        weaker, equal, stronger = pairing.bot_ratings(Rating(points, deviation))
        assert WEAKEST <= weaker < equal < stronger <= STRONGEST
