"""What a replay file says, whatever its format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from minesweeper.messages import Figure, Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import LONGEST_SIDE, BoardError

MOST_EVENTS = 250_000
# What our own files call their program.
PROGRAM = "minesweeper-htmx"


class ReplayError(BoardError):
    """A replay file that cannot be read, or whose game cannot be shown as it was."""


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
    """In columns, since nearly all only move the cursor and need no work of their own."""

    acts: bytes
    times: Sequence[int]  # In milliseconds, from any start.
    # In pixels from the board's top left corner.
    xs: Sequence[int]
    ys: Sequence[int]

    @classmethod
    def of(cls, rows: Sequence[tuple[int, int, int, int]]) -> "Events":
        acts, times, xs, ys = zip(*rows, strict=True) if rows else [(), (), (), ()]
        return cls(bytes(acts), times, xs, ys)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    question_marks: bool | None = False  # None if the format cannot be trusted to say.
    click_chords: bool = False
    flag_win: bool = False
    no_guess: bool = False
    assisted: bool = False  # The board was known, or mines moved out of the player's way.
    punishes_guesses: bool = False  # A guess got a new mine, which the file's layout includes.
    destructive_openings: bool = False  # An opening takes off the flags in its way.


@dataclass(frozen=True, slots=True, kw_only=True)
class Recording:
    """There is no place here for a player's name."""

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


# EVF and RMV number their modes alike. Where mines move, a file has their last places, which
# fit all that the player saw.
STANDARD, KNOWN_BOARD, CHEAT, NO_GUESS, LUCKY = 0, 1, 2, 5, 8
_ASSISTED_MODES, _NO_GUESS_MODES = {KNOWN_BOARD, 7, LUCKY, 9, 10}, {NO_GUESS, 6}
_PLAIN_MODES, _PUNISHING_MODES, _RECURSIVE_MODES = {STANDARD, 3, 4}, {6, 7}, range(11, 17)


def rules_of_mode(mode: int, *, question_marks: bool | None, flag_win: bool = False) -> Rules:
    if mode == CHEAT:
        raise lacking(Message("cheat mode"))
    if mode in _RECURSIVE_MODES:
        raise lacking(Message("recursive chords or flags"))
    if mode not in _PLAIN_MODES | _ASSISTED_MODES | _NO_GUESS_MODES:
        raise lacking(Message("mode %(number)s", number=mode))
    return Rules(
        question_marks=question_marks,
        flag_win=flag_win,
        no_guess=mode in _NO_GUESS_MODES,
        assisted=mode in _ASSISTED_MODES,
        punishes_guesses=mode in _PUNISHING_MODES,
    )


def lacking(rule: Message | str) -> ReplayError:
    return ReplayError(
        Message("This game was played by rules that we do not have: %(rule)s.", rule=rule)
    )


def newer(name: str, version: int) -> ReplayError:
    return ReplayError(
        Message(
            "This is version %(version)s of %(format)s, which we cannot read yet.",
            version=version,
            format=name,
        )
    )


def cut_off(name: str) -> ReplayError:
    return ReplayError(Message("This %(format)s file is cut off.", format=name))


def too_many_events() -> ReplayError:
    most = Figure(MOST_EVENTS)
    return ReplayError(Message("A replay file can hold at most %(most)s events.", most=most))


def check_board(width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise ReplayError(
            Message(
                "This board is %(width)s×%(height)s, and a side can have at most %(most)s cells.",
                width=width,
                height=height,
                most=LONGEST_SIDE,
            )
        )


def layout_of(width: int, height: int, count: int, places: Iterable[tuple[int, int]]) -> Layout:
    """From the row and column of each mine."""
    check_board(width, height)
    mines = {row * width + col for row, col in places if 0 <= row < height and 0 <= col < width}
    if len(mines) != count or not 0 < count < width * height:
        raise ReplayError(Message("The file is damaged: its mines do not fit its board."))
    return Layout.of(width, height, mines)


def since_1970(digits: str | bytes) -> int | None:
    """Milliseconds, from seconds or any finer unit. That holds for dates from 2002 to 2286."""
    if not (digits.isascii() and digits.isdigit() and 10 <= len(digits) <= 19):
        return None
    return int(digits[:13]) * 1000 // int(10 ** (len(digits[:13]) - 10))
