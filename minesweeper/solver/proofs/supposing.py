"""Proof by contradiction: suppose the opposite, and follow it until a number fails.

After the supposition, apply single numbers and pairs, one deduction at a time. Only the numbers
beside the newly decided cells need checking, since the cheap rules had nothing left to prove
before. If that stalls, make a second supposition inside the first. Once a number fails, drop the
deductions that the failure does not rely on.
"""

from contextlib import suppress
from dataclasses import replace

from minesweeper.solver.budget import Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, CellSet, bits
from minesweeper.solver.deduction import PAIR_OFFSETS, DeadEnd, Deduction, Fault, Rule
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.steps import by_number, by_pair
from minesweeper.solver.proofs.sums import Failure, by_sum

# How deep suppositions may nest. A player could not follow more.
DEEPEST = 2


class Supposer:
    """Refutes suppositions within one budget. It uses the mine count only if `may_count`."""

    def __init__(self, budget: Budget, *, may_count: bool) -> None:
        self._budget, self._may_count = budget, may_count

    def dead_end(self, at: Position, safe: CellSet, mines: CellSet, depth: int) -> DeadEnd | None:
        """Suppose `safe` and `mines`, and return the steps to a contradiction, or None if stuck.

        Further suppositions may be nested `depth` deep inside it. Raises `OutOfStepsError` if the
        budget runs out.
        """
        position, steps = at.knowing(safe, mines), list[Deduction]()
        while True:
            found = self._next(position, at.unknown ^ position.unknown)
            if found is None and depth:
                found = self._by_cases(position, at.unknown ^ position.unknown, depth - 1)
            if not isinstance(found, Deduction):
                return found and _drop_unused_steps(DeadEnd(safe, mines, steps, *found), position)
            steps.append(found)
            position = found.after

    def shortest(self, at: Position, end: DeadEnd, depth: int) -> DeadEnd:
        """Simplify the refutation `end` by trying it again without each of its numbers in turn.

        Return the easiest version found within the budget, which may be `end` itself. Suppositions
        may be nested `depth` deep inside it.
        """
        with suppress(OutOfStepsError):
            for number in end.all_numbers:
                rest = sum(1 << other for other in end.all_numbers if other != number)
                other = self.dead_end(replace(at, opened=rest), end.safe, end.mines, depth)
                end = other if other and other.effort <= end.effort else end
        return end

    def _next(self, position: Position, decided: CellSet) -> Deduction | Failure | None:
        """Return the simplest failure or deduction that follows, or None."""
        numbers = bits(position.geometry.around(decided) & position.opened)
        self._budget.spend(len(numbers) * (3 + len(position.states) // 1000))
        live = []
        for number in numbers:
            cells, need = position.clue(number)
            if not 0 <= need <= cells.bit_count():
                return Fault.TOO_MANY if need < 0 else Fault.TOO_FEW, (number,)
            if cells:
                live.append(number)
        for number in live:
            if step := by_number(position, number):
                return step
        found = self._by_pairs(position, live)
        if not isinstance(found, Deduction) and found:
            return found
        counted = by_sum(position, self._budget) if self._may_count else None
        return counted if counted and not isinstance(counted, Deduction) else found or counted

    def _by_pairs(self, position: Position, numbers: list[Bit]) -> Deduction | Failure | None:
        stride, found = position.geometry.stride, None
        offsets = [sign * (down * stride + on) for down, on in PAIR_OFFSETS for sign in (1, -1)]
        frontier = position.geometry.around(position.unknown) & position.opened
        self._budget.spend(len(numbers) * (25 + len(position.states) // 100))
        for one in numbers:
            for other in (Bit(one + it) for it in offsets if one + it >= 0):
                if not frontier >> other & 1:
                    continue
                for more, less in (one, other), (other, one):
                    (cells, need), (others, most) = position.clue(more), position.clue(less)
                    if need - most > (cells & ~others).bit_count():
                        return Fault.PAIR, (more, less)
                    found = found or by_pair(position, more, less)
        return found

    def _by_cases(self, position: Position, decided: CellSet, depth: int) -> Deduction | None:
        """Decide a nearby cell by a nested supposition. Prefer a cell that fails both ways."""
        around = position.geometry.around
        near = around(around(decided) & position.opened) & position.unknown
        if self._may_count:
            near = around(position.opened) & position.unknown
        choices = []
        for cell in (1 << bit for bit in bits(near)):
            ends = [self.dead_end(position, *case, depth) for case in ((0, cell), (cell, 0))]
            if failed := sorted((end for end in ends if end), key=lambda end: end.effort):
                choices.append((-len(failed), sum(end.effort for end in failed), cell, failed[0]))
        return refuting(position, min(choices)[-1]) if choices else None


def refuting(position: Position, end: DeadEnd) -> Deduction:
    """Return the deduction that concludes the opposite of a refuted supposition.

    Supposed mines become safe, and one cell supposed safe becomes a mine. If several were supposed
    safe, none of them is decided.
    """
    safe, mines = end.mines, end.safe if end.safe.bit_count() == 1 else 0
    return Deduction(Rule.SUPPOSE, position, end.all_numbers, safe, mines, end)


def _drop_unused_steps(end: DeadEnd, last: Position) -> DeadEnd:
    counted = end.fault in (Fault.NEED_MORE, Fault.NO_ROOM)
    owed, kept = last.decided_around(end.numbers, everywhere=counted), []
    for step in reversed(end.steps):
        if step.decided & owed:
            kept.append(step)
            owed |= step.before.decided_around(step.numbers, everywhere=step.uses_mine_count)
    return end._replace(steps=kept[::-1])
