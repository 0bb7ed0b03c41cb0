"""One player's place at a game, and the pages that they have it open in."""

from dataclasses import dataclass, field

# A hint's first step says where to look, and the rest are its proof's. Steps below 0 count back
# from the answer, since only the solver knows how many there are.
ANSWER = -1
MOST_HINT_STEPS = 500


@dataclass(slots=True)
class Page:
    """What is known of one page load. Times are the game's own: see `play.presence`."""

    done: int = 0  # The number of the last action that it has had applied.
    heard_at: int = 0
    showing: bool = False  # The board was in view in it at that time.
    # How long the board is assumed to stay in view if no more is heard. None is without end.
    assumed_until: int | None = None
    reports: bool = False  # It says when it shows the board, and when it did what.


@dataclass(slots=True)
class Seat:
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
