"""What the player can see."""

from dataclasses import dataclass

from minesweeper.rules.size import Size

# A cell's state is 0 to 8 once it is open, else one of these. Snapshots store the numbers.
BLANK = 9  # Open, at the edge of a puzzle, which leaves its number out.
HIDDEN = 10
FLAG = 11
QUESTION = 12
# Only a lost game shows these.
MINE = 13
EXPLODED = 14
WRONG_FLAG = 15
# What programs call each state, in `data-state` and in JSON.
STATE_NAMES = {count: str(count) for count in range(9)} | {
    BLANK: "blank",
    HIDDEN: "hidden",
    FLAG: "flag",
    QUESTION: "question",
    MINE: "mine",
    EXPLODED: "exploded",
    WRONG_FLAG: "wrong-flag",
}


def is_open(state: int) -> bool:
    """Return whether a cell's state is an open number, from 0 to 8."""
    return state <= 8


@dataclass(frozen=True, slots=True)
class View:
    """A board as its player sees it, with a state for each cell. It never holds a hidden mine."""

    size: Size
    cells: bytes

    @classmethod
    def covered(cls, size: Size) -> "View":
        """Return the view of a board before any move, with every cell hidden."""
        return cls(size, bytes([HIDDEN]) * size.cells)

    @property
    def mines_left(self) -> int:
        """The board's mines less the flags placed, which may be negative."""
        return self.size.mines - self.cells.count(FLAG) - self.cells.count(WRONG_FLAG)

    def without_flags(self) -> "View":
        """Return the view with its flags taken off."""
        return View(self.size, self.cells.replace(bytes([FLAG]), bytes([HIDDEN])))

    def named_rows(self) -> list[list[str]]:
        """Return the rows of cells, with each state under its name in `STATE_NAMES`."""
        names, width = [STATE_NAMES[it] for it in self.cells], self.size.width
        return [names[at : at + width] for at in range(0, len(names), width)]
