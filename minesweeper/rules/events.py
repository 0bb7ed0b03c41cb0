"""What a game's log is made of."""

from enum import StrEnum
from typing import NamedTuple

from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell

MOVES_PER_GAME = 50_000


class Control(StrEnum):
    """The kinds of event that a log holds besides moves."""

    PAUSE = "pause"
    RESUME = "resume"
    HINT = "hint"  # A hint, or its next step.
    STEP_BACK = "step-back"
    ANSWER = "answer"
    SHOW_ODDS = "show-odds"
    HIDE_ODDS = "hide-odds"
    TAKE_BACK = "take-back"
    TIME_UP = "time-up"  # The game's round has ended.
    # A player set or cleared a flag just after a teammate had done the same.
    AGREE = "agree"
    # A page was hidden. Only games from schema 0001 log this.
    AWAY = "away"


class Event(NamedTuple):
    """One entry in a game's log: a move or a control, by one seat. Times are in milliseconds."""

    at: int  # When it was made.
    clock: int  # What the game's clock read then.
    seat: int
    kind: Move | Control
    cell: Cell = 0


class LoggedMove(NamedTuple):
    """A move, with the seat that made it and what the game's clock read then."""

    move: Move
    cell: Cell
    seat: int
    clock: int
