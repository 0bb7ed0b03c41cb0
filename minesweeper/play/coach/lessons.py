"""Playing a lesson's task. Its state is the list of moves made, which the page carries."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from minesweeper import solver
from minesweeper.model.lesson import Goal, Lesson, Task
from minesweeper.model.player import Player
from minesweeper.play.game import games
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, HIDDEN, View, is_open
from minesweeper.solver import Grade, Proof
from minesweeper.store import Database, coaching


class Slip(Enum):
    """Why a move is not taken."""

    NOT_MARKED = auto()
    OTHER_NUMBER = auto()
    MINE = auto()
    UNPROVED_SAFE = auto()
    SAFE = auto()  # It was flagged.
    UNPROVED_MINE = auto()
    FLAGGED = auto()
    NO_CHORD = auto()  # The number does not have its flags, or has nothing left to open.
    WANTS_CHORD = auto()
    WANTS_REVEAL = auto()
    RISKIER = auto()


class Refusal(NamedTuple):
    slip: Slip
    cell: Cell
    proof: Proof | None = None
    chance: float = 0.0


class Attempt:
    """A task with the right moves that have been made in it."""

    def __init__(self, task: Task, moves: Iterable[tuple[Move, Cell]] = ()) -> None:
        self.task, self.minefield = task, task.minefield()
        self.made: list[tuple[Move, Cell]] = []
        for move, cell in moves:
            self.play(move, cell)

    @property
    def view(self) -> View:
        return View(self.minefield.size, bytes(self.minefield.cells))

    @property
    def to_open(self) -> list[Cell]:
        return [it for it in self.task.cells("oW") if not is_open(self.minefield.cells[it])]

    @property
    def to_flag(self) -> list[Cell]:
        return [it for it in self.task.cells("m") if self.minefield.cells[it] != FLAG]

    @property
    def done(self) -> bool:
        if self.task.goal in (Goal.READ, Goal.GUESS):
            return bool(self.made)
        return self.minefield.over or not (self.to_open or self.to_flag)

    def play(self, move: Move, cell: Cell) -> Refusal | None:
        """Make a move, or leave the board as it is and say why."""
        if self.done:
            return None
        if is_open(self.minefield.cells[cell]):
            move = Move.CHORD
        if refusal := self._refusal(move, cell):
            return refusal
        self.made.append((move, cell))
        # A good guess is right whatever lies under it.
        if self.task.goal is not Goal.GUESS:
            self.minefield.play(move, cell)
        return None

    def next_step(self) -> Proof | None:
        """The proof of something that is still to do."""
        if self.done or self.task.goal not in (Goal.PROVE, Goal.CHORD):
            return None
        if self.to_open:
            return solver.proof_of_safety(self.view, self.to_open)
        return solver.proof_of_blunder(self.view, self.to_flag)

    def _refusal(self, move: Move, cell: Cell) -> Refusal | None:
        goal, view = self.task.goal, self.view
        if goal in (Goal.START, Goal.READ, Goal.GUESS):
            if move is not Move.REVEAL or view.cells[cell] != HIDDEN:
                return Refusal(Slip.WANTS_REVEAL, cell)
            if cell in self.task.cells("om"):
                return None
            if goal is Goal.GUESS:
                return Refusal(Slip.RISKIER, cell, chance=solver.odds(view).chances[cell])
            return Refusal(Slip.NOT_MARKED if goal is Goal.START else Slip.OTHER_NUMBER, cell)
        if move is Move.FLAG:
            return None if view.cells[cell] == FLAG else _refuse_flag(view, cell)
        targets = self.minefield.targets(move, cell)
        if not targets:
            return Refusal(Slip.NO_CHORD if move is Move.CHORD else Slip.FLAGGED, cell)
        judgement = solver.judge(view, targets)
        if judgement.grade is Grade.BLUNDER:
            return Refusal(Slip.MINE, cell, solver.proof_of_blunder(view, targets))
        if judgement.grade is not Grade.CERTAIN:
            return Refusal(Slip.UNPROVED_SAFE, cell, chance=judgement.chance)
        return (
            Refusal(Slip.WANTS_CHORD, cell) if (goal, move) == (Goal.CHORD, Move.REVEAL) else None
        )


def _refuse_flag(view: View, cell: Cell) -> Refusal | None:
    chance = solver.odds(view).chances[cell]
    if chance == 0:
        return Refusal(Slip.SAFE, cell, solver.proof_of_safety(view, [cell]))
    return Refusal(Slip.UNPROVED_MINE, cell, chance=chance) if chance < 1 else None


def finish(db: Database, player: Player, lesson: Lesson) -> None:
    with db.write() as tx:
        games.lock_player(tx, player)
        coaching.finish_lesson(tx, player.id, lesson.name)


def finished(db: Database, player: Player | None) -> set[str]:
    if player is None:
        return set()
    with db.read() as tx:
        return coaching.finished_lessons(tx, player.id)
