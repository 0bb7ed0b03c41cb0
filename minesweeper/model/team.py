"""Who has done what on a shared board. Players go by the numbers of their seats."""

from dataclasses import dataclass, field

from minesweeper.rules.size import Cell


@dataclass(slots=True)
class Team:
    flags: dict[Cell, int] = field(default_factory=dict)
    last: dict[int, Cell] = field(default_factory=dict)  # Each one's latest move.
    opened: dict[int, int] = field(default_factory=dict)  # How many safe cells.
    hits: list[tuple[int, int]] = field(default_factory=list)  # For each mine: seat and version.
