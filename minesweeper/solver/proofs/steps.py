"""The deductions that particular numbers allow, and how one becomes a step of a `Proof`."""

from collections.abc import Iterator

from minesweeper.solver.cell_sets import Bit
from minesweeper.solver.deduction import DeadEnd, Deduction, Rule
from minesweeper.solver.position import Position
from minesweeper.solver.proofs.proof import Case, Pattern, ProofStep

_PAIRS = {(1, 1): Pattern.ONE_ONE, (2, 1): Pattern.ONE_TWO}


def by_number(position: Position, number: Bit) -> Deduction | None:
    """Return the deduction that a number's unknown cells are all safe or all mines, or None."""
    cells, need = position.clue(number)
    if cells and need == 0:
        return Deduction(Rule.ONE_NUMBER, position, (number,), cells, 0)
    if cells and need == cells.bit_count():
        return Deduction(Rule.ONE_NUMBER, position, (number,), 0, cells)
    return None


def by_pair(position: Position, more: Bit, less: Bit) -> Deduction | None:
    """Return the deduction that two numbers allow only together, or None.

    The cells that only `more` touches are then mines, and those that only `less` touches are safe.
    """
    (cells, need), (others, other_need) = position.clue(more), position.clue(less)
    shared = cells & others
    own = cells ^ shared
    if 0 < other_need < shared.bit_count() and need - other_need == own.bit_count():
        step = Deduction(Rule.PAIR, position, (more, less), others ^ shared, own)
        return step if step.decided else None
    return None


def runs(pairs: list[Deduction]) -> Iterator[Deduction]:
    """Yield a deduction for each 1-2-1 and 1-2-2-1 that two of the pairs make back to back.

    `pairs` are two-number deductions from one position, and there must be at least one.
    """
    position = pairs[0].before
    halves = {
        pair.numbers: pair.mines
        for pair in pairs
        if pair.mines.bit_count() == 1 and position.clue(pair.numbers[1])[1] == 1
    }
    for (two, one), mine in halves.items():
        onward = two - one
        if onward not in (1, position.geometry.stride):
            continue
        for length in 3, 4:
            numbers = tuple(Bit(one + at * onward) for at in range(length))
            mines = mine | halves.get(numbers[-2:], mine)
            if mines == mine:
                continue
            if all((cells & mines).bit_count() == n for cells, n in map(position.clue, numbers)):
                around = position.geometry.around(sum([1 << number for number in numbers]))
                safe = around & position.unknown ^ mines
                yield Deduction(Rule.RUN, position, numbers, safe, mines)


def as_step(step: Deduction) -> ProofStep:
    """Convert a deduction to a `ProofStep`, which has cell numbers and names its pattern."""
    geometry = step.before.geometry
    pattern, reduced = _pattern(step)
    return ProofStep(
        step.rule,
        pattern,
        tuple(map(geometry.cell, step.numbers)),
        geometry.cells(step.safe),
        geometry.cells(step.mines),
        reduced,
        step.uses_mine_count,
        step.dead_end and _as_case(step.before, step.dead_end),
    )


def _as_case(position: Position, end: DeadEnd) -> Case:
    cell, cells = position.geometry.cell, position.geometry.cells
    steps = tuple(map(as_step, end.steps))
    return Case(cells(end.safe), cells(end.mines), steps, end.fault, tuple(map(cell, end.numbers)))


def _pattern(step: Deduction) -> tuple[Pattern, bool]:
    """Return a deduction's pattern, and whether it shows only once known mines are subtracted."""
    if step.rule is Rule.ONE_NUMBER:
        return Pattern.SATISFIED if step.safe else Pattern.CORNER, False
    if step.rule not in (Rule.PAIR, Rule.RUN):
        return Pattern.COUNT if step.uses_mine_count else Pattern.SUPPOSE, False
    needs = [step.before.clue(number)[1] for number in step.numbers]
    reduced = needs != [step.before.states[number] for number in step.numbers]
    if step.rule is Rule.RUN:
        return Pattern.ONE_TWO_ONE if len(needs) == 3 else Pattern.ONE_TWO_TWO_ONE, reduced
    named = _PAIRS.get((needs[0], needs[1]))
    return (named, reduced) if named else (Pattern.OVERLAP, False)
