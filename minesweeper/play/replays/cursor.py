"""Keeping the path that the cursor took. A page sends it once its game is over."""

from bisect import bisect_left
from collections.abc import Sequence

from minesweeper.model.cursor import PER_CELL, Path, worth_keeping
from minesweeper.model.game import Game
from minesweeper.store import Database, games, log

# A time, as on the page's moves, and an x and a y as in a `Path`.
Point = tuple[int, int, int]


def keep(db: Database, game: Game, points: Sequence[Point]) -> None:
    """Store the cursor's path for a finished one-player game, unless it already has one.

    Points off the board, or from when the clock was stopped, are dropped, and the rest are thinned.
    For any other game it does nothing: a page that is left cannot know if its last moves end it.
    """
    if not game.over or game.team:
        return
    with db.read() as tx:
        events = log.read(tx, game.id)
    stamps, on_clock = [event.at for event in events], []
    for stamp, x, y in points:
        following = bisect_left(stamps, stamp)
        if 0 < following < len(events) and game.size.contains(y // PER_CELL, x // PER_CELL):
            # Find the clock's reading by counting back from the next event in the log.
            reading = events[following].clock - (stamps[following] - stamp)
            if events[following - 1].clock <= reading <= game.clock:
                on_clock.append((reading, x, y))
    kept = worth_keeping([reading for reading, _, _ in on_clock])
    if packed := Path.of([on_clock[place] for place in kept]).pack():
        with db.write() as tx:
            if games.find_any(tx, game.id, lock=True):
                log.keep_path(tx, game.id, packed)


def path_of(db: Database, game: Game) -> Path:
    """Return the stored path of the cursor in a game. It is empty if none was stored."""
    with db.read() as tx:
        return Path.unpack(log.path_of(tx, game.id))
