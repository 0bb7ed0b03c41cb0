"""Splitting a proof into scenes, which a player sees as its steps. Each needs a sentence or two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import groupby

from minesweeper.rules.size import Cell, Size
from minesweeper.solver import Proof, ProofStep, Rule

Cells = tuple[Cell, ...]
# In a proof with more steps than this, similar one-number steps are shown together.
MOST_SINGLE_STEPS = 10
# Steps that are shown together decide no more cells than this, and have numbers this close.
MOST_AT_ONCE, MOST_APART = 8, 6


class Part(Enum):
    """Which part of a proof's step a scene shows."""

    WHOLE = auto()  # One step, or several one-number steps that do not depend on each other.
    # The three scenes of a supposition. The steps that follow from it come after the first.
    SUPPOSED = auto()
    FAILED = auto()
    CONCLUDED = auto()


@dataclass(frozen=True)
class Known:
    """The cells that are known or supposed to be safe or mines when a scene begins."""

    safe: frozenset[Cell] = frozenset()
    mines: frozenset[Cell] = frozenset()
    supposed: tuple[Cells, ...] = ()  # The outermost supposition first.
    doubtful: frozenset[Cell] = frozenset()  # The safe cells and mines that depend on one.

    def after(self, safe: Sequence[Cell], mines: Sequence[Cell]) -> "Known":
        """Return a copy with these safe cells and mines added, as doubtful within a supposition."""
        doubtful = self.doubtful.union(safe, mines) if self.supposed else self.doubtful
        return Known(self.safe.union(safe), self.mines.union(mines), self.supposed, doubtful)


@dataclass(frozen=True)
class Scene:
    """One step as a player sees it: part or all of a solver's step, and what is known by then."""

    part: Part
    step: ProofStep
    known: Known
    leads_to_count: bool = False  # It proves mines that a later scene takes off the mine count.


def scenes(proof: Proof) -> list[Scene]:
    """Return a proof's steps as a player is shown them, each with what is known before it.

    Suppositions and steps with several parts are split up. In a proof of over ten steps, runs of
    like one-number steps are shown a few neighbouring ones at a time.
    """
    shown = list(_scenes(proof.view.size, proof.steps, Known(mines=frozenset(proof.flags))))
    count = next((at for at, it in enumerate(shown) if it.step.uses_mine_count), 0)
    return [
        replace(it, leads_to_count=True) if at < count and _proves_mines(it) else it
        for at, it in enumerate(shown)
    ]


def _proves_mines(scene: Scene) -> bool:
    return scene.part is Part.WHOLE and bool(scene.step.mines) and not scene.known.supposed


def _scenes(size: Size, steps: Sequence[ProofStep], known: Known) -> Iterator[Scene]:
    shown = _merge_similar(size, steps) if len(steps) > MOST_SINGLE_STEPS else steps
    for step in shown:
        if step.case:
            safe, mines, inner, *_ = step.case
            within = replace(known, supposed=(*known.supposed, safe + mines)).after(safe, mines)
            yield Scene(Part.SUPPOSED, step, within)
            yield from _scenes(size, inner, within)
            for each in inner:
                within = within.after(each.safe, each.mines)
            yield Scene(Part.FAILED, step, within)
            yield Scene(Part.CONCLUDED, step, known)
        elif step.rule is Rule.PAIR and step.safe and step.mines:
            yield Scene(Part.WHOLE, step._replace(safe=()), known)
            yield Scene(Part.WHOLE, step._replace(mines=()), known.after((), step.mines))
        elif step.rule is Rule.RUN:
            yield from _split_run(size, step, known)
        else:
            yield Scene(Part.WHOLE, step, known)
        known = known.after(step.safe, step.mines)


def _split_run(size: Size, step: ProofStep, known: Known) -> Iterator[Scene]:
    """Show a 1-2-1 or 1-2-2-1 as the 1-2 at one end, and then one number at a time."""
    (first, second), (next_to_last, last) = step.numbers[:2], step.numbers[-2:]
    near = tuple(mine for mine in step.mines if mine in size.neighbours(first))
    far = tuple(mine for mine in step.mines if mine not in near)
    beside_last = tuple(cell for cell in step.safe if cell in size.neighbours(last))

    def part(rule: Rule, *numbers: Cell, safe: Cells = (), mines: Cells = ()) -> ProofStep:
        return step._replace(rule=rule, numbers=numbers, safe=safe, mines=mines)

    yield Scene(Part.WHOLE, part(Rule.PAIR, second, first, mines=far), known)
    yield Scene(Part.WHOLE, part(Rule.ONE_NUMBER, last, safe=beside_last), known.after((), far))
    second_mine = part(Rule.ONE_NUMBER, next_to_last, mines=near)
    yield Scene(Part.WHOLE, second_mine, known.after(beside_last, far))
    ends = part(Rule.ONE_NUMBER, first, last, safe=step.safe)
    yield Scene(Part.WHOLE, ends, known.after((), step.mines))


def _merge_similar(size: Size, steps: Sequence[ProofStep]) -> Iterator[ProofStep]:
    """Regroup each run of one-number steps of a kind, which are independent, except the last."""
    for (rule, _), alike in groupby(steps[:-1], key=lambda it: (it.rule, it.pattern)):
        run = list(alike)
        yield from _by_area(size, run) if rule is Rule.ONE_NUMBER else run
    yield steps[-1]


def _by_area(size: Size, run: list[ProofStep]) -> Iterator[ProofStep]:
    """Yield steps that decide the same cells as `run`, one small area after another."""
    waiting = {cell for step in run for cell in step.safe + step.mines}
    numbers = sorted(step.numbers[0] for step in run)
    while waiting:
        numbers = [it for it in numbers if waiting.intersection(size.neighbours(it))]
        chosen, decided = [], set[Cell]()
        for number in sorted(numbers, key=partial(size.distance, numbers[0])):
            fresh = waiting.intersection(size.neighbours(number)) - decided
            is_near = size.distance(numbers[0], number) <= MOST_APART
            if fresh and is_near and len(decided | fresh) <= MOST_AT_ONCE:
                chosen.append(number)
                decided |= fresh
        waiting -= decided
        cells, step = tuple(sorted(decided)), run[0]._replace(numbers=tuple(sorted(chosen)))
        yield step._replace(safe=cells) if step.safe else step._replace(mines=cells)
