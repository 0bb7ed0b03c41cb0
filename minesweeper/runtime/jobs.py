"""Descriptions of solver work, which `workers.py` hands to other processes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from minesweeper.model.game import Game
from minesweeper.rules.size import Size

T = TypeVar("T")

# Past either of these, a game's solver work and its pages can take a large part of a second.
MOST_CELLS = 1000
MOST_EVENTS = 3000


class Subject(NamedTuple):
    """Takes the place of the game in a job that has none, such as analysing a position."""

    id: str
    size: Size
    version: int = 0


class Kind(NamedTuple):
    """A kind of solver job, and how requests wait for it."""

    name: str
    # True if the board can be shown without the result. A request then waits only briefly behind
    # other players' jobs.
    optional: bool
    # How many requests may hold a thread while they wait for large jobs of this kind.
    most_waiting: int


ODDS = Kind("odds", optional=True, most_waiting=4)
HINT = Kind("hint", optional=True, most_waiting=4)
VERDICT = Kind("verdict", optional=True, most_waiting=4)
PATTERN = Kind("pattern", optional=True, most_waiting=4)
LAYOUT = Kind("layout", optional=False, most_waiting=8)
BOTS = Kind("bots", optional=False, most_waiting=8)
RULING = Kind("ruling", optional=False, most_waiting=8)
STUDY = Kind("study", optional=False, most_waiting=8)
REVIEW = Kind("review", optional=False, most_waiting=32)


@dataclass(frozen=True, slots=True)
class Job(Generic[T]):
    """One piece of solver work for a game.

    A game has one job of each kind at a time. Its result is reused until the `key` changes.
    """

    kind: Kind
    game: Game | Subject
    key: Hashable
    # Called only if the work is needed. What it returns is pickled, and called in a worker.
    prepare: Callable[[], Callable[[], T]]
    # A quick attempt in this process, tried first on a small board, where handing the job to a
    # worker can cost more than the work. It returns None if it gives up.
    shortcut: Callable[[], T | None] | None = None

    @property
    def large(self) -> bool:
        """Whether the job may be slow, and so belongs to the workers for large games."""
        return has_large_review(self.game) if self.kind is REVIEW else has_large_board(self.game)


class Solve(Protocol):
    """A function that gets a job done."""

    def __call__(self, job: Job[T], /) -> T:
        """Return the job's result. Raise `RetryLaterError` if that cannot be had soon."""


def has_large_board(game: Game | Subject) -> bool:
    """Return whether the board has over 1000 cells, so that solving or drawing it is slow."""
    return game.size.cells > MOST_CELLS


def has_large_review(game: Game | Subject) -> bool:
    """Return whether the game has over 1000 cells or 3000 events, so that its review is slow."""
    return has_large_board(game) or game.version > MOST_EVENTS
