"""The cursor's path and the replay files, as a replay's page shows them."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from operator import sub

from minesweeper.model.cursor import PER_CELL, Path
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.play.game import secrecy
from minesweeper.play.replays import cursor, exports
from minesweeper.store import Database

# How many milliseconds of the path are drawn as a trail behind the cursor.
TRAIL = 1200


@dataclass(frozen=True)
class ShownRecording:
    """A game's cursor path, and whether to offer its replay files, for the replay's page."""

    path: Path
    export_id: str | None  # The game's id, for download links. Only its own player gets it.
    per_cell = PER_CELL
    trail_time = TRAIL

    @classmethod
    def of(cls, db: Database, game: Game, viewer: Player | None) -> "ShownRecording":
        """Load a game's path. Offer files only to its own player, if it can be exported."""
        is_own = viewer and game.seat_of(viewer.id)
        exported = is_own and not (
            exports.obstacle(game) or secrecy.is_secret_for_the_day(db, game)
        )
        return cls(cursor.path_of(db, game), game.id if exported else None)

    @property
    def waits(self) -> str:
        """The milliseconds before each point of the path, with spaces between them."""
        clocks = self.path.clocks
        return " ".join(map(str, map(sub, clocks, [0, *clocks])))

    @property
    def cells_travelled(self) -> int:
        """The length of the path, measured in cells."""
        steps = pairwise(zip(self.path.xs, self.path.ys, strict=True))
        return round(sum(dist(*step) for step in steps) / PER_CELL)

    def points(self, first: int = 0, end: int | None = None) -> list[str]:
        """Return the path's points from index `first` up to `end`, each as "x,y" for SVG."""
        places = zip(self.path.xs[first:end], self.path.ys[first:end], strict=True)
        return [f"{x},{y}" for x, y in places]

    def trail(self, clock: int) -> list[str]:
        """Return the points of the last `TRAIL` milliseconds up to `clock`, and the one before."""
        first = max(bisect_right(self.path.clocks, clock - TRAIL) - 1, 0)
        return self.points(first, bisect_right(self.path.clocks, clock))
