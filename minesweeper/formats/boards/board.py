"""What every layout format is read into."""

from dataclasses import dataclass, field

from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import Cell


@dataclass(frozen=True, slots=True)
class Board:
    """A layout, and the safe cell to start on if its source names one."""

    layout: Layout
    start: Cell | None
    # These say what it was read from, and do not count when boards are compared.
    format: Message | None = field(default=None, compare=False)
    from_replay: bool = field(default=False, compare=False)
