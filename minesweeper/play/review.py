"""A finished game, move by move, with each reveal and chord graded."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import prod

from minesweeper import solver
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.play import daily, games
from minesweeper.play.advice import judge_start
from minesweeper.play.entries import earliest_open_day
from minesweeper.play.errors import NotFoundError, RefusedError
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Judgement
from minesweeper.store import Database, log
from minesweeper.store import daily as stored_daily
from minesweeper.store import games as stored_games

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


def find_replay(db: Database, viewer: Player | None, token: str) -> Game:
    with db.read() as tx:
        game = stored_games.find_by_replay(tx, token)
    if game is None:
        raise NotFoundError(Message("There is no such replay. Its player may have deleted it."))
    if games.is_secret_for_the_day(game):
        own = daily.own_entry(db, viewer, game) if viewer else None
        if own is None or not own.over:
            raise RefusedError(
                Message(
                    "This is a replay of today’s daily board. It opens once you have finished "
                    "that board yourself, or when the day is over (UTC)."
                )
            )
    elif viewer and viewer.id != game.player_id:
        assert game.minefield.layout is not None
        with db.read() as tx:
            if stored_daily.is_trying(tx, viewer.id, game.minefield.layout, earliest_open_day()):
                raise RefusedError(
                    Message(
                        "This replay shows a daily board that you are still playing. "
                        "It opens once you have finished your own try."
                    )
                )
    return game


def review(db: Database, game: Game) -> Review:
    with db.read() as tx:
        moves = [event for event in log.read(tx, game.id) if isinstance(event.kind, Move)]
    # A reading is too high if a page that was assumed to be in view later said otherwise.
    clocks = list(accumulate((event.clock for event in reversed(moves)), min))[::-1]
    minefield, judge = game.minefield.untouched(), solver.Judge()
    steps: list[Step] = []
    for (_, _, _, move, cell), clock in zip(moves, clocks, strict=True):
        assert isinstance(move, Move)
        targets, judgement = minefield.targets(move, cell), None
        if targets:
            judgement = judge_start(minefield, game.start, targets)
            judgement = judgement or judge.judge(minefield.view, targets)
        changed = minefield.play(move, cell)
        view = minefield.view
        changes = {cell: view.cells[cell] for cell in changed}
        when = clock, clock - (steps[-1].clock if steps else 0)
        steps.append(
            Step(len(steps) + 1, move, cell, *when, changes, view.mines_left, targets, judgement)
        )
    return Review(game.size, steps)
