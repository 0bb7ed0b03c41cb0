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
    """Why a lesson refuses a move."""

    NOT_MARKED = auto()  # It is not on the marked start cell.
    OTHER_NUMBER = auto()  # The cell would show another number than the one asked for.
    MINE = auto()  # It would open a provable mine.
    UNPROVED_SAFE = auto()  # It would open a cell that may be a mine.
    SAFE = auto()  # It would flag a safe cell.
    UNPROVED_MINE = auto()  # It would flag a cell that may be safe.
    FLAGGED = auto()  # It would open a cell that has a flag.
    NO_CHORD = auto()  # The number does not have its flags, or has nothing left to open.
    WANTS_CHORD = auto()
    WANTS_REVEAL = auto()
    RISKIER = auto()  # Another guess has a lower risk.


class Refusal(NamedTuple):
    """A move that a lesson refused, with the proof or the chance of a mine that shows why."""

    slip: Slip
    cell: Cell
    proof: Proof | None = None
    chance: float = 0.0


class Attempt:
    """A lesson's task in play: its minefield, and the right moves that have been made so far."""

    def __init__(self, task: Task, moves: Iterable[tuple[Move, Cell]] = ()) -> None:
        """Start the task and play `moves` in it, skipping any that it refuses."""
        self.task, self.minefield = task, task.minefield()
        self.made: list[tuple[Move, Cell]] = []
        for move, cell in moves:
            self.play(move, cell)

    @property
    def view(self) -> View:
        """What the learner now sees of the task's board."""
        return View(self.minefield.size, bytes(self.minefield.cells))

    @property
    def to_open(self) -> list[Cell]:
        """The cells that the task asks to have opened, and that are still covered."""
        return [it for it in self.task.cells("oW") if not is_open(self.minefield.cells[it])]

    @property
    def to_flag(self) -> list[Cell]:
        """The mines that the task asks to have flagged, and that have no flag yet."""
        return [it for it in self.task.cells("m") if self.minefield.cells[it] != FLAG]

    @property
    def done(self) -> bool:
        """Whether the task has been completed."""
        if self.task.goal in (Goal.READ, Goal.GUESS):
            return bool(self.made)
        return self.minefield.over or not (self.to_open or self.to_flag)

    def play(self, move: Move, cell: Cell) -> Refusal | None:
        """Add a right move to `made` and return None, or change nothing and return why it is wrong.

        A right move is also played, unless it picks a guess. Once the task is done, moves are
        ignored.
        """
        if self.done:
            return None
        if is_open(self.minefield.cells[cell]):
            move = Move.CHORD
        if refusal := self._refusal(move, cell):
            return refusal
        self.made.append((move, cell))
        # The best guess is the right answer even if it hides a mine, so it is not opened.
        if self.task.goal is not Goal.GUESS:
            self.minefield.play(move, cell)
        return None

    def next_step(self) -> Proof | None:
        """Return the proof of a cell still to open or, if there is none, of one still to flag.

        Returns None if the task is done, or only asks to pick a cell: a start, a number or a guess.
        """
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
        if goal is Goal.CHORD and move is Move.REVEAL:
            return Refusal(Slip.WANTS_CHORD, cell)
        return None


def _refuse_flag(view: View, cell: Cell) -> Refusal | None:
    chance = solver.odds(view).chances[cell]
    if chance == 0:
        return Refusal(Slip.SAFE, cell, solver.proof_of_safety(view, [cell]))
    return Refusal(Slip.UNPROVED_MINE, cell, chance=chance) if chance < 1 else None


def finish(db: Database, player: Player, lesson: Lesson) -> None:
    """Store that the player has finished a lesson."""
    with db.write() as tx:
        games.lock_player(tx, player)
        coaching.finish_lesson(tx, player.id, lesson.name)


def finished(db: Database, player: Player) -> set[str]:
    """Return the names of the lessons that the player has finished."""
    with db.read() as tx:
        return coaching.finished_lessons(tx, player.id)
