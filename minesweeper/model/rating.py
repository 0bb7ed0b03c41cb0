"""Ratings of players, bots and puzzles, on the scale that chess uses."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from openskill.models import BradleyTerryFull

from minesweeper.rules.size import LEVELS

PUZZLES = "puzzles"
# A player has a rating for races at each level, and one for puzzles.
SUBJECTS = *LEVELS, PUZZLES
PROVISIONAL_ABOVE = 180
LOWEST = 100
# `beta` makes a lead of 400 points win ten times as often as it loses. `tau` is added to the
# deviation at each result, so that a rating keeps following a player who improves.
_MODEL = BradleyTerryFull(beta=400 / math.log(10) / math.sqrt(2), tau=10)


class Rating(NamedTuple):
    """An estimate of strength, and its standard deviation. The defaults are a new player's."""

    mean: float = 1500
    deviation: float = 350

    @classmethod
    def fixed(cls, points: float) -> "Rating":
        """Return a rating that is known exactly, such as a bot's."""
        return cls(points, 0)

    @property
    def points(self) -> int:
        """The number that a player is shown."""
        return round(self.mean)

    @property
    def is_provisional(self) -> bool:
        """Whether it rests on too few results to trust."""
        return self.deviation > PROVISIONAL_ABOVE


class RatingChange(NamedTuple):
    """What one race or puzzle did to a player's rating."""

    subject: str
    event: str  # The round's id, or the puzzle's code.
    at: int
    number: int  # How many results the rating rests on, with this one.
    rating: Rating
    gain: int  # In points.

    def as_flat_dict(self) -> dict[str, Any]:
        """Return the fields by name, with the rating's `mean` and `deviation` in its place."""
        values = self._asdict()
        del values["rating"]
        return values | self.rating._asdict()


def rate(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """Return the ratings after a contest. A lower place is better, and equal places are a draw.

    >>> [it.points for it in rate([Rating(), Rating.fixed(1500)], [1, 2])]
    [1657, 1500]
    """
    teams = [[_MODEL.rating(*it)] for it in ratings]
    after = _MODEL.rate(teams, ranks=[float(it) for it in places])
    return [
        Rating(max(new.mu, LOWEST), new.sigma) if old.deviation else old
        for old, [new] in zip(ratings, after, strict=True)
    ]
