"""What a host does with a whole database."""

from contextlib import closing

from minesweeper.runtime import clock
from minesweeper.store import Database, census
from minesweeper.store.census import Census, ListedPlayer
from minesweeper.store.database import copying

RECENT_DAYS = 7


def stats(db: Database) -> Census:
    """Count a database's players and games, in all and in the last week."""
    with db.at_length() as tx:
        return census.take(tx, clock.now() - RECENT_DAYS * clock.DAY)


def list_players(db: Database) -> list[ListedPlayer]:
    """Return every player with their count of games, the latest visitor first."""
    with db.at_length() as tx:
        return census.list_players(tx)


def copy(source: Database, location: str) -> tuple[str, int, Census]:
    """Copy a whole database into an empty one at `location`, and check the copy.

    Returns the target's name, the number of rows copied, and its counts of players and games.
    """
    with closing(copying.open_target(source, location)) as target:
        return target.name, copying.copy(source, target), stats(target)
