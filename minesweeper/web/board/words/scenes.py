"""A proof as the scenes in which it is shown, each small enough for a sentence or two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from minesweeper.rules.size import Cell, Size
from minesweeper.solver import Proof, ProofStep, Rule

Cells = tuple[Cell, ...]
# In a longer proof, like steps of one number are shown together.
MOST_SINGLE_STEPS = 10


class Part(Enum):
    WHOLE = auto()
    SEVERAL = auto()  # Steps of one number that do not rest on each other.
    # A supposition is made, followed, seen to fail, and concluded from.
    SUPPOSED = auto()
    FAILED = auto()
    CONCLUDED = auto()


@dataclass(frozen=True)
class Known:
    """What is drawn before a scene."""

    safe: frozenset[Cell] = frozenset()
    mines: frozenset[Cell] = frozenset()
    supposed: tuple[Cells, ...] = ()  # The outermost supposition first.
    doubtful: frozenset[Cell] = frozenset()  # Those of the cells that rest on one.

    def after(self, safe: Sequence[Cell], mines: Sequence[Cell]) -> "Known":
        doubtful = self.doubtful.union(safe, mines) if self.supposed else self.doubtful
        return Known(self.safe.union(safe), self.mines.union(mines), self.supposed, doubtful)


@dataclass(frozen=True)
class Scene:
    part: Part
    step: ProofStep
    known: Known


def scenes(proof: Proof) -> list[Scene]:
    return list(_scenes(proof.view.size, proof.steps, Known(mines=frozenset(proof.flags))))


def _scenes(size: Size, steps: Sequence[ProofStep], known: Known) -> Iterator[Scene]:
    together = _together(steps) if len(steps) > MOST_SINGLE_STEPS else steps
    for step in together:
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
            yield from _run(size, step, known)
        else:
            several = step.rule is Rule.ONE_NUMBER and len(step.numbers) > 1
            yield Scene(Part.SEVERAL if several else Part.WHOLE, step, known)
        known = known.after(step.safe, step.mines)


def _run(size: Size, step: ProofStep, known: Known) -> Iterator[Scene]:
    """A 1-2-1 or 1-2-2-1: the 1-2 at one end, and then single numbers, back from the other."""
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
    yield Scene(Part.SEVERAL, ends, known.after((), step.mines))


def _together(steps: Sequence[ProofStep]) -> list[ProofStep]:
    """Mines never help one number to find mines, nor safe cells to find safe ones."""
    joined = [steps[0]]
    for step in steps[1:-1]:
        last = joined[-1]
        if last.rule is step.rule is Rule.ONE_NUMBER and last.pattern is step.pattern:
            joined[-1] = last._replace(
                numbers=last.numbers + step.numbers,
                safe=last.safe + step.safe,
                mines=last.mines + step.mines,
            )
        else:
            joined.append(step)
    return [*joined, steps[-1]]
