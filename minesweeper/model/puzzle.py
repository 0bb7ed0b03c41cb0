"""A puzzle that a player has met, and how they do at each pattern."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

MOST_CELLS = 100  # A larger position is no puzzle.


class Kind(StrEnum):
    """What a puzzle asks for. The values are stored."""

    SAFE = "safe"  # A cell that is certainly safe.
    GUESS = "guess"  # The guess that wins most often.
    CLICKS = "clicks"  # Clearing the board in the fewest clicks.


@dataclass(frozen=True, slots=True)
class Puzzle:
    """One player's record of one puzzle: its source, their first answer, and when it is due."""

    player_id: str
    position: str  # As a puzzle code, which also says its kind.
    pattern: str  # For a kind that has no proof, the kind.
    # These three are set if the puzzle comes from a mistake in one of the player's games.
    game_id: str | None = None
    move: int | None = None
    grade: str | None = None
    due_at: int | None = None  # When it is next to be asked. None means never.
    streak: int = 0  # Right answers since it was last missed.
    # These three describe the first answer, which alone counts in the player's scores.
    answered_at: int | None = None
    solved: bool | None = None
    took: int | None = None  # In milliseconds.


class Score(NamedTuple):
    """How a player did at their latest puzzles of one pattern, counting first answers only."""

    tried: int = 0
    solved: int = 0
    time: int | None = None  # The median time of the right answers, in milliseconds.
