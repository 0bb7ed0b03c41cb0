"""Finding the easiest proof of a cell that the analysis has already decided.

Counting shows that a cell is safe or a mine, but gives no reason that a player could follow. So
these are tried in order, and the first that works is the proof:

1. A chain of single numbers, pairs and runs (`chains`).
2. A sum of the mines that are left (`sums`), if the cell depends on the mine count.
3. Supposing the opposite, and following it to a contradiction (`supposing`).
4. Saying only that all layouts agree.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from minesweeper.solver.budget import POSITION_STEPS, Budget, OutOfStepsError
from minesweeper.solver.cell_sets import CellSet, bits, first_bit
from minesweeper.solver.counting.analysis import Analysis, analyse
from minesweeper.solver.counting.board import LayoutCounter
from minesweeper.solver.deduction import DeadEnd, Deduction, Round, Rule, rounds
from minesweeper.solver.position import Position
from minesweeper.solver.proofs import chains
from minesweeper.solver.proofs.proof import Proof
from minesweeper.solver.proofs.steps import as_step, by_pair
from minesweeper.solver.proofs.sums import by_sum
from minesweeper.solver.proofs.supposing import DEEPEST, Supposer, refuting

_MOST_SUPPOSED = 12


def prove(analysis: Analysis, targets: CellSet) -> Proof:
    """Return the easiest proof found that one of `targets` is safe, or is a mine.

    The analysis must have decided them all, from a view with nothing proved beforehand. The proof
    takes as given the flags that are proved mines and not targets. If no short reasoning is
    found, its last step says only that all layouts agree.
    """
    start = _start(analysis, analysis.proved.flags & ~targets)
    found = rounds(start, Budget()) if start.mines else analysis.history
    chain, history = chains.easiest(start, found, targets)
    if not chain:
        settled, mines = history[-1].after if history else start, analysis.proved.mines
        if settled.unknown != analysis.settled.unknown:  # The flags took the rounds further.
            analysis = replace(analyse(settled, LayoutCounter(Budget())), settled=settled)
        first, *rest = _advanced_steps(analysis, targets, mines)
        chain = _with_givens(start, history, first) + rest
    if chain[-1].mines & targets:
        chain[-1] = _only_the_mines(chain[-1], targets)
    return as_proof(start, chain)


def prove_not_all_safe(analysis: Analysis, targets: CellSet) -> Proof:
    """Return a proof that one of `targets` is a mine, where no single one is proved to be.

    The caller must know that this is so. The proof takes as given the flags that are proved mines.
    """
    start = _start(analysis, analysis.proved.flags)
    history = list(rounds(start, Budget()))
    settled = history[-1].after if history else start
    cases = [(targets & settled.unknown, 0)]
    end = _dead_end(settled, cases, may_count=False) or _dead_end(settled, cases, may_count=True)
    last = refuting(settled, end) if end else _all_layouts(settled, 0, 0)
    proof = as_proof(start, _with_givens(start, history, last))
    doomed = proof.conclusion._replace(not_all_safe=start.geometry.cells(cases[0][0]))
    return replace(proof, steps=(*proof.steps[:-1], doomed))


def as_proof(start: Position, chain: list[Deduction]) -> Proof:
    """Convert a chain of deductions to a `Proof` that takes the mines of `start` as given."""
    return Proof(start.view, tuple(map(as_step, chain)), start.geometry.cells(start.mines))


def _only_the_mines(last: Deduction, targets: CellSet) -> Deduction:
    """Trim the last step in the proof of a mine, so that it concludes no safe cell as well."""
    if last.rule is Rule.RUN:
        ends = last.numbers[1::-1], last.numbers[-2:]
        pairs = (by_pair(last.before, *end) for end in ends)
        last = next((it for it in pairs if it and it.mines & targets), last)
    return last._replace(safe=0) if last.rule is Rule.PAIR else last


def _start(analysis: Analysis, flags: CellSet) -> Position:
    bare = analysis.history[0].before if analysis.history else analysis.settled
    return bare.knowing(0, flags & analysis.proved.mines)


def _with_givens(start: Position, history: list[Round], last: Deduction) -> list[Deduction]:
    return [*chains.one_at_a_time(start, chains.leading_to(last.givens, history)), last]


def _advanced_steps(analysis: Analysis, targets: CellSet, mines: CellSet) -> list[Deduction]:
    """Prove a target that the cheap rules cannot, without the mine count if that is possible."""
    settled, local, group = analysis.settled, [], 0
    for counted in analysis.component_counts.values():
        proved = sum(counted.proved()) & targets
        local += [1 << first_bit(box & proved) for box, _ in counted.boxes if box & proved]
        group = group or (counted.cells if proved else 0)
    if not local and (summed := _by_sum(settled, targets)):
        return summed
    # Cells that touch no number are all alike, so only one of them is tried, and last.
    frontier = settled.geometry.around(settled.opened)
    far = islice(bits(targets & ~frontier), 1)
    cells = local or [1 << bit for bit in (*bits(targets & frontier)[: _MOST_SUPPOSED - 1], *far)]
    cases = [(cell & mines, cell & ~mines) for cell in cells[:_MOST_SUPPOSED]]
    if end := _dead_end(settled, cases, may_count=not local):
        return [refuting(settled, end)]
    return [_all_layouts(settled, cells[0] & ~mines, cells[0] & mines, group)]


def _by_sum(settled: Position, targets: CellSet) -> list[Deduction]:
    with suppress(OutOfStepsError):
        if isinstance(step := by_sum(settled, Budget()), Deduction):
            if step.decided & targets:
                return [step]
            rest, _ = chains.easiest(step.after, rounds(step.after, Budget()), targets)
            return [step, *rest] if rest else []
    return []


def _dead_end(
    settled: Position, cases: list[tuple[CellSet, CellSet]], *, may_count: bool
) -> DeadEnd | None:
    """Return the easiest refutation of one of `cases`, nested no deeper than is needed."""
    supposer, ends = Supposer(Budget(POSITION_STEPS), may_count=may_count), []
    for depth in range(DEEPEST + 1):
        try:
            for safe, mines in cases:
                if end := supposer.dead_end(settled, safe, mines, depth):
                    ends.append(supposer.shortest(settled, end, depth))
        except OutOfStepsError:
            break
        if ends:
            break
    return min(ends, key=lambda end: end.effort, default=None)


def _all_layouts(settled: Position, safe: CellSet, mines: CellSet, group: CellSet = 0) -> Deduction:
    """Return a step with no reasoning, which cites the numbers of a group or of the whole board."""
    numbers = bits(settled.geometry.around(group or settled.unknown) & settled.opened)
    rule = Rule.ALL_LAYOUTS if group else Rule.ALL_LAYOUTS_OF_BOARD
    return Deduction(rule, settled, tuple(numbers), safe, mines)
