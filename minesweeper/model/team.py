"""Who has done what on a shared board."""

from dataclasses import dataclass, field

from minesweeper.rules.size import Cell


@dataclass(slots=True)
class Team:
    """The flags, latest moves, opened cells and hit mines of each player, by seat number."""

    flags: dict[Cell, int] = field(default_factory=dict)  # Who placed each flag.
    last: dict[int, Cell] = field(default_factory=dict)  # Each player's latest move.
    opened: dict[int, int] = field(default_factory=dict)  # How many safe cells each has opened.
    hits: list[tuple[int, int]] = field(default_factory=list)  # Seat and version of each hit.
