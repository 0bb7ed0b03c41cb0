"""A game's moves as its players saw them, and the remarks that can be made on one."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import EXPLODED, View
from minesweeper.solver import Basis, Grade, Judgement

# One search through a game asks the solver about no more cells than 200 expert boards have.
MOST_CELLS_LOOKED_AT = 100_000


class Seen(NamedTuple):
    """One move, and what it showed."""

    number: int  # From 1.
    move: Move
    cell: Cell
    seat: int
    clock: int
    wait: int  # Milliseconds since the move before.
    targets: list[Cell]  # The cells that it revealed directly.
    changes: dict[Cell, int]  # New states, without what the end of the game uncovers.
    judgement: Judgement | None
    basis: Basis | None  # What decided it. Only looked for if it was slow or a mistake that lost.

    @property
    def grade(self) -> Grade | None:
        """Its grade, if it revealed something and was graded."""
        return self.judgement.grade if self.judgement else None

    @property
    def hit_mine(self) -> bool:
        """Whether it opened a mine."""
        return EXPLODED in self.changes.values()


def with_cells(size: Size, moves: Sequence[Seen]) -> Iterator[tuple[Seen, bytearray]]:
    """Yield each move with the cells as they were before it. They are one array, updated."""
    cells = bytearray(View.covered(size).cells)
    for seen in moves:
        yield seen, cells
        for cell, state in seen.changes.items():
            cells[cell] = state


class Kind(StrEnum):
    """What a remark is about. The values are stored."""

    # Wasted clicks, by why nothing happened.
    ALREADY_OPEN = "already-open"
    FLAGGED = "flagged"
    NOT_A_NUMBER = "not-a-number"
    FLAGS_DIFFER = "flags-differ"
    NOTHING_LEFT = "nothing-left"
    # Other clicks that could have been saved.
    UNUSED_FLAG = "unused-flag"
    MISSED_CHORD = "missed-chord"
    COSTLY_CHORD = "costly-chord"
    # The player went far away from a safe cell, and had to come back.
    LEFT_BEHIND = "left-behind"

    @property
    def group(self) -> str:
        """The kind's own value, or "wasted" for any kind of wasted click."""
        return "wasted" if self in WASTED else self.value


WASTED = Kind.ALREADY_OPEN, Kind.FLAGGED, Kind.NOT_A_NUMBER, Kind.FLAGS_DIFFER, Kind.NOTHING_LEFT


class Remark(NamedTuple):
    """Something that could have been done better. It is shown on the position before its move."""

    number: int
    kind: Kind
    cell: Cell  # The cell that was clicked, or for a missed chord the number to chord.
    seat: int
    milliseconds: int  # An estimate of what it cost.
    clicks: int = 0  # How many it took.
    enough: int = 0  # How many would have done.
    safe: Sequence[Cell] = ()  # The cells that were, or could have been, opened.
    mines: Sequence[Cell] = ()  # The flags that a missed chord still needed.

    @property
    def spare(self) -> int:
        """How many clicks could have been saved."""
        return self.clicks - self.enough
