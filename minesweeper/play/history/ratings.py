"""How a player's ratings have changed."""

from minesweeper.model.rating import SUBJECTS, RatingChange
from minesweeper.store import Database, ratings

MOST_CHANGES = 100


def latest(db: Database, player_id: str) -> dict[str, list[RatingChange]]:
    """Return the latest changes that led to each rating that a player has, the oldest first."""
    with db.read() as tx:
        found = {it: ratings.latest(tx, player_id, it, MOST_CHANGES) for it in SUBJECTS}
    return {subject: _leading_to_first(changes) for subject, changes in found.items() if changes}


def _leading_to_first(changes: list[RatingChange]) -> list[RatingChange]:
    """Drop the changes of another series, such as a linked device's, and reverse the rest."""
    series = changes[:1]
    for it in changes:
        later = series[-1]
        if (it.number, it.rating.points) == (later.number - 1, later.rating.points - later.gain):
            series.append(it)
    return series[::-1]
