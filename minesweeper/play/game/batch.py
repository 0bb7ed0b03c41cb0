"""What a page sends: moves, controls, and word of when it showed the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from minesweeper.rules.events import Control
from minesweeper.rules.minefield import Move

ACTIONS_PER_BATCH = 500


class Presence(StrEnum):
    """What a page says of showing the board. It is sent like a control, but never logged."""

    BACK = "back"  # The board has come into view.
    AWAY = "away"
    OPENED = "opened"  # The opening has come into view: after a first reveal, or a countdown.


class Action(NamedTuple):
    """One move, control or report of being in view, as a page or a program sends it."""

    kind: Move | Control | Presence
    row: int = 0
    col: int = 0
    at: int | None = None  # When it was made, if the sender says.
    seen: int | None = None  # On a shared board, the version that the player was looking at.


@dataclass(frozen=True, slots=True)
class Batch:
    """What a page has done and not yet had acknowledged. A program need give only `actions`."""

    actions: Sequence[Action]
    page: str = ""
    first: int = 0  # The page's number for the first action. 0 if it does not number them.
    version: int | None = None  # The version of the board on screen.
    at: int | None = None  # Up to this time, the page has done nothing but `actions`.
    awaits_advice: bool = False  # It was told that a hint, the odds or the verdict would follow.
    shows_board: bool = False  # It has no version, and will be shown the whole board in return.

    @property
    def stamped(self) -> bool:
        """Whether the sender says when it did things, as the page's script does."""
        return self.at is not None or any(action.at is not None for action in self.actions)

    @property
    def last(self) -> int:
        """The page's number for the last action."""
        return self.first + len(self.actions) - 1

    def after(self, done: int) -> Sequence[Action]:
        """Return the actions whose numbers come after `done`, or all if they have no numbers."""
        return self.actions[max(done - self.first + 1, 0) :] if self.first else self.actions
