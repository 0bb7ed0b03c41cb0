"""Past games, and what they add up to."""

from dataclasses import dataclass
from typing import NamedTuple

from minesweeper.rules.modes import Mode

# A game that is lost or left within these milliseconds was only a try for a good start.
QUICK_RESET = 3000
# What the list can be sorted by, and whether its best or newest games have the highest values.
DATE = "date"
SORTS = {DATE: True, "time": False, "3bv": True, "rate": True, "efficiency": True}
BESTS = "time", "rate", "efficiency"


class PastGame(NamedTuple):
    """A line of history: a game without its cells."""

    mode: Mode
    id: str
    started_at: int
    finished_at: int | None
    level: str
    width: int
    height: int
    mines: int
    no_guess: bool
    status: str
    assisted: bool
    clock: int
    clicks: int
    three_bv: int | None
    solved: int | None
    record_time: int | None
    replay: str | None
    start_order: int | None
    end_order: int | None
    rate: float | None
    efficiency: float | None
    was_paused: bool | None  # Known for a win in a game that may pause.
    graded: int | None
    accurate: int | None
    ending: str | None

    @property
    def won_by_flags(self) -> bool:
        return self.status == "won" and self.solved != self.three_bv

    @property
    def is_quick_reset(self) -> bool:
        return self.mode.has_progress and self.status != "won" and self.clock < QUICK_RESET


@dataclass(frozen=True)
class Filter:
    level: str | None = None
    status: str | None = None
    no_guess: bool | None = None
    mode: str | None = None


class Order(NamedTuple):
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
        measures = game.clock, game.three_bv, game.rate, game.efficiency
        value = dict(zip(SORTS, (game.started_at, *measures), strict=True))[by]
        if by != DATE and game.finished_at is None:
            return cls(game.started_at, game.id, in_unfinished=True)
        assert value is not None
        return cls(value, game.id)


@dataclass
class Totals:
    """One player's running totals for one level."""

    player_id: str
    level: str
    no_guess: bool
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    open_game: str | None = None  # The latest game, until it ends.
    last_order: int = 0  # Of the latest start or end that is counted.
