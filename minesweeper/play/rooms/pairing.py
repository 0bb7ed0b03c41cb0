"""Whom a player meets in a match, and how long it may last."""

from minesweeper.model.rating import Rating
from minesweeper.solver.racer import STRONGEST, WEAKEST

PLACES = 4
# A player joins a match at once if its people's mean rating is within so many points of theirs.
NEAR = 200.0
# In milliseconds. The weakest bots usually finish within these, and at beginner level the press,
# the countdown, the race and the result together take under two minutes.
TIME_LIMITS = {"beginner": 105_000, "intermediate": 420_000, "expert": 900_000}


def bot_ratings(rating: Rating) -> list[int]:
    """Return the ratings of the bots that fill the other places in a player's new match.

    One is weaker, one equal and one stronger. They stand further apart while the player's rating is
    uncertain, so that a race says more about it.

    >>> bot_ratings(Rating()), bot_ratings(Rating(1873, 60)), bot_ratings(Rating(100, 60))
    ([1150, 1500, 1850], [1810, 1870, 1930], [300, 310, 320])
    """
    wanted = (round(rating.mean + side * rating.deviation, -1) for side in (-1, 0, 1))
    # No two are the same even at the ends of the scale, since a bot is named by its rating.
    return [
        int(min(max(points, WEAKEST + 10 * n), STRONGEST - 10 * (2 - n)))
        for n, points in enumerate(wanted)
    ]
