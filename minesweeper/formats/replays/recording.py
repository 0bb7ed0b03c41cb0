"""What a replay file says, whatever its format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from minesweeper.formats.replays.refusals import check_longest_side
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import BoardError

# What our own files call their program.
PROGRAM = "minesweeper-htmx"


class Act(IntEnum):
    """What a mouse event does. The numbers up to 12 are those of EVF."""

    MOVE = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    EARLY_FLAG = 8  # A flag from before the recording began.
    BOTH_DOWN = 9  # The second button joins the first.
    # The button goes down if it is up, and up if it is down.
    LEFT = 10
    RIGHT = 11
    MIDDLE = 12
    SWITCH_MARKS = 13  # Question marks go on or off.


class Events(NamedTuple):
    """Mouse events as parallel sequences, which is fast since most events only move the cursor."""

    acts: bytes
    times: Sequence[int]  # In milliseconds, from any start.
    # In pixels from the board's top left corner.
    xs: Sequence[int]
    ys: Sequence[int]

    @classmethod
    def of(cls, rows: Sequence[tuple[int, int, int, int]]) -> "Events":
        """Return the events for rows of act, time, x and y."""
        acts, times, xs, ys = zip(*rows, strict=True) if rows else [(), (), (), ()]
        return cls(bytes(acts), times, xs, ys)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules that a recorded game was played by."""

    question_marks: bool | None = False  # None if the format cannot be trusted to say.
    click_chords: bool = False
    flag_win: bool = False
    no_guess: bool = False
    fair: bool = False  # A forced guess was safe, and any other had its real risk.
    assisted: bool = False  # The board was known, or mines moved out of the player's way.
    punishes_guesses: bool = False  # A guess got a new mine, which the file's layout includes.
    destructive_openings: bool = False  # An opening takes off the flags in its way.


@dataclass(frozen=True, slots=True, kw_only=True)
class Recording:
    """A replay file's layout, rules, mouse events and claims. It never has a player's name."""

    layout: Layout
    rules: Rules
    events: Events
    cell_pixels: int = 16
    # Milliseconds since 1970, or ISO text that may name no time zone.
    started: int | str | None = None
    # What the file claims, where it does. `PLAYING` is a game that was left.
    status: Status | None = None
    milliseconds: int | None = None
    rough_time: bool = False  # Only the whole seconds of that time can be trusted.
    three_bv: int | None = None


def layout_of(width: int, height: int, count: int, places: Iterable[tuple[int, int]]) -> Layout:
    """Return the layout with a mine at each row and column in `places` that is on the board.

    Raises `BoardError` if the board is too large, does not then have exactly `count` mines, or has
    no mine or no safe cell.
    """
    check_longest_side(width, height)
    mines = {row * width + col for row, col in places if 0 <= row < height and 0 <= col < width}
    if len(mines) != count or not 0 < count < width * height:
        raise BoardError(Message("The file is damaged: its mines do not fit its board."))
    return Layout.of(width, height, mines)


def read_timestamp(digits: str | bytes) -> int | None:
    """Return milliseconds since 1970 for a Unix time in seconds or finer, or None if it is not one.

    The unit is told by the number of digits, which works for dates from 2002 to 2286.
    """
    if not (digits.isascii() and digits.isdigit() and 10 <= len(digits) <= 19):
        return None
    return int(digits[:13]) * 1000 // int(10 ** (len(digits[:13]) - 10))
