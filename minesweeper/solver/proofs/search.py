"""The simplest proof of a cell that the analysis has decided, and what that proof leans on."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from minesweeper.solver.budget import POSITION_STEPS, Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, CellSet, bits, first_bit
from minesweeper.solver.counting.analysis import Analysis
from minesweeper.solver.counting.board import LayoutCounter, components
from minesweeper.solver.deduction import Deduction, Round, Rule, rounds
from minesweeper.solver.position import Clue, Position

# How many equally simple deductions are compared, and the work allowed for trimming them.
_MOST_COMPARED = 30
_TRIMMING_STEPS = POSITION_STEPS // 4


class Proof(NamedTuple):
    """A last deduction, the proved cells that it takes as given, and the numbers behind those."""

    deduction: Deduction
    known_safe: CellSet
    known_mines: CellSet
    support: CellSet


def prove(analysis: Analysis, targets: CellSet, flags: CellSet = 0) -> Proof:
    """Prove one of `targets`, all of which the analysis has decided.

    `flags` only break ties: a proof is easier to follow from mines the player has found.
    """
    history = []
    for round_ in rounds(Position.of(analysis.settled.view), Budget()):
        if targets & ~round_.after.unknown:
            found = _deductions(round_, targets)
            break
        history.append(round_)
    else:
        found = _counted(analysis, targets)

    def effort(proof: Proof) -> tuple[int, ...]:
        unflagged = proof.known_mines & ~flags | proof.known_safe
        return len(proof.deduction.numbers), unflagged.bit_count(), proof.support.bit_count()

    return min((_supported(last, history) for last in islice(found, _MOST_COMPARED)), key=effort)


def _deductions(step: Round, targets: CellSet) -> Iterator[Deduction]:
    """The deductions of a round that decide any of `targets`."""
    if step.pairs:
        yield from (pair for pair in step.pairs if (pair.safe | pair.mines) & targets)
        return
    before = step.before
    decided = targets & (before.unknown ^ step.after.unknown)
    for number in bits(before.geometry.around(decided) & before.opened):
        cells, need = before.clue(number)
        if need == 0:
            yield Deduction(Rule.ONE_NUMBER, before, (number,), cells, 0)
        elif need == cells.bit_count():
            yield Deduction(Rule.ONE_NUMBER, before, (number,), 0, cells)


def _givens(deduction: Deduction) -> CellSet:
    """The cells, proved earlier, without which a deduction might not hold."""
    before = deduction.before
    if deduction.rule is Rule.MINE_COUNT:
        return before.safe | before.mines
    near = before.geometry.around(sum(1 << number for number in deduction.numbers))
    if deduction.rule is Rule.ONE_NUMBER:
        return near & (before.mines if deduction.safe else before.safe)
    return near & (before.safe | before.mines)


def _supported(last: Deduction, history: list[Round]) -> Proof:
    """Walk back through the rounds, collecting the numbers that prove what `last` leans on."""
    given = owed = _givens(last)
    support = 0
    for step in reversed(history):
        if due := owed & step.before.unknown & ~step.after.unknown:
            for earlier in _deductions(step, due):
                if due & (decided := earlier.safe | earlier.mines):
                    due &= ~decided
                    owed |= _givens(earlier)
                    support |= sum(1 << number for number in earlier.numbers)
    support &= ~sum(1 << number for number in last.numbers)
    return Proof(last, given & last.before.safe, given & last.before.mines, support)


def _counted(analysis: Analysis, targets: CellSet) -> Iterator[Deduction]:
    """Deductions that took counting: by a group of numbers if any will do, else by the total."""
    settled = analysis.settled
    counter = LayoutCounter(Budget(_TRIMMING_STEPS))
    numbers = {clue: number for number, clue in analysis.clues.items()}
    grouped = False
    for component, counted in analysis.component_counts.items():
        safe, mines = counted.proved()
        for box, _ in counted.boxes:
            if wanted := box & (safe | mines) & targets:
                grouped = True
                group = {numbers[clue]: clue for clue in component}
                yield _trimmed(Rule.GROUP, analysis, group, first_bit(wanted), counter)
    if not grouped:
        group = {number: clue for clue, number in numbers.items()}
        yield _trimmed(
            Rule.MINE_COUNT, analysis, group, first_bit(targets & settled.unknown), counter
        )


def _trimmed(
    rule: Rule, analysis: Analysis, group: dict[Bit, Clue], target: Bit, counter: LayoutCounter
) -> Deduction:
    """Drop numbers from a group, farthest first, while the rest still decide the target."""
    settled, stride = analysis.settled, analysis.settled.geometry.stride

    def proved_by(clues: list[Clue]) -> tuple[CellSet, CellSet]:
        if rule is Rule.MINE_COUNT:
            return counter.count_board(clues, settled.unknown, settled.mines_left).proved()
        near = (part for part in components(clues) if any(c >> target & 1 for c, _ in part))
        return next((counter.count_component(part).proved() for part in near), (0, 0))

    def distance(number: Bit) -> int:
        return (number // stride - target // stride) ** 2 + (number % stride - target % stride) ** 2

    safe, mines = analysis.proved.safe & 1 << target, analysis.proved.mines & 1 << target
    with suppress(OutOfStepsError):
        safe, mines = proved_by([*group.values()])
        for number in sorted(group, key=distance, reverse=True):
            counter.budget.spend(len(group))
            rest = {other: clue for other, clue in group.items() if other != number}
            still_safe, still_mines = proved_by([*rest.values()])
            if (still_safe | still_mines) >> target & 1:
                group, safe, mines = rest, still_safe, still_mines
    return Deduction(rule, settled, tuple(sorted(group)), safe, mines)
