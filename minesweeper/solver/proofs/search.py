"""Finding the simplest proof of a cell that the analysis has decided."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from minesweeper.solver.budget import POSITION_STEPS, Budget, OutOfStepsError
from minesweeper.solver.cell_sets import Bit, CellSet, bits, first_bit
from minesweeper.solver.counting.analysis import Analysis
from minesweeper.solver.counting.board import LayoutCounter, components
from minesweeper.solver.deduction import Deduction, Round, Rule
from minesweeper.solver.position import Clue
from minesweeper.solver.proofs.proof import Proof, ProofStep

# How many equally simple deductions are compared, and the work allowed for trimming them.
_MOST_COMPARED = 30
_TRIMMING_STEPS = POSITION_STEPS // 4


def prove(analysis: Analysis, targets: CellSet, flags: CellSet = 0) -> Proof:
    """Prove one of `targets`, all of which the analysis of a bare view has decided.

    `flags` only break ties: a proof is easier to follow from mines the player has found.
    """
    view, geometry = analysis.settled.view, analysis.settled.geometry
    history = []
    for round_ in analysis.history:
        if targets & ~round_.after.unknown:
            found = _deductions(round_, targets)
            break
        history.append(round_)
    else:
        found = _counted(analysis, targets)
    chain = _simplest(list(islice(found, _MOST_COMPARED)), history, flags)
    cell, cells = geometry.cell, geometry.cells
    steps = [
        ProofStep(rule, tuple(map(cell, numbers)), cells(safe), cells(mines))
        for rule, _, numbers, safe, mines in chain
    ]
    given, before = _givens(chain[-1]), chain[-1].before
    return Proof(view, tuple(steps), cells(given & before.safe), cells(given & before.mines))


def _simplest(
    conclusions: list[Deduction], history: list[Round], flags: CellSet
) -> list[Deduction]:
    """The chain that ends on the fewest numbers and unflagged givens, and then the shortest."""

    def effort(last: Deduction) -> tuple[int, int]:
        return len(last.numbers), (_givens(last) & ~(flags & last.before.mines)).bit_count()

    efforts = [effort(last) for last in conclusions]
    least = min(efforts)
    tied = (last for last, own in zip(conclusions, efforts, strict=True) if own == least)
    return min((_chain(last, history) for last in tied), key=_further_numbers)


def _further_numbers(chain: list[Deduction]) -> int:
    """How many numbers a chain cites beyond those of its conclusion."""
    return len({number for link in chain for number in link.numbers}) - len(chain[-1].numbers)


def _deductions(round_: Round, targets: CellSet) -> Iterator[Deduction]:
    """The deductions of a round that decide any of `targets`."""
    if round_.pairs:
        yield from (pair for pair in round_.pairs if (pair.safe | pair.mines) & targets)
        return
    before = round_.before
    decided = targets & (before.unknown ^ round_.after.unknown)
    for number in bits(before.geometry.around(decided) & before.opened):
        cells, need = before.clue(number)
        if need == 0:
            yield Deduction(Rule.ONE_NUMBER, before, (number,), cells, 0)
        elif need == cells.bit_count():
            yield Deduction(Rule.ONE_NUMBER, before, (number,), 0, cells)


def _givens(deduction: Deduction) -> CellSet:
    """The cells, proved earlier, that a deduction counts on when it is explained to a player."""
    before = deduction.before
    if deduction.rule is Rule.MINE_COUNT:
        return before.safe | before.mines
    if deduction.rule is Rule.ONE_NUMBER:
        near = before.geometry.block(deduction.numbers[0])
        return near & (before.mines if deduction.safe else before.safe)
    near = before.geometry.around(sum([1 << number for number in deduction.numbers]))
    return near & (before.safe | before.mines)


def _bare_givens(deduction: Deduction) -> CellSet:
    """The cells that a cheap deduction needs merely to hold, which for a pair are fewer.

    A pair compares its numbers' own cells, so what the shared ones hide makes no difference.
    """
    if deduction.rule is Rule.ONE_NUMBER:
        return _givens(deduction)
    before = deduction.before
    more, less = map(before.geometry.block, deduction.numbers)
    return more & ~less & before.safe | less & ~more & before.mines


def _chain(last: Deduction, history: list[Round]) -> list[Deduction]:
    """The deductions that `last` needs, in order, and then `last`: found by walking back."""
    chain, owed = [last], _givens(last)
    for round_ in reversed(history):
        if due := owed & (round_.before.unknown ^ round_.after.unknown):
            for link in _covering(round_, due):
                chain.append(link)
                owed |= _bare_givens(link)
    chain.reverse()
    return chain


def _covering(round_: Round, due: CellSet) -> Iterator[Deduction]:
    """Deductions of a round, last first, that share out `due` with none of them to spare."""
    useful, left = [], due
    for deduction in _deductions(round_, due):
        if fresh := left & (deduction.safe | deduction.mines):
            useful.append((deduction, fresh))
            left ^= fresh
            if not left:
                break
    # A later deduction may decide all that an earlier one was picked for.
    for (rule, before, numbers, safe, mines), fresh in reversed(useful):
        if fresh & due:
            yield Deduction(rule, before, numbers, safe & due, mines & due)
            due &= ~(safe | mines)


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
