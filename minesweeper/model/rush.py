"""A rush: as many puzzles as a player can solve before the time is up or they miss too often."""

from dataclasses import dataclass
from typing import NamedTuple

from minesweeper.rules.size import Cell

SECONDS = 180
MOST_MISSES = 3
LENGTH = 50  # In puzzles.


class RushPuzzle(NamedTuple):
    """A position's code, with its safe cells so that checking an answer needs no solver."""

    position: str
    safe: list[Cell]


@dataclass(frozen=True, slots=True)
class Rush:
    """A player's latest rush. One who has played none has the default, which has no puzzles."""

    best_before: int = 0  # The best score of all their other rushes.
    ends_at: int = 0
    puzzles: tuple[RushPuzzle, ...] = ()
    answers: tuple[Cell, ...] = ()  # The cell that was opened in each puzzle so far.

    @property
    def misses(self) -> list[int]:
        """The indexes of the puzzles that were answered wrongly."""
        return [n for n, cell in enumerate(self.answers) if cell not in self.puzzles[n].safe]

    @property
    def just_missed(self) -> bool:
        """Whether the latest answer was wrong."""
        return len(self.answers) - 1 in self.misses

    @property
    def score(self) -> int:
        """How many puzzles were answered rightly."""
        return len(self.answers) - len(self.misses)

    @property
    def best(self) -> int:
        """The player's best score, counting this rush so far."""
        return max(self.best_before, self.score)

    @property
    def turn(self) -> str:
        """Names the puzzle now asked. An answer carries it, so that it cannot count for another."""
        return f"{self.ends_at}-{len(self.answers)}"

    def is_running(self, now: int) -> bool:
        """Return whether it still takes answers at this time."""
        has_puzzle = len(self.answers) < len(self.puzzles)
        return has_puzzle and now < self.ends_at and len(self.misses) < MOST_MISSES
