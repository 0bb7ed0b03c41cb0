"""The daily challenge's days, and each player's one try at a board."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from minesweeper.rules.logic import Logic
from minesweeper.rules.minefield import Status


class Day(NamedTuple):
    """A day of the daily challenge. Its times and grade are fixed when its boards are drawn."""

    day: date
    begins_at: int
    ends_at: int
    logic: Logic


class Forfeit(StrEnum):
    """Why a try earns no rank and no streak."""

    LATE = "late"
    LAYOUT_KNOWN = "layout-known"


class Entry(NamedTuple):
    """A player's one try at a daily board: its game, its result and its entry in the ranking."""

    day: date
    level: str
    player_id: str
    game_id: str
    nickname: str | None
    ranked_time: int | None  # Set while it stands in the ranking.
    removed: bool  # The server's host has taken it out of the ranking.
    forfeit: str | None
    status: str
    clock: int
    replay: str | None
    created_at: int

    @property
    def over(self) -> bool:
        """Whether the try has been won or lost."""
        return self.replay is not None

    @property
    def counts_as_win(self) -> bool:
        """Whether the try was won, and not forfeited for being late or on a known layout."""
        return self.status == Status.WON and not self.forfeit

    @property
    def may_enter_ranking(self) -> bool:
        """Whether the try was won without a forfeit, and has not been barred from the ranking."""
        return self.counts_as_win and not self.removed
