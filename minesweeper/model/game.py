"""A game: a minefield, a clock, a seat for each player, and in the end a result."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from minesweeper.model.progress import Track
from minesweeper.model.seat import Seat
from minesweeper.model.team import Team
from minesweeper.rules.measures import Stats
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.modes import Mode
from minesweeper.rules.options import Options
from minesweeper.rules.size import LEVELS, Cell, Size
from minesweeper.rules.stopwatch import Stopwatch


class NoRecord(Enum):
    """Why a win sets no best time."""

    ASSISTED = auto()
    TESTED_FLAGS = auto()
    PAUSED = auto()
    FIRST_REVEAL = auto()  # Luck, and unbeatable.


@dataclass(frozen=True, slots=True)
class Result:
    """What is known of a game only once it has ended."""

    finished_at: int
    replay: str  # The token of its public link.
    three_bv: int
    solved: int
    was_paused: bool | None  # Known for a win in a game that may pause.
    personal_best: bool = False
    end_order: int | None = None  # Like `Game.start_order`, for its end.


@dataclass(slots=True)
class Game:
    """One game, with all that is stored about it except its log."""

    id: str
    created_at: int
    mode: Mode
    minefield: Minefield
    seats: list[Seat]  # By number.
    stopwatch: Stopwatch
    start: Cell | None = None  # The cell that was promised to be safe.
    day: date | None = None  # Set for a try at a daily board.
    time_to_beat: int | None = None
    version: int = 0  # How many events led here.
    clicks: int = 0
    assisted: bool = False
    clock: int = 0  # When it was last heard from, and so in the end its time.
    time_shift: int = 0  # How far the server's clock has been set back since it was made.
    started_at: int | None = None
    result: Result | None = None
    # Where its start stands among the starts and ends that its player's totals count.
    start_order: int | None = None
    beats_assisted: bool = False  # The time to beat was made with help.
    round_id: str | None = None
    team: Team | None = None  # Set if the board is shared.
    challenge: str | None = None
    restored_from: str | None = None  # For a game from a data.zip: its id where it was played.

    @property
    def original_id(self) -> str:
        """The id that it had where it was played, which its restored copies share."""
        return self.restored_from or self.id

    @property
    def lacks_board(self) -> bool:
        """Whether it was restored without its layout, and so is only a line of history."""
        return self.restored_from is not None and self.minefield.layout is None

    @property
    def player_id(self) -> str:
        """The player of a game that is not shared. Empty if they have been deleted."""
        return self.seats[0].player_id or ""

    @property
    def options(self) -> Options:
        return self.minefield.options

    @property
    def size(self) -> Size:
        return self.minefield.size

    @property
    def status(self) -> Status:
        return self.minefield.status

    @property
    def over(self) -> bool:
        return self.minefield.over

    @property
    def track(self) -> Track | None:
        """The games that Progress compares it with, or None if it has no such kind."""
        return Track.of(self.mode, self.size, no_guess=self.options.no_guess)

    @property
    def stats(self) -> Stats | None:
        """The measures of a finished game, or None."""
        result = self.result
        return Stats(self.clock, result.three_bv, result.solved, self.clicks) if result else None

    @property
    def counts_in_records(self) -> bool:
        """Whether it counts in its player's win rate, streak and best times."""
        return self.mode.counts_in_records and self.size.level in LEVELS

    @property
    def untimed_because(self) -> NoRecord | None:
        """Why a win's time says nothing about the player's speed, or None if it does."""
        if self.assisted:
            return NoRecord.ASSISTED
        if self.minefield.tested_flags:
            return NoRecord.TESTED_FLAGS
        return None if self.clock else NoRecord.FIRST_REVEAL

    @property
    def is_timed_win(self) -> bool:
        """Whether it is a win whose time Progress charts."""
        return self.status is Status.WON and not self.untimed_because

    @property
    def can_be_best(self) -> bool:
        """Whether it is a timed win on a track, with a clock that never stood still."""
        return bool(self.track and self.result and self.is_timed_win and not self.result.was_paused)

    def seat_of(self, player_id: str) -> Seat | None:
        """Return the player's seat, if any. Of two, from linked devices, the one still in use."""
        own = [seat for seat in self.seats if seat.player_id == player_id]
        return min(own, key=lambda seat: seat.vacated, default=None)
