"""Keeping the path that the cursor took. A page sends it once its game is over."""

from bisect import bisect_left
from collections.abc import Sequence

from minesweeper.errors import RefusedError
from minesweeper.messages import Message
from minesweeper.model.cursor import PER_CELL, Path, worth_keeping
from minesweeper.model.game import Game
from minesweeper.store import Database, games, log, recordings

# A stamp like those of the page's moves, and an x and a y as in a `Path`.
Point = tuple[int, int, int]


def keep(db: Database, game: Game, points: Sequence[Point]) -> None:
    """Keep what lies on the board, and in the time that the clock ran."""
    if not game.over or game.team:
        raise RefusedError(Message("Only a finished game of one player can have a cursor’s path."))
    with db.read() as tx:
        events = log.read(tx, game.id)
    stamps, on_clock = [event.at for event in events], []
    for stamp, x, y in points:
        following = bisect_left(stamps, stamp)
        if 0 < following < len(events) and game.size.contains(y // PER_CELL, x // PER_CELL):
            # Counted back from the next event, which the cursor was on its way to.
            reading = events[following].clock - (stamps[following] - stamp)
            if events[following - 1].clock <= reading <= game.clock:
                on_clock.append((reading, x, y))
    kept = worth_keeping([reading for reading, _, _ in on_clock])
    if packed := Path.of([on_clock[place] for place in kept]).pack():
        with db.write() as tx:
            if games.find_any(tx, game.id, lock=True):
                recordings.keep_path(tx, game.id, packed)


def path_of(db: Database, game: Game) -> Path:
    with db.read() as tx:
        return Path.unpack(recordings.path_of(tx, game.id))
