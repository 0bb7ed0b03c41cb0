"""Where on the board a game's time went, as shapes to draw and as a table."""

from collections import Counter
from heapq import nlargest
from itertools import pairwise, product
from math import sqrt
from typing import NamedTuple

from minesweeper.model.cursor import PER_CELL
from minesweeper.play.replays.review import Review
from minesweeper.rules.size import Cell

MOST_CIRCLES, MOST_LABELS, MOST_LINES = 40, 5, 300
# Milliseconds. Less thinking than this at a cell gets no circle.
LEAST_THINKING = 250
# A circle of this much thinking is one cell wide, unless the largest would then be over three.
ONE_CELL_WIDE = 350


class Circle(NamedTuple):
    """The thinking before the moves at one cell. Its area is in proportion to the time."""

    cell: Cell
    milliseconds: int
    radius: float
    is_labelled: bool


class Area(NamedTuple):
    """A part of the board, such as rows "1–5" and columns "11–20", with its milliseconds."""

    rows: str
    columns: str
    thinking: int
    moving: int


class TimeMap:
    """The time before each move, split into thinking and moving, and put at the move's cell."""

    per_cell = PER_CELL

    def __init__(self, review: Review) -> None:
        self._size = review.size
        self._thinking, self._moving = Counter[Cell](), Counter[Cell]()
        self._ways: list[tuple[int, Cell, Cell]] = []
        last: dict[int, Cell] = {}
        times = zip(review.played, review.thoughts, review.coaching.moving, strict=True)
        for (cell, seat), wait, moving in times:
            self._thinking[cell] += wait - moving
            self._moving[cell] += moving
            # Auto-flag's moves take no time, and the hand does not go to them.
            if moving or seat not in last:
                self._ways.append((moving, last.get(seat, cell), cell))
                last[seat] = cell
        self.thinking, self.moving = self._thinking.total(), self._moving.total()

    def centre(self, cell: Cell) -> str:
        """Return the middle of a cell as "x y" for SVG."""
        row, col = self._size.locate(cell)
        return f"{col * PER_CELL + PER_CELL // 2} {row * PER_CELL + PER_CELL // 2}"

    def circles(self) -> list[Circle]:
        """Return a circle for each of the cells with the most thinking, the largest last."""
        most = [it for it in self._thinking.most_common(MOST_CIRCLES) if it[1] >= LEAST_THINKING]
        unit = max(ONE_CELL_WIDE, most[0][1] / 9) if most else 1
        return [
            Circle(cell, time, round(PER_CELL / 2 * sqrt(time / unit), 1), place < MOST_LABELS)
            for place, (cell, time) in enumerate(most)
        ][::-1]

    def lines(self) -> str:
        """Return an SVG path with a line for each move that went three cells or further."""
        far = (it for it in self._ways if self._size.distance(it[1], it[2]) >= 3)
        ways = nlargest(MOST_LINES, far)
        return "".join(f"M{self.centre(start)}L{self.centre(end)}" for _, start, end in ways)

    def areas(self) -> list[Area]:
        """Return up to nine parts of the board that took any time, the slowest first."""
        found = []
        for rows, columns in product(_bands(self._size.height), _bands(self._size.width)):
            cells = [self._size.cell(*it) for it in product(rows, columns)]
            thinking, moving = (
                sum(times.get(it, 0) for it in cells) for times in (self._thinking, self._moving)
            )
            if thinking or moving:
                found.append(Area(_from_one(rows), _from_one(columns), thinking, moving))
        return sorted(found, key=lambda it: -it.thinking - it.moving)


def _bands(side: int) -> list[range]:
    """Split the rows or columns into up to three bands, of at least four each if possible."""
    count = min(max(side // 4, 1), 3)
    return [range(*it) for it in pairwise(side * part // count for part in range(count + 1))]


def _from_one(band: range) -> str:
    # The word joiner keeps the range on one line.
    return f"{band.start + 1}–\u2060{band.stop}" if len(band) > 1 else str(band.stop)
