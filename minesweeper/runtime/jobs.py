"""Solver work, described so that another process can do it, once."""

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
    """Stands in for the game of a job that has none."""

    id: str
    size: Size
    version: int = 0


class Kind(NamedTuple):
    name: str
    # A board can be shown without the result, so it does not wait for other players' jobs.
    optional: bool
    # How many requests may hold a thread while they wait for large jobs of this kind.
    most_waiting: int


ODDS = Kind("odds", optional=True, most_waiting=4)
HINT = Kind("hint", optional=True, most_waiting=4)
VERDICT = Kind("verdict", optional=True, most_waiting=4)
LAYOUT = Kind("layout", optional=False, most_waiting=8)
STUDY = Kind("study", optional=False, most_waiting=8)
REVIEW = Kind("review", optional=False, most_waiting=32)


@dataclass(frozen=True, slots=True)
class Job(Generic[T]):
    """A game has one job of each kind at a time. Its result is kept until the `key` changes."""

    kind: Kind
    game: Game | Subject
    key: Hashable
    # Called only if the work is needed. What it returns is pickled, and called in a worker.
    prepare: Callable[[], Callable[[], T]]
    # Tried first on a small board, where handing over can cost more than the work. It may give up.
    shortcut: Callable[[], T | None] | None = None

    @property
    def large(self) -> bool:
        return has_large_review(self.game) if self.kind is REVIEW else has_large_board(self.game)


class Solve(Protocol):
    def __call__(self, job: Job[T], /) -> T:
        """The job's result. Raises `RetryLaterError` if that cannot be had soon."""


def has_large_board(game: Game | Subject) -> bool:
    return game.size.cells > MOST_CELLS


def has_large_review(game: Game | Subject) -> bool:
    return has_large_board(game) or game.version > MOST_EVENTS
