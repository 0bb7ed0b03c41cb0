"""Past games, and what they add up to."""

from dataclasses import dataclass
from typing import NamedTuple

from minesweeper.model.progress import QUICK_RESET
from minesweeper.rules.measures import Stats
from minesweeper.rules.modes import Mode
from minesweeper.rules.options import BoardKind, Options

# What the list can be sorted by, and whether its best or newest games have the highest values.
DATE = "date"
SORTS = {DATE: True, "time": False, "3bv": True, "rate": True, "efficiency": True}
BESTS = "time", "rate", "efficiency"


class PastGame(NamedTuple):
    """A line of a player's history: a game without its cells, with what its review found."""

    mode: Mode
    options: Options
    id: str
    started_at: int
    finished_at: int | None
    status: str
    assisted: bool
    clock: int
    clicks: int
    three_bv: int | None
    solved: int | None
    replay: str | None
    start_order: int | None  # Set if it counts in the player's totals.
    end_order: int | None
    was_paused: bool | None  # Known for an unassisted win in a game that may pause.
    plain_win: bool | None  # Set for a win that can be a best. False if flags won it.
    graded: int | None
    accurate: int | None
    ending: str | None
    lacks_board: bool  # It was restored without its layout, so there is nothing to open.
    was_stopped: bool  # As `Game.was_stopped`.

    @property
    def stats(self) -> Stats | None:
        """The time, 3BV and clicks of a finished game, or None if it is not over."""
        if self.three_bv is None or self.solved is None:
            return None
        return Stats(self.clock, self.three_bv, self.solved, self.clicks)

    @property
    def counts_for_records(self) -> bool:
        """Whether it is a win fit for a record (no help or pause) that History's totals count."""
        return self.plain_win is not None and self.start_order is not None

    @property
    def won_by_flags(self) -> bool:
        """Whether it was won by flagging every mine, with 3BV (needed clicks) still unsolved."""
        return self.status == "won" and self.solved != self.three_bv

    @property
    def is_quick_reset(self) -> bool:
        """Whether it is a dealt or imported game, lost or unfinished, with under 3 s played."""
        return self.mode.has_progress and self.status != "won" and self.clock < QUICK_RESET


@dataclass(frozen=True)
class Filter:
    """Which games a list shows. None lets every value through."""

    level: str | None = None
    status: str | None = None
    kind: BoardKind | None = None
    mode: str | None = None


class Order(NamedTuple):
    """What a list of games is sorted by, and in which direction."""

    by: str = DATE
    descending: bool = True


class Bookmark(NamedTuple):
    """A place in the list, which stays put as new games are added."""

    value: float  # What the list is sorted by.
    id: str
    # Unfinished games have no measures, so they follow the others, by date.
    in_unfinished: bool = False

    @classmethod
    def at(cls, game: PastGame, by: str = DATE) -> "Bookmark":
        """Return a game's place in a list sorted `by` a measure or, if unfinished, by date."""
        if by == DATE or game.stats is None:
            return cls(game.started_at, game.id, in_unfinished=by != DATE)
        values = game.started_at, game.clock, game.stats.three_bv, *game.stats.in_whole_numbers
        return cls(dict(zip(SORTS, values, strict=True))[by], game.id)


@dataclass
class Totals:
    """One player's running totals for one level and kind of board."""

    player_id: str
    level: str
    kind: BoardKind
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    open_game: str | None = None  # The latest game, until it ends.
    last_order: int = 0  # Of the latest start or end that is counted.
