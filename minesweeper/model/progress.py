"""Games that can be compared with each other, and what they add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minesweeper.rules.measures import Stats
from minesweeper.rules.modes import Mode
from minesweeper.rules.options import BoardKind
from minesweeper.rules.size import LEVELS, Size

# Other programs' beginner board is 8×8.
SIZES = {"8x8": Size(8, 8, 10), **LEVELS}
DEALT, FAIR, NO_GUESS, IMPORTED = SOURCES = "dealt", "fair", "no-guess", "imported"
# The source of the games that are dealt here, by their kind of board.
SOURCE_OF = {BoardKind.CLASSIC: DEALT, BoardKind.FAIR: FAIR, BoardKind.NO_GUESS: NO_GUESS}
# A game that is lost or left within these milliseconds was only a try for a good start.
QUICK_RESET = 3000
_LEVEL_OF = {size: level for level, size in SIZES.items()}


class Track(NamedTuple):
    """The games that Progress compares: one level's classic, fair, no-guess or imported games."""

    level: str
    source: str

    def __str__(self) -> str:
        return f"{self.level}/{self.source}"

    @classmethod
    def of(cls, mode: Mode, size: Size, kind: BoardKind) -> "Track | None":
        """Return such a game's level and kind of board, or None if Progress does not chart it."""
        level = _LEVEL_OF.get(size)
        if not (level and mode.has_progress):
            return None
        return cls(level, SOURCE_OF[kind] if mode.name == DEALT else mode.name)


TRACKS = [Track(level, source) for level in SIZES for source in SOURCES]


class Pace(NamedTuple):
    """What one game adds to the averages of speed and efficiency, as `Stats.in_whole_numbers`."""

    rate: int
    efficiency: int

    @classmethod
    def of_part(cls, size: Size, milliseconds: int, solved: int, clicks: int) -> "Pace | None":
        """Return the pace of a game that was lost or left, or None if too little was played."""
        # The first few clicks of a game are often blind, and so say little about its player.
        if milliseconds < QUICK_RESET or solved < max(5, size.mines / 4):
            return None
        return cls(*Stats(milliseconds, solved, solved, clicks).in_whole_numbers)


class Tally(NamedTuple):
    """Sums over some games. They are whole numbers, so a game can be taken out again exactly."""

    played: int = 0
    won: int = 0
    timed: int = 0  # The unassisted wins.
    time: int = 0  # Their milliseconds.
    paced: int = 0  # The games that have a `Pace`. The next two are sums over these.
    rate: int = 0  # Thousandths of a 3BV a second.
    efficiency: int = 0  # Hundredths of a percent.
    graded: int = 0  # Moves of the unassisted games that have been reviewed.
    accurate: int = 0
    unreviewed: int = 0  # Finished games that are still to be reviewed.

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        """Add tallies up, field by field."""
        return cls(*map(sum, zip(*tallies, strict=True)))


class Dated(NamedTuple):
    """The tally of one game or of a stretch of days, and when that began."""

    at: int
    tally: Tally


class Summary(NamedTuple):
    """The tally of some games, and the best time among them if any can be a record."""

    tally: Tally
    best_time: int | None


class Findings(NamedTuple):
    """What a game's review found in one player's moves."""

    graded: int
    accurate: int
    ending: str | None  # Why it was lost.
    pattern_time: dict[str, int]

    @classmethod
    def total(cls, parts: Sequence["Findings"]) -> "Findings":
        """Sum several reviews' move counts and pattern times, keeping the first cause of loss."""
        return cls(
            sum(it.graded for it in parts),
            sum(it.accurate for it in parts),
            next((it.ending for it in parts if it.ending), None),
            sum((Counter(it.pattern_time) for it in parts), Counter[str]()),
        )


class Recent(NamedTuple):
    """One of a track's latest games."""

    id: str
    status: str
    clock: int
    dated: Dated
    findings: Findings | None  # None until it is reviewed.
