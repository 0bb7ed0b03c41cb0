"""One player's place at a game, and the pages that they have it open in."""

from dataclasses import dataclass, field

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
