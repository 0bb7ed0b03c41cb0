"""Playing a known layout by logic alone, to see whether a player could.

Knowing the mines makes the cheap rules cheaper: a number is satisfied when no unknown mine touches
it, so nothing needs adding up. They still prove only what a player could prove.
"""

from functools import cache

from minesweeper.solver.budget import Budget
from minesweeper.solver.counting import Counter
from minesweeper.solver.grid import Cells, Grid, spots

_AROUND = [(down, side) for down in (-1, 0, 1) for side in (-1, 0, 1) if down or side]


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
            undecided = around(hidden_safe) & around(hidden_mines)
            opened = safe ^ hidden_safe
            proved = around(opened & ~undecided) & unknown
            if not proved:
                self.budget.spend(8 * cost)
                proved = self._pairs(opened & undecided, hidden_safe, hidden_mines)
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
        """What pairs prove: one number's own cells are all mines, and the other's all safe."""
        steps, shapes = _pair_shapes(self.grid.stride)
        safe_at = [_moved(safe, -step) for step in steps]
        mine_at = [_moved(mines, -step) for step in steps]
        proved = 0
        for gap, own, others in shapes:
            found = numbers & _moved(numbers, -gap)
            if not found:
                continue
            for side in own:
                found &= ~safe_at[side]
            found = _moved(found, gap)
            for side in others:
                found &= ~mine_at[side]
            if found:
                for side in own:
                    proved |= _moved(found, steps[side] - gap)
                for side in others:
                    proved |= _moved(found, steps[side])
        return proved & self.unknown


def _moved(cells: Cells, step: int) -> Cells:
    return cells << step if step >= 0 else cells >> -step


@cache
def _pair_shapes(stride: int) -> tuple[list[int], list[tuple[int, list[int], list[int]]]]:
    """The steps to a cell's neighbours, and each way that a second number can overlap a first.

    A way is the step between them, and the neighbours that each has to itself, as indices.
    """

    def own(down: int, side: int) -> list[int]:
        return [i for i, (d, s) in enumerate(_AROUND) if max(abs(d - down), abs(s - side)) > 1]

    gaps = [(down, side) for down in range(-2, 3) for side in range(-2, 3) if down or side]
    shapes = [(down * stride + side, own(down, side), own(-down, -side)) for down, side in gaps]
    return [down * stride + side for down, side in _AROUND], shapes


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
