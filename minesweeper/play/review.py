"""A finished game, move by move, with each reveal and chord graded. A worker makes it."""

import json
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import accumulate
from typing import Any, NamedTuple

from minesweeper import solver
from minesweeper.play.judging import GradedMove, judge_start
from minesweeper.rules.minefield import NEXT_MARK, Minefield, Move
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import EXPLODED, View
from minesweeper.solver import Grade, Judgement, Proof, ProofStep, Rule

# Raise this when `Review` or the grading changes. Kept reviews are then made again.
FORMAT = 2
GUESSES = (Grade.FORCED, Grade.NEEDLESS)
# Enough to learn from. A page with thousands would be slow.
MOST_NOTED = 200

# A move, its cell, its seat, and the clock.
Played = tuple[str, Cell, int, int]


class Noted(NamedTuple):
    """A move that was not certain."""

    number: int  # From 1. Step 0 is the covered board.
    seat: int
    targets: list[Cell]  # The cells that it revealed directly.
    move: GradedMove


@dataclass(frozen=True)
class Review:
    size: Size
    # JSON, since only the page's script reads it all. A step is the clock, the mines left, the
    # cell played and the seat, and then each cell that changed with its new state.
    steps: str
    thoughts: list[int]  # For each move, the milliseconds on the clock since the one before.
    # By activity: a grade, "flag", "wasted", or "ungraded" for a move past the review's budget.
    counts: Counter[str]
    time_spent: Counter[str]
    unlucky: bool  # A guess hit a mine.
    survival: float  # The chance of coming through every guess that was made.
    noted: list[Noted]

    @property
    def accuracy(self) -> float:
        """The share of graded moves that were certain or forced."""
        graded = sum(self.counts[grade] for grade in Grade)
        return (self.counts[Grade.CERTAIN] + self.counts[Grade.FORCED]) / graded if graded else 1.0

    @property
    def guesses(self) -> int:
        return sum(self.counts[grade] for grade in GUESSES)

    @property
    def longest_thoughts(self) -> list[tuple[int, int]]:
        """The numbers of three moves, each with its thought."""
        longest = sorted(range(len(self.thoughts)), key=self.thoughts.__getitem__, reverse=True)
        return [(at + 1, self.thoughts[at]) for at in longest[:3] if self.thoughts[at]]

    def after(self, number: int) -> tuple[View, list[list[int]]]:
        """The board after so many moves, and those steps."""
        cells = bytearray(View.covered(self.size).cells)
        steps = json.loads(self.steps)[:number] if number else []
        for step in steps:
            for cell, state in zip(step[4::2], step[5::2], strict=True):
                cells[cell] = state
        return View(self.size, bytes(cells)), steps

    @classmethod
    def unpack(cls, size: Size, packed: bytes) -> "Review":
        kept = json.loads(zlib.decompress(packed))
        kept["noted"] = [
            Noted(number, seat, targets, GradedMove(_judgement(size, *judgement), cell))
            for number, seat, targets, (judgement, cell) in kept["noted"]
        ]
        return cls(size, **kept | {name: Counter(kept[name]) for name in ("counts", "time_spent")})


def packed_review(minefield: Minefield, start: Cell | None, moves: Sequence[Played]) -> bytes:
    """Play the moves on an untouched minefield, and return what `Review.unpack` reads."""
    # A reading is too high if a page that was assumed to be in view later said otherwise.
    clocks = list(accumulate((clock for *_, clock in reversed(moves)), min))[::-1]
    thoughts = [clock - before for before, clock in zip([0, *clocks], clocks, strict=False)]
    judge, survival, unlucky = solver.Judge(), 1.0, False
    steps, noted = [], list[Noted]()
    counts, time_spent = Counter[str](), Counter[str]()
    for number, (name, cell, seat, _) in enumerate(moves, 1):
        move, judgement = Move(name), None
        if targets := minefield.targets(move, cell):
            judgement = judge_start(minefield, start, targets)
            judgement = judgement or judge.judge(minefield.view, targets)
        changed = minefield.play(move, cell)
        view = minefield.view
        changes = [value for it in changed for value in (it, view.cells[it])]
        steps.append([clocks[number - 1], minefield.mines_left, cell, seat, *changes])
        activity = _activity(move, changed, judgement)
        counts[activity] += 1
        time_spent[activity] += thoughts[number - 1]
        if judgement and judgement.grade is not Grade.CERTAIN:
            if judgement.grade in GUESSES:
                survival *= 1 - judgement.chance
                unlucky |= any(view.cells[it] == EXPLODED for it in targets)
            if len(noted) < MOST_NOTED or number == len(moves):
                graded = GradedMove.of(judgement, cell, view.size)
                noted.append(Noted(number, seat, targets, graded))
    review = Review(
        minefield.size, _to_json(steps), thoughts, counts, time_spent, unlucky, survival, noted
    )
    kept = {name: value for name, value in vars(review).items() if name != "size"}
    return zlib.compress(_to_json(kept).encode())


def _activity(move: Move, changed: list[Cell], judgement: Judgement | None) -> str:
    if not changed:
        return "wasted"
    if move in NEXT_MARK:
        return "flag"
    return judgement.grade.value if judgement else "ungraded"


def _plain(value: Judgement | Proof | View | Rule) -> object:
    if isinstance(value, View):
        return value.cells.hex()
    if isinstance(value, Rule):
        return value.name
    return [getattr(value, field.name) for field in fields(value)]


_to_json = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def _judgement(size: Size, grade: str, *facts: Any) -> Judgement:
    chance, best_chance, best, safe, proof, exact = facts
    if proof:
        cells, steps, *known = proof
        steps = tuple(ProofStep(Rule[rule], *map(tuple, rest)) for rule, *rest in steps)
        proof = Proof(View(size, bytes.fromhex(cells)), steps, *map(tuple, known))
    return Judgement(Grade(grade), chance, best_chance, best, tuple(safe), proof, exact)
