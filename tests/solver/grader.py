"""Grades a board by the rules in docs/solver.md, with plain sets and none of the solver's code.

ms_toollib says which cells are certain.
"""

from itertools import product
from typing import NamedTuple

import ms_toollib

# The fewest pair stalls of a medium board, and deep stalls of a hard one, by width and height.
FEWEST = {(9, 9): (3, 2), (16, 16): (6, 3), (30, 16): (10, 5)}


class Stalls(NamedTuple):
    pair: int
    deep: int


def meets(logic, layout, start):
    """Whether the board needs no guess from `start`, and has the grade `logic`."""
    width, height = layout.size.width, layout.size.height
    medium, hard = FEWEST.get((width, height)) or (2 + width * height // n for n in (56, 150))
    found = stalls(layout, start)
    if found is None:
        return False
    return {
        "easy": found == (0, 0),
        "medium": found.pair >= medium and not found.deep,
        "hard": found.deep >= hard,
    }[logic]


def stalls(layout, start):
    """The board's pair stalls and deep stalls from `start`, or None if it needs a guess."""
    play, pair, deep = _Play(layout), 0, 0
    safe = {divmod(start, play.width)}
    while safe:
        play.open(safe)
        if len(play.numbers) + play.count == len(play.cells):
            return Stalls(pair, deep)
        if safe := play.deduce(with_pairs=False):
            continue
        if safe := play.deduce(with_pairs=True):
            pair += 1
        else:
            safe, deep = play.certain(), deep + 1
    return None


class _Play:
    def __init__(self, layout):
        self.width, self.height, self.count = (
            layout.size.width,
            layout.size.height,
            layout.size.mines,
        )
        self.cells = set(product(range(self.height), range(self.width)))
        self._hidden = {divmod(mine, self.width) for mine in layout.mines}
        self.numbers, self.mines, self._frontier = {}, set(), {}

    def open(self, cells):
        assert not cells & self._hidden
        for row, col in cells:
            block = set(product((row - 1, row, row + 1), (col - 1, col, col + 1))) & self.cells
            self.numbers[row, col] = len(block & self._hidden)
            self._frontier[row, col] = block
        for cell, block in list(self._frontier.items()):
            self._frontier[cell] = {it for it in block if it not in self.numbers}
            if self._frontier[cell] <= self.mines:
                del self._frontier[cell]

    def deduce(self, *, with_pairs):
        """Apply the rules until nothing more follows, and return the safe cells, unopened."""
        safe, known = set(), None
        while known != (known := len(safe) + len(self.mines)):
            if len(self.mines) == self.count:
                return self.cells - self.mines - set(self.numbers)
            clues = [
                (block - safe - self.mines, self.numbers[cell] - len(block & self.mines))
                for cell, block in self._frontier.items()
            ]
            for cells, need in clues:
                if need == 0:
                    safe |= cells
                elif need == len(cells):
                    self.mines |= cells
            for (a, need_a), (b, need_b) in product(clues if with_pairs else [], repeat=2):
                if a & b and need_a - need_b == len(a - b):
                    self.mines |= a - b
                    safe |= b - a
        return safe

    def certain(self):
        """Note the cells that are mines in every layout, and return those that are in none."""
        rows = [
            [self.numbers.get((r, c), 10) for c in range(self.width)] for r in range(self.height)
        ]
        chances = ms_toollib.cal_probability_onboard(rows, self.count)[0]
        covered = self.cells - set(self.numbers)
        self.mines |= {(r, c) for r, c in covered if chances[r][c] > 1 - 1e-12}
        return {(r, c) for r, c in covered if chances[r][c] < 1e-12}
