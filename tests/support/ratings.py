"""Giving a visitor a rating without playing for it."""

from minesweeper.model.rating import Rating
from minesweeper.runtime import clock
from minesweeper.store import ratings
from tests.support.visitor import identity


def rated(visitor, *points, subject="beginner", prefix="round", deviation=100):
    """Gives the visitor a result for each number, after which that is their rating."""
    visitor.get("/")
    who, _ = identity(visitor)
    with visitor.app.extensions["minesweeper"].db.write() as tx:
        for n, mean in enumerate(points):
            ratings.change(tx, who, subject, f"{prefix}-{n}", Rating(mean, deviation), clock.now())
