"""What a host does with a whole database."""

from contextlib import closing

from minesweeper.runtime import clock
from minesweeper.store import Database, census
from minesweeper.store.census import Census
from minesweeper.store.database import copying

RECENT_DAYS = 7


def stats(db: Database) -> Census:
    with db.at_length() as tx:
        return census.take(tx, clock.now() - RECENT_DAYS * clock.DAY)


def copy(source: Database, location: str) -> tuple[str, int, Census]:
    """Returns the target's name, how many rows were copied and checked, and what it now holds."""
    with closing(copying.open_target(source, location)) as target:
        return target.name, copying.copy(source, target), stats(target)
