"""Finding the easiest chain of cheap deductions that proves a wanted cell.

Apply the cheap rules in rounds until one proves a wanted cell. Then walk back through the rounds,
and keep only the deductions that it relies on. Several wanted cells are traced like this, and the
chain with the least effort is chosen.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from minesweeper.solver.cell_sets import CellSet, bits
from minesweeper.solver.deduction import EFFORT, Deduction, Round, Rule, effort
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.steps import by_number, by_pair, runs

# How many of a round's deductions are considered, and how many of those are traced back.
_MOST_SEEN, _MOST_TRACED = 200, 8
# If a chain takes more effort than `_EASY`, a few more rounds are searched for an easier one.
_EASY, _FURTHER_ROUNDS = EFFORT[Rule.PAIR] + 1, 2


def easiest(
    start: Position, rounds: Iterable[Round], targets: CellSet
) -> tuple[list[Deduction], list[Round]]:
    """Return the easiest chain of deductions found to one of `targets`, and the rounds read.

    Each of `rounds` holds what one rule proves on the whole board, in order from `start`. Reading
    stops at most two rounds after the first target. The chain is empty if they prove none.
    """
    history: list[Round] = []
    best: list[Deduction] = []
    further = _FURTHER_ROUNDS
    for round_ in rounds:
        if wanted := targets & round_.decided:
            found = _easiest_of(round_, wanted, history)
            best = found if not best or effort(found) < effort(best) else best
        history.append(round_)
        if best and (effort(best) <= _EASY or (further := further - 1) < 0):
            break
    return one_at_a_time(start, best, targets), history


def leading_to(givens: CellSet, history: list[Round]) -> list[Deduction]:
    """Return, in order, the deductions in `history` that prove `givens`, and all they rest on."""
    chain = []
    for round_ in reversed(history):
        if due := givens & round_.decided:
            for step in _covering(round_, due):
                chain.append(step)
                givens |= step.givens
    chain.reverse()
    return chain


def one_at_a_time(
    position: Position, chain: list[Deduction], targets: CellSet = 0
) -> list[Deduction]:
    """Derive a chain again from `position`, so that each step uses only the steps before it.

    Steps that prove nothing new are dropped. It stops early at a step that proves one of `targets`.
    """
    drawn = []
    for step in chain:
        while step.decided & position.unknown:
            drawn.append(again := _rederive(position, step))
            if again.decided & targets:
                return drawn
            position = again.after
    return drawn


def _rederive(position: Position, step: Deduction) -> Deduction:
    if step.rule is Rule.RUN:
        return step._replace(before=position)
    if step.rule is Rule.PAIR and (pair := by_pair(position, *step.numbers)):
        return pair
    # Earlier steps can leave a pair with nothing that its numbers do not prove alone.
    return next(one for number in step.numbers if (one := by_number(position, number)))


def _easiest_of(round_: Round, targets: CellSet, history: list[Round]) -> list[Deduction]:
    known = history[0].before.mines if history else round_.before.mines
    found = list(islice(_deductions(round_, targets), _MOST_SEEN))
    if round_.pairs:
        found += [run for run in runs(round_.pairs) if run.decided & targets]

    def at_first_sight(step: Deduction) -> tuple[int, int]:
        givens = step.givens
        return EFFORT[step.rule] + (givens & ~known).bit_count(), givens.bit_count()

    best: list[Deduction] = []
    for last in sorted(found, key=at_first_sight)[:_MOST_TRACED]:
        chain = [*leading_to(last.givens, history), last]
        best = chain if not best or effort(chain) < effort(best) else best
        if len(best) <= 2:
            break
    return best


def _deductions(round_: Round, targets: CellSet) -> Iterator[Deduction]:
    """Yield the deductions of a round that prove any of `targets`."""
    before = round_.before
    if round_.pairs:
        yield from (pair for pair in round_.pairs if (pair.safe | pair.mines) & targets)
    else:
        for number in bits(before.geometry.around(targets) & before.opened):
            if step := by_number(before, number):
                yield step


def _covering(round_: Round, due: CellSet) -> Iterator[Deduction]:
    """Yield, last first, a few deductions of a round that together prove all of `due`."""

    def worth(step: Deduction) -> tuple[int, int]:
        return -(step.decided & due).bit_count(), (step.decided | step.givens).bit_count()

    useful, left = [], due
    for step in sorted(_deductions(round_, due), key=worth):
        if fresh := left & step.decided:
            useful.append((step, fresh))
            left ^= fresh
    # A later deduction may decide all that an earlier one was picked for.
    for step, fresh in reversed(useful):
        if fresh & due:
            yield step
            due &= ~step.decided
