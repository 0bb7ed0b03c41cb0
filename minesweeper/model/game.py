"""A game: a minefield, a clock, a seat for each player, and in the end a result."""

from dataclasses import dataclass
from datetime import date

from minesweeper.model.progress import Track
from minesweeper.model.seat import Seat
from minesweeper.model.team import Team
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.modes import Mode
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.stopwatch import Stopwatch


@dataclass(frozen=True, slots=True)
class Result:
    finished_at: int
    replay: str  # The token of its public link.
    three_bv: int
    solved: int
    was_paused: bool | None  # Known for a win in a game that may pause.
    record_time: int | None = None  # Set only if the game may count as a best time.
    personal_best: bool = False


@dataclass(slots=True)
class Game:
    id: str
    created_at: int
    mode: Mode
    minefield: Minefield
    seats: list[Seat]  # By number.
    stopwatch: Stopwatch
    no_guess: bool = False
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
    # Where its start and its end stand among those that its player's totals count.
    start_order: int | None = None
    end_order: int | None = None
    beats_assisted: bool = False  # The time to beat was made with help.
    round_id: str | None = None
    team: Team | None = None  # Set if the board is shared.
    challenge: str | None = None
    restored_from: str | None = None  # For a game from a data.zip: its id where it was played.

    @property
    def original_id(self) -> str:
        """The same for a game and every restored copy of it."""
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
        return Track.of(self.mode, self.size, no_guess=self.no_guess)

    @property
    def can_be_best(self) -> bool:
        """Whether it is a win on a track, without help or pause, that took any time."""
        if not (self.track and self.result and self.status is Status.WON and self.clock):
            return False
        return not (self.assisted or self.minefield.tested_flags or self.result.was_paused)

    def seat_of(self, player_id: str) -> Seat | None:
        """The player's seat. Linking two devices can give them two, of which one is vacated."""
        own = [seat for seat in self.seats if seat.player_id == player_id]
        return min(own, key=lambda seat: seat.vacated, default=None)
