"""Small positions that need one pattern, cut from real play.

Random games are played until one needs the wanted pattern. Then windows around its proof are tried
in turn. The first is kept in which the solver finds the same safe cells as on the whole board, by
the same pattern.
"""

from collections.abc import Iterable
from itertools import product
from random import Random

from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import BLANK, FLAG, HIDDEN, View, is_open
from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import bits
from minesweeper.solver.counting.analysis import analyse_view
from minesweeper.solver.deduction import pairs
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.proof import Pattern, Proof
from minesweeper.solver.proofs.search import prove
from minesweeper.solver.proofs.steps import runs
from minesweeper.solver.puzzles.random_play import random_game

# A satisfied number is only a puzzle when its mines must be found first, which is `CORNER`.
PUZZLE_PATTERNS = tuple(pattern for pattern in Pattern if pattern is not Pattern.SATISFIED)
# As dense as expert. The mine count only matters on a board that is nearly cleared.
_BOARD, _SMALL_BOARD = Size(16, 16, 52), Size(9, 9, 16)
_RUN_LENGTHS = {Pattern.ONE_TWO_ONE: 3, Pattern.ONE_TWO_TWO_ONE: 4}
# So many cells of 32 pixels fit on the narrowest phone.
LONGEST_SIDE = 9
_SHORTEST_SIDE = 5
_MOST_TRIED = 40


def puzzle(pattern: Pattern, rng: Random) -> View:
    """Return a small random position whose easiest safe cell needs `pattern`.

    The pattern must be one of `PUZZLE_PATTERNS`.
    """
    size = _SMALL_BOARD if pattern is Pattern.COUNT else _BOARD
    while True:
        layout, views = random_game(size, rng, stuck=pattern is not Pattern.CORNER)
        for view in views:
            if not _may_hold(view, pattern):
                continue
            analysis = analyse_view(view)
            proved = analysis.proved
            safe = frozenset(proved.geometry.cells(proved.safe))
            for bit in rng.sample(bits(proved.safe), min(len(safe), 6)):
                proof = prove(analysis, 1 << bit)
                if proof.pattern is pattern and (found := cut(proof, layout, safe)):
                    return found


def _may_hold(view: View, pattern: Pattern) -> bool:
    """Return False if a quick check shows that the view cannot need the pattern."""
    if pattern in (Pattern.CORNER, Pattern.COUNT):
        return True
    position = Position.of(view)
    found = pairs(position.knowing(0, position.flags), Budget())
    if pattern in _RUN_LENGTHS:
        return bool(found) and any(len(it.numbers) == _RUN_LENGTHS[pattern] for it in runs(found))
    return bool(found) or pattern is Pattern.SUPPOSE


def cut(
    proof: Proof, layout: Layout, safe: frozenset[Cell], also: Iterable[Cell] = ()
) -> View | None:
    """Return a part of the proof's view, at most 9×9, as a puzzle, or None if no part will do.

    The part holds the proof's cells and those in `also`. Its provably safe cells are just those of
    `safe` that lie inside it, and the easiest of them needs the proof's pattern. It has only the
    proof's flags, and the count of `layout`'s mines inside it. A number that touches a covered cell
    outside it is left blank.
    """
    size = proof.view.size
    states = bytearray(state if is_open(state) else HIDDEN for state in proof.view.cells)
    for cell in proof.flags:
        states[cell] = FLAG
    whole = View(size, bytes(states))
    for rows, cols in _windows(proof, also)[:_MOST_TRIED]:
        cells = [size.cell(row, col) for row in rows for col in cols]
        mines = sum(layout.counts[cell] == MINED for cell in cells)
        part = View(Size(len(cols), len(rows), mines), _states(whole, cells))
        analysis = analyse_view(part)
        proved = analysis.proved
        found = {cells[cell] for cell in proved.geometry.cells(proved.safe)}
        same_safe = mines and found and found == safe.intersection(cells)
        if same_safe and prove(analysis, proved.safe).pattern is proof.pattern:
            return part
    return None


def _states(view: View, cells: list[Cell]) -> bytes:
    """Return the states of `cells`, with each number blank that touches a covered cell outside."""
    inside, states, around = set(cells), view.cells, view.size.neighbours

    def reaches_out(cell: Cell) -> bool:
        return any(not is_open(states[it]) and it not in inside for it in around(cell))

    return bytes(BLANK if is_open(states[it]) and reaches_out(it) else states[it] for it in cells)


def _windows(proof: Proof, also: Iterable[Cell]) -> list[tuple[range, range]]:
    """Return the rows and columns of each window around the proof, those nearest 6×7 first."""
    size = proof.view.size
    needed = set(also)
    for step in proof.steps:
        needed.update(step.numbers, step.safe, step.mines, *map(size.neighbours, step.numbers))
    rows, cols = zip(*map(size.locate, needed), strict=True)
    windows = product(_spans(rows, size.height), _spans(cols, size.width))
    return sorted(windows, key=lambda it: sum(abs(len(side) - 6.5) for side in it))


def _spans(needed: tuple[int, ...], side: int) -> list[range]:
    first, last = min(needed), max(needed)
    return [
        range(start, start + length)
        for length in range(min(_SHORTEST_SIDE, side), LONGEST_SIDE + 1)
        for start in range(max(last + 1 - length, 0), min(first, side - length) + 1)
    ]
