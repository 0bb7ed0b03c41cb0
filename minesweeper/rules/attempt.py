"""A game with its clock, pauses and help: the state that a log of events adds up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import View

HINT_STEPS = 2


class Control(StrEnum):
    """What a log holds besides moves."""

    PAUSE = "pause"
    # The pause of a hidden or closed page, which lifts by itself.
    AWAY = "away"
    RESUME = "resume"
    HINT = "hint"
    SHOW_ODDS = "show-odds"
    HIDE_ODDS = "hide-odds"
    TAKE_BACK = "take-back"


class Event(NamedTuple):
    at: int  # The server's time, in milliseconds.
    kind: Move | Control
    cell: Cell = 0


@dataclass(slots=True)
class Attempt:
    game: Minefield
    version: int = 0  # How many events led here.
    clicks: int = 0
    # The game's time at the latest event, and when that event was.
    clock: int = 0
    clock_at: int = 0
    pause: Control | None = None
    hint_step: int = 0
    odds: bool = False
    assisted: bool = False

    @classmethod
    def replayed(cls, game: Minefield, events: Iterable[Event]) -> "Attempt":
        """Play a log on a fresh copy of `game`."""
        attempt = cls(Minefield.new(game.size, game.layout, flag_win=game.flag_win))
        for event in events:
            attempt.apply(event)
        return attempt

    @property
    def running(self) -> bool:
        return self.game.status is Status.PLAYING and self.pause is None

    @property
    def view(self) -> View:
        return View.covered(self.game.size) if self.pause else self.game.view

    def elapsed(self, now: int) -> int:
        # Another machine's clock may be behind the one that timed the latest event.
        return self.clock + (max(now - self.clock_at, 0) if self.running else 0)

    def admits(self, kind: Move | Control) -> bool:
        """Whether an event belongs in the log now. Wasted moves do: they count as clicks."""
        if self.game.over:
            return False
        if self.pause:
            return kind is Control.RESUME or (kind is Control.PAUSE and self.pause is Control.AWAY)
        match kind:
            case Control.PAUSE | Control.AWAY:
                return self.running
            case Control.RESUME:
                return False
            case Control.HINT:
                return self.hint_step < HINT_STEPS
            case Control.SHOW_ODDS | Control.HIDE_ODDS:
                return self.odds != (kind is Control.SHOW_ODDS)
        return True

    def apply(self, event: Event) -> list[Cell]:
        """Add an event that the attempt admits, and return the cells that it changed."""
        self.clock = self.elapsed(event.at)
        self.clock_at = max(event.at, self.clock_at)
        self.version += 1
        match event.kind:
            case Move():
                self.clicks += 1
                changed = self.game.play(event.kind, event.cell)
                if changed:
                    self.hint_step = 0
                return changed
            case Control.PAUSE | Control.AWAY:
                self.pause = event.kind
            case Control.RESUME:
                self.pause = None
            case Control.HINT:
                self.hint_step += 1
                self.assisted = True
            case Control.SHOW_ODDS | Control.HIDE_ODDS:
                self.odds = event.kind is Control.SHOW_ODDS
                self.assisted = True
            case Control.TAKE_BACK:
                self.assisted = True
        return []
