"""What every layout format is read into."""

from dataclasses import dataclass

from minesweeper.rules.layout import Layout
from minesweeper.rules.size import LONGEST_SIDE, BoardError, Cell


@dataclass(frozen=True, slots=True)
class Board:
    """A layout, and the safe cell to start on if its source names one."""

    layout: Layout
    start: Cell | None


def check_side(side: int, name: str, where: str) -> None:
    """Refuse a width or height, saying where in the source it was given."""
    if not 1 <= side <= LONGEST_SIDE:
        raise BoardError(f"The {name} {where} must be from 1 to {LONGEST_SIDE}.")
