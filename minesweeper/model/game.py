"""A game: a minefield, a clock, a seat for each player, and in the end a result."""

from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto

from minesweeper.model.ghost import Ghost
from minesweeper.model.progress import Pace, Track
from minesweeper.rules.measures import Stats, three_bv_in_view
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.modes import Mode
from minesweeper.rules.options import Options
from minesweeper.rules.size import LEVELS, Cell, Size
from minesweeper.rules.stopwatch import Stopwatch

# A hint's first step says where to look, and the rest are its proof's. Steps below 0 count back
# from the answer, since only the solver knows how many there are.
ANSWER = -1
MOST_HINT_STEPS = 500


@dataclass(slots=True)
class Page:
    """What is known of one page load. Times are the game's own: see `play.game.game_clock`."""

    done: int = 0  # The number of its last action that has been applied.
    heard_at: int = 0
    showing: bool = False  # Whether it showed the board when it was last heard.
    # Until when the board is assumed to stay in view if no more is heard. None means for ever.
    assumed_until: int | None = None
    reports: bool = False  # Its script reports when the board is in view, and stamps its actions.


@dataclass(slots=True)
class Seat:
    """One player's state in a game: their pause, hint, odds and open pages."""

    number: int
    player_id: str | None  # None once the player has been deleted.
    paused: bool = False
    hint_step: int = 0
    odds: bool = False
    # By id, the most recently heard last. All requests that give no id share the id "".
    pages: dict[str, Page] = field(default_factory=dict)
    # The game was opened for the player, who has not been shown it yet. Its clock waits for that.
    unseen: bool = False
    nickname: str | None = None  # In a room's game, or a challenge.
    seen: int = 0  # The version of a shared board that a whole page last showed them.
    waits_until: int = 0  # A racer's countdown, or their wait after a mine.
    vacated: bool = False  # Its player has stopped playing in the room, so it takes no moves.


@dataclass(slots=True)
class Team:
    """The flags, latest moves, opened cells and hit mines of each player, by seat number."""

    flags: dict[Cell, int] = field(default_factory=dict)  # Who placed each flag.
    last: dict[int, Cell] = field(default_factory=dict)  # Each player's latest move.
    opened: dict[int, int] = field(default_factory=dict)  # How many safe cells each has opened.
    hits: list[tuple[int, int]] = field(default_factory=list)  # Seat and version of each hit.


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
    forced_guesses: tuple[Cell, ...] = ()  # In a fair game, the cells that were opened as such.
    bot: int | None = None  # The rating of the bot that plays it, whose seat has no player.
    ghost: Ghost | None = None  # Set by "Race this game".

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
        """All that was chosen about the game before it started."""
        return self.minefield.options

    @property
    def size(self) -> Size:
        """The board's width, height and number of mines."""
        return self.minefield.size

    @property
    def status(self) -> Status:
        """Whether the game is ready, playing, won or lost."""
        return self.minefield.status

    @property
    def over(self) -> bool:
        """Whether the game has been won or lost."""
        return self.minefield.over

    @property
    def was_stopped(self) -> bool:
        """Whether its round ended while it had lives left. Its status is then lost."""
        has_lives = self.minefield.hits < self.options.lives
        return self.mode.in_round and self.status is Status.LOST and has_lives

    @property
    def track(self) -> Track | None:
        """Its level and kind of board, by which Progress groups games, or None if not charted."""
        return Track.of(self.mode, self.size, self.options.kind)

    @property
    def stats(self) -> Stats | None:
        """The time, 3BV and clicks of a finished game, or None if it is not over."""
        result = self.result
        return Stats(self.clock, result.three_bv, result.solved, self.clicks) if result else None

    @property
    def pace(self) -> Pace | None:
        """What it adds to the averages of speed and efficiency, if it ends or is left as it is now.

        None if it is not charted, its time says nothing of speed, or it is too short and not won.
        """
        if not self.track or self.untimed_because:
            return None
        stats = self.stats
        if stats and self.status is Status.WON:
            return Pace(*stats.in_whole_numbers)
        # A game that is left can be resumed, so its pace must tell nothing of the covered cells.
        solved = stats.solved if stats else three_bv_in_view(self.minefield.view)
        return Pace.of_part(self.size, self.clock, solved, self.clicks)

    @property
    def counts_in_records(self) -> bool:
        """Whether it counts in win rate, streak and best times: dealt, at a standard level."""
        return self.mode.counts_in_records and self.size.level in LEVELS

    @property
    def untimed_because(self) -> NoRecord | None:
        """Why a win's time says nothing of speed (help, tested flags, no time taken), or None."""
        if self.assisted:
            return NoRecord.ASSISTED
        if self.minefield.tested_flags:
            return NoRecord.TESTED_FLAGS
        return None if self.clock else NoRecord.FIRST_REVEAL

    @property
    def is_timed_win(self) -> bool:
        """Whether it was won with no help, no full but wrong set of flags, and a time above 0."""
        return self.status is Status.WON and not self.untimed_because

    @property
    def can_be_best(self) -> bool:
        """Whether it can be a record: a charted win with no pause, help, flag test or zero time."""
        return bool(self.track and self.result and self.is_timed_win and not self.result.was_paused)

    def seat_of(self, player_id: str) -> Seat | None:
        """Return the player's place at the game, or None. Of two, one not vacated is preferred."""
        own = [seat for seat in self.seats if seat.player_id == player_id]
        return min(own, key=lambda seat: seat.vacated, default=None)
