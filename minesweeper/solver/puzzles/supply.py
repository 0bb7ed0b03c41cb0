"""Making new puzzles, by playing random games until one needs the wanted pattern."""

from collections.abc import Iterator
from random import Random

from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import Size
from minesweeper.rules.view import FLAG, HIDDEN, View
from minesweeper.solver.budget import Budget
from minesweeper.solver.cell_sets import bits
from minesweeper.solver.counting.analysis import analyse_view
from minesweeper.solver.deduction import one_number, pairs
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.proof import Pattern
from minesweeper.solver.proofs.search import prove
from minesweeper.solver.proofs.steps import runs
from minesweeper.solver.puzzles.cutting import cut

# A satisfied number is only a puzzle when its mines must be found first, which is `CORNER`.
PUZZLE_PATTERNS = tuple(pattern for pattern in Pattern if pattern is not Pattern.SATISFIED)
# As dense as expert. The mine count only matters on a board that is nearly cleared.
_BOARD, _SMALL_BOARD = Size(16, 16, 52), Size(9, 9, 16)
_RUN_LENGTHS = {Pattern.ONE_TWO_ONE: 3, Pattern.ONE_TWO_TWO_ONE: 4}


def puzzle(pattern: Pattern, rng: Random) -> View:
    """Return a small random position whose easiest safe cell needs `pattern`.

    The pattern must be one of `PUZZLE_PATTERNS`.
    """
    size = _SMALL_BOARD if pattern is Pattern.COUNT else _BOARD
    while True:
        start = rng.randrange(size.cells)
        layout = random_layout(size, start, rng)
        minefield = Minefield.new(size, layout, flag_win=False)
        minefield.play(Move.REVEAL, start)
        for view in _views(minefield, rng, stuck=pattern is not Pattern.CORNER):
            if not _may_hold(view, pattern):
                continue
            analysis = analyse_view(view)
            proved = analysis.proved
            safe = frozenset(proved.geometry.cells(proved.safe))
            for bit in rng.sample(bits(proved.safe), min(len(safe), 6)):
                proof = prove(analysis, 1 << bit, proved.flags)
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


def _views(minefield: Minefield, rng: Random, *, stuck: bool) -> Iterator[View]:
    """Play a game by single numbers and lucky guesses, and yield views of it.

    With `stuck`, these are the views in which no single number helps. Otherwise they are all the
    views, without their flags.
    """
    assert minefield.layout
    counts = minefield.layout.counts
    while not minefield.over:
        if not stuck:
            yield View(minefield.size, minefield.view.cells.replace(bytes([FLAG]), bytes([HIDDEN])))
        position = Position.of(minefield.view)
        cells = position.geometry.cells
        position = position.knowing(0, position.flags)
        safe, mines = map(cells, one_number(position))
        if not (safe or mines):
            if stuck:
                yield minefield.view
            near = cells(position.geometry.around(position.opened) & position.unknown)
            lucky = [it for it in near if counts[it] != MINED]
            if not lucky:
                return
            safe = (rng.choice(lucky),)
        for move, chosen in (Move.FLAG, mines), (Move.REVEAL, safe):
            for cell in chosen:
                minefield.play(move, cell)
