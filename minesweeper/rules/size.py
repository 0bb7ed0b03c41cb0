"""Board sizes, the standard levels, and how cells are numbered."""

from dataclasses import dataclass

from minesweeper.messages import ExplainedError, Message, Plural

LONGEST_SIDE = 100

# Cells are numbered in reading order, from 0.
Cell = int


class BoardError(ExplainedError, ValueError):
    """A board that cannot be read, made or played."""


@dataclass(frozen=True, slots=True)
class Size:
    """The shape of a board and how many mines it holds.

    >>> size = Size(width=3, height=2, mines=1)
    >>> size.cell(1, 0), size.locate(3), size.neighbours(3)
    (3, (1, 0), [0, 1, 4])
    """

    width: int
    height: int
    mines: int

    @property
    def cells(self) -> int:
        """How many cells the board has."""
        return self.width * self.height

    @property
    def level(self) -> str:
        """The name of the standard level of this size, or "custom"."""
        return next((name for name, size in LEVELS.items() if size == self), CUSTOM)

    def contains(self, row: int, col: int) -> bool:
        """Return whether a row and column are on the board."""
        return 0 <= row < self.height and 0 <= col < self.width

    def cell(self, row: int, col: int) -> Cell:
        """Return the number of the cell at a row and column."""
        return row * self.width + col

    def locate(self, cell: Cell) -> tuple[int, int]:
        """Return the row and column of a cell."""
        return divmod(cell, self.width)

    def place(self, cell: Cell) -> str:
        """Return English such as "row 2, column 5" for a cell, counting from 1."""
        row, col = self.locate(cell)
        return f"row {row + 1}, column {col + 1}"

    def distance(self, one: Cell, other: Cell) -> int:
        """Return how many steps apart two cells are, where a step may be diagonal."""
        (row, col), (other_row, other_col) = self.locate(one), self.locate(other)
        return max(abs(row - other_row), abs(col - other_col))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Return the cells that touch a cell, diagonals included, in reading order."""
        width = self.width
        row, col = divmod(cell, width)
        if 0 < row < self.height - 1 and 0 < col < width - 1:
            up, down = cell - width, cell + width
            return [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1]
        return [
            r * width + c
            for r in range(max(row - 1, 0), min(row + 2, self.height))
            for c in range(max(col - 1, 0), min(col + 2, width))
            if r != row or c != col
        ]


CUSTOM = "custom"
LEVELS = {
    "beginner": Size(9, 9, 10),
    "intermediate": Size(16, 16, 40),
    "expert": Size(30, 16, 99),
}


def check_sides(width: int, height: int) -> None:
    """Raise `BoardError` unless the width and height are from 1 to `LONGEST_SIDE`."""
    if not 1 <= width <= LONGEST_SIDE:
        raise BoardError(
            Message("The width must be a whole number from 1 to %(most)s.", most=LONGEST_SIDE)
        )
    if not 1 <= height <= LONGEST_SIDE:
        raise BoardError(
            Message("The height must be a whole number from 1 to %(most)s.", most=LONGEST_SIDE)
        )


def check_size(size: Size) -> None:
    """Raise `BoardError` if a side is out of range, or there is no mine or no safe cell."""
    check_sides(size.width, size.height)
    if not 0 < size.mines < size.cells:
        raise BoardError(Message("A board needs at least one mine and one safe cell."))


def most_mines(width: int, height: int) -> int:
    """Return how many mines fit while any first reveal and its neighbours stay clear."""
    return width * height - min(width, 3) * min(height, 3)


def custom_size(width: int, height: int, mines: int) -> Size:
    """Return the `Size` for a random board, or raise `BoardError` with the limit that it breaks.

    >>> custom_size(5, 5, 24)
    Traceback (most recent call last):
    minesweeper.rules.size.BoardError: A board of 5×5 holds 1 to 16 mines.
    """
    check_sides(width, height)
    most = most_mines(width, height)
    if most < 1:
        raise BoardError(
            Message(
                "A board of %(width)s×%(height)s is too small: the first reveal leaves no room "
                "for a mine. Make one side at least 4.",
                width=width,
                height=height,
            )
        )
    if not 1 <= mines <= most:
        raise BoardError(
            Plural(
                "A board of %(width)s×%(height)s holds exactly %(num)s mine.",
                "A board of %(width)s×%(height)s holds 1 to %(num)s mines.",
                most,
                width=width,
                height=height,
            )
        )
    return Size(width, height, mines)
