"""Finding the hardest pattern that a board needs.

The board is played from its start with the easiest patterns that get anywhere: a harder one is
taken only where none of the easier ones proves anything. Where logic is stuck altogether, a safe
cell is opened as a lucky guess, and play goes on.
"""

from dataclasses import replace

from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import Cell
from minesweeper.rules.view import HIDDEN, View
from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import CellSet
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import pairs
from minesweeper.solver.generating.rehearsal import Rehearsal, proved_by_numbers
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.proof import Pattern, family
from minesweeper.solver.proofs.steps import as_step, runs

_STEPS = 2_000_000
_COVER_MINES = bytes.maketrans(bytes([MINED]), bytes([HIDDEN]))
_RANK = {pattern: rank for rank, pattern in enumerate(Pattern)}


def hardest_pattern(layout: Layout, start: Cell, steps: int = _STEPS) -> Pattern | None:
    """Return the hardest pattern, in the lessons' order, that clearing a board from `start` needs.

    `start` must be safe. Return None if `steps` are too few to tell. A board that needs no
    reasoning at all gets the easiest pattern, `SATISFIED`, which a blank cell is a case of.
    """
    try:
        return _Player(layout, start, Budget(steps)).play()
    except OutOfStepsError:
        return None


class _Player:
    """Plays one board, and notes the hardest pattern that has led to a safe cell."""

    def __init__(self, layout: Layout, start: Cell, budget: Budget) -> None:
        self.cleared = Position.of(View(layout.size, layout.counts.translate(_COVER_MINES)))
        geometry, mines = self.cleared.geometry, self.cleared.unknown
        self.board = Rehearsal(geometry, mines, geometry.set_of([start]), budget)
        self.counter = LayoutCounter(budget)
        self.hardest = Pattern.SATISFIED
        self.has_guessed = False

    def play(self) -> Pattern:
        board = self.board
        while self.hardest is not Pattern.COUNT and not self._play_singles_and_known_pairs():
            if self._play_pairs() or self._play_deep():
                continue
            self.has_guessed = True
            safe = board.unknown & ~board.mines
            lucky = safe & board.geometry.around(board.opened) or safe
            board.unknown ^= lucky & -lucky
        return self.hardest

    def _note(self, pattern: Pattern) -> None:
        self.hardest = max(self.hardest, pattern, key=_RANK.__getitem__)

    def _play_singles_and_known_pairs(self) -> bool:
        """Play all that can be no harder than the hardest so far. Return whether that solves it."""
        board, around = self.board, self.board.geometry.around
        if self.hardest is Pattern.SATISFIED:
            blank = board.geometry.everything ^ around(board.mines)
            while spread := around(board.opened & blank) & board.unknown:
                board.unknown ^= spread
        opened = board.opened
        is_solved = board.play_cheaply(pairs=self._knows_all_pairs)
        if board.opened != opened or (is_solved and board.unknown & ~board.mines):
            self._note(Pattern.CORNER)
        return is_solved

    @property
    def _knows_all_pairs(self) -> bool:
        return _RANK[self.hardest] >= _RANK[Pattern.ONE_TWO_TWO_ONE]

    def _play_pairs(self) -> bool:
        """Apply the easiest pairs until a safe cell is opened, and return whether one is."""
        board, opened, level = self.board, self.board.opened, self.hardest
        while not self._knows_all_pairs and (found := self._pairs_by_pattern()):
            level = max(level, min(found, key=_RANK.__getitem__), key=_RANK.__getitem__)
            for pattern, cells in found.items():
                if _RANK[pattern] <= _RANK[level]:
                    board.unknown &= ~cells
            if board.play_cheaply(pairs=False) or board.opened != opened:
                self._note(level)
                return True
        return False

    def _pairs_by_pattern(self) -> dict[Pattern, CellSet]:
        """Return the cells that each pattern proves. As in hints, two 1-2s can make a run."""
        board = self.board
        known_mines = board.mines & ~board.unknown
        position = replace(
            self.cleared, opened=board.opened, unknown=board.unknown, mines=known_mines
        )
        found = pairs(position, board.budget)
        board.budget.spend(30 + 10 * len(found))
        in_runs = [*runs(found)] if found else []
        halves = {frozenset(half) for it in in_runs for half in (it.numbers[:2], it.numbers[-2:])}
        proved: dict[Pattern, CellSet] = {}
        for step in in_runs + [it for it in found if frozenset(it.numbers) not in halves]:
            pattern = family(as_step(step))
            proved[pattern] = proved.get(pattern, 0) | step.decided
        return proved

    def _play_deep(self) -> bool:
        """Open what only supposing or the mine count proves, and return whether there is any."""
        board = self.board
        # After a guess, luck may as well open what supposing would, which saves counting.
        if self.has_guessed and self.hardest is Pattern.SUPPOSE and not board.mine_count_may_help():
            return False
        safe, mines = proved_by_numbers(board.clues(), self.counter)
        if safe:
            board.unknown ^= safe | mines
            self._note(Pattern.SUPPOSE)
        elif board.pass_deep_stall(self.counter):
            self._note(Pattern.COUNT)
        else:
            return False
        return True
