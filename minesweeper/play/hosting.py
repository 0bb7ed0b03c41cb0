"""What a host does with a whole database."""

from minesweeper.play import clock
from minesweeper.store import Database, census, copying
from minesweeper.store.census import Census

RECENT_DAYS = 7


def stats(db: Database) -> Census:
    with db.at_length() as tx:
        return census.take(tx, clock.now() - RECENT_DAYS * clock.DAY)


def copy(source: Database, target: Database) -> tuple[int, Census]:
    """Returns how many rows were copied and checked, and what the target now holds."""
    return sum(copying.copy(source, target).values()), stats(target)
