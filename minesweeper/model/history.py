"""Past games, and what they add up to."""

from dataclasses import dataclass
from typing import NamedTuple

from minesweeper.rules.modes import Mode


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


@dataclass(frozen=True)
class Filter:
    level: str | None = None
    status: str | None = None
    no_guess: bool | None = None


class Bookmark(NamedTuple):
    """A place in the list, which stays put as new games are added."""

    started_at: int
    id: str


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
