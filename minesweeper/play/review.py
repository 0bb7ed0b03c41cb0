"""A finished game, move by move, with each reveal and chord graded."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import prod

from minesweeper import solver
from minesweeper.model.player import Player
from minesweeper.play import daily, games
from minesweeper.play.advice import judge_start
from minesweeper.play.errors import NotFoundError, RefusedError
from minesweeper.rules.attempt import Attempt
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Judgement
from minesweeper.store import Database, log
from minesweeper.store import games as saved_games
from minesweeper.store.games import SavedGame

GUESSES = (Grade.FORCED, Grade.NEEDLESS)


@dataclass(slots=True)
class Step:
    """One move and what it did."""

    number: int  # From 1. Step 0 is the covered board.
    move: Move
    cell: Cell
    clock: int
    thought: int  # Milliseconds on the clock since the move before.
    changes: dict[Cell, int]
    mines_left: int
    targets: list[Cell]  # The cells that it revealed directly.
    # None for a flag, a wasted click, or a move past the review's budget.
    judgement: Judgement | None

    @property
    def grade(self) -> Grade | None:
        return self.judgement.grade if self.judgement else None

    @property
    def chance(self) -> float:
        return self.judgement.chance if self.judgement else 0.0

    @property
    def activity(self) -> str:
        if not self.changes:
            return "wasted"
        if self.move in (Move.FLAG, Move.MARK):
            return "flag"
        return self.grade.value if self.grade else "ungraded"


@dataclass(frozen=True)
class Review:
    size: Size
    steps: list[Step]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(step.activity for step in self.steps)

    @cached_property
    def time_spent(self) -> Counter[str]:
        spent: Counter[str] = Counter()
        for step in self.steps:
            spent[step.activity] += step.thought
        return spent

    @property
    def accuracy(self) -> float:
        """The share of graded moves that were certain or forced."""
        graded = sum(self.counts[grade] for grade in Grade)
        return (self.counts[Grade.CERTAIN] + self.counts[Grade.FORCED]) / graded if graded else 1.0

    @property
    def guesses(self) -> list[Step]:
        return [step for step in self.steps if step.grade in GUESSES]

    @property
    def survival(self) -> float:
        """The chance of coming through every guess that was made."""
        return prod(1 - step.chance for step in self.guesses)

    @property
    def longest_thoughts(self) -> list[Step]:
        longest = sorted(self.steps, key=lambda step: -step.thought)[:3]
        return [step for step in longest if step.thought]

    def view_after(self, number: int) -> View:
        cells = bytearray(View.covered(self.size).cells)
        for step in self.steps[:number]:
            for cell, state in step.changes.items():
                cells[cell] = state
        return View(self.size, bytes(cells))


def find_replay(db: Database, viewer: Player | None, token: str) -> SavedGame:
    with db.read() as tx:
        saved = saved_games.find_by_replay(tx, token)
    if saved is None:
        raise NotFoundError("There is no such replay. Its player may have deleted it.")
    if games.is_todays_daily(saved):
        own = daily.own_try(db, viewer, saved) if viewer else None
        if own is None or own.replay is None:
            raise RefusedError(
                "This is a replay of today’s daily board. It opens once you have finished "
                "that board yourself, or when the day is over (UTC)."
            )
    return saved


def review(db: Database, saved: SavedGame) -> Review:
    with db.read() as tx:
        events = log.read(tx, saved.id)
    attempt = Attempt.replayed(saved.game, [])
    game, judge = attempt.game, solver.Judge()
    steps: list[Step] = []
    for event in events:
        if not isinstance(event.kind, Move):
            attempt.apply(event)
            continue
        targets, judgement = game.targets(event.kind, event.cell), None
        if targets:
            judgement = judge_start(game, saved.start, targets) or judge.judge(game.view, targets)
        changed = attempt.apply(event)
        view = game.view
        thought = attempt.clock - (steps[-1].clock if steps else 0)
        changes = {cell: view.cells[cell] for cell in changed}
        where = len(steps) + 1, event.kind, event.cell
        steps.append(
            Step(*where, attempt.clock, thought, changes, view.mines_left, targets, judgement)
        )
    return Review(saved.size, steps)
