"""Playing a known layout by logic alone, to see whether a player could.

Knowing the mines makes the cheap rules cheaper: a number is satisfied when no unknown mine touches
it, so nothing needs adding up. They still prove only what a player could prove.
"""

from minesweeper.solver.budget import Budget
from minesweeper.solver.counting import Counter
from minesweeper.solver.deduction import PAIR_STEPS
from minesweeper.solver.grid import Cells, Grid, spots


class Rehearsal:
    """A game in progress in which every cell is opened or flagged as soon as it is proved."""

    def __init__(self, grid: Grid, mines: Cells, start: Cells, budget: Budget) -> None:
        self.grid, self.mines, self.budget = grid, mines, budget
        self.unknown = grid.everything ^ start

    @property
    def opened(self) -> Cells:
        return self.grid.everything & ~(self.unknown | self.mines)

    def play_cheaply(self) -> bool:
        """Go as far as single numbers and pairs lead, and say whether that cleared the board."""
        around, mines = self.grid.around, self.mines
        safe = self.grid.everything ^ mines
        cost = 2 + safe.bit_length() // 1200
        while True:
            unknown = self.unknown
            hidden_safe, hidden_mines = unknown & safe, unknown & mines
            if not (hidden_safe and hidden_mines):
                return True  # The mine count decides the rest.
            self.budget.spend(cost)
            opened = safe ^ hidden_safe
            undecided = opened & around(hidden_safe) & around(hidden_mines)
            proved = around(opened ^ undecided) & unknown
            if not proved:
                self.budget.spend(6 * cost)
                proved = self._pairs(undecided, hidden_safe, hidden_mines)
                if not proved:
                    return False
            self.unknown ^= proved

    def play(self) -> bool:
        """Go as far as any logic leads, and say whether that cleared the board."""
        counter = Counter(self.budget)
        while not self.play_cheaply():
            grid, unknown = self.grid, self.unknown
            mines = self.mines & unknown
            numbers = spots(grid.around(unknown) & self.opened)
            self.budget.spend(len(numbers) * (1 + unknown.bit_length() // 3000))
            reaches = [grid.block(number) & unknown for number in numbers]
            clues = [(cells, (cells & mines).bit_count()) for cells in reaches]
            safe, mined = counter.count(clues, unknown, mines.bit_count()).proved()
            if not safe:
                return False
            self.unknown ^= safe | mined
        return True

    def _pairs(self, numbers: Cells, safe: Cells, mines: Cells) -> Cells:
        """What pairs prove: one number's own cells are all mines, and the other's all safe.

        A number's own cells are the rows and columns of its block that the other's does not reach.
        Lists here are indexed by the step to the other number, from -2 to 2.
        """
        stride = self.grid.stride
        mined_rows = _with_none(numbers, safe, stride, 1)
        mined_cols = _with_none(numbers, safe, 1, stride)
        safe_rows = _with_none(numbers, mines, stride, 1)
        safe_cols = _with_none(numbers, mines, 1, stride)
        rows, cols = [0] * 5, [0] * 5
        for down, side in PAIR_STEPS:
            gap = down * stride + side
            found = (
                mined_rows[down] & mined_cols[side] & (safe_rows[-down] & safe_cols[-side]) >> gap
                | safe_rows[down] & safe_cols[side] & (mined_rows[-down] & mined_cols[-side]) >> gap
            )
            if found:
                partners = found << gap
                rows[down] |= found
                cols[side] |= found
                rows[-down] |= partners
                cols[-side] |= partners
        return (_own_lines(rows, stride, 1) | _own_lines(cols, 1, stride)) & self.unknown


def _with_none(numbers: Cells, cells: Cells, along: int, across: int) -> list[Cells]:
    """For each step `along`, the numbers with none of `cells` in the lines it leaves behind."""
    line = cells | cells << across | cells >> across
    behind, ahead = numbers & line << along, numbers & line >> along
    level = numbers & line
    return [
        numbers,
        numbers ^ behind,
        numbers ^ (behind | level),
        numbers ^ (ahead | level),
        numbers ^ ahead,
    ]


def _own_lines(by_step: list[Cells], along: int, across: int) -> Cells:
    """The lines that these numbers leave behind with their steps."""
    far = by_step[2] | by_step[-2]
    middles = (by_step[1] | by_step[2]) >> along | far | (by_step[-1] | by_step[-2]) << along
    return middles | middles << across | middles >> across


def has_coin_flip(grid: Grid, mines: Cells, start: Cells) -> bool:
    """Whether a mine and the safe cell beside it could swap without changing any other number."""
    stride, safe = grid.stride, grid.everything ^ mines
    for along, across in (1, stride), (stride, 1):
        # The cells that could tell are the three before the pair and the three after it.
        beyond = safe << along | safe >> 2 * along
        told = beyond | beyond << across | beyond >> across
        covered = safe ^ start
        if (mines & covered >> along | covered & mines >> along) & ~told:
            return True
    return False
