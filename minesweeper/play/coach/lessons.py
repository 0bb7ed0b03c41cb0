"""Playing a lesson's task. Its state is the list of moves made, which the page carries."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from minesweeper import solver
from minesweeper.model.lesson import Goal, Lesson, Task
from minesweeper.model.player import Player
from minesweeper.play.game import games
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, View, is_open
from minesweeper.solver import Grade, Proof
from minesweeper.solver.clicks.clearing import Click
from minesweeper.solver.fewest_clicks import proven_fewest_clicks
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
    CERTAIN_MINE = auto()  # It chooses a cell that the task shows flagged.
    NO_CHORD = auto()  # The number does not have its flags, or has nothing left to open.
    WANTS_CHORD = auto()
    WANTS_REVEAL = auto()
    WANTS_NO_FLAG = auto()
    CHORD_FIRST = auto()  # It is a flag, while the last flag's chord is still to be made.
    LET_GO = auto()  # The right button was released between the flag and this chord.
    # After these, the board could no longer be cleared in the fewest clicks.
    WASTED_FLAG = auto()
    WASTED_UNFLAG = auto()
    WASTED_REVEAL = auto()
    WASTED_CHORD = auto()
    RISKIER = auto()  # Another guess has a lower risk.
    WINS_LESS = auto()  # Another guess wins more often.
    NO_FIFTY_FIFTY = auto()
    OPENS_LESS = auto()  # Another cell is more likely to be empty.


_WRONG_CHOICE = {
    Goal.START: Slip.NOT_MARKED,
    Goal.READ: Slip.OTHER_NUMBER,
    Goal.GUESS: Slip.RISKIER,
    Goal.BEST_GUESS: Slip.WINS_LESS,
    Goal.FIFTY_FIFTY: Slip.NO_FIFTY_FIFTY,
    Goal.OPENING: Slip.OPENS_LESS,
}
_WASTED = {
    Move.FLAG: Slip.WASTED_FLAG,
    Move.REVEAL: Slip.WASTED_REVEAL,
    Move.CHORD: Slip.WASTED_CHORD,
}


class Refusal(NamedTuple):
    """A move that a lesson refused, with the proof or the chance of a mine that shows why."""

    slip: Slip
    cell: Cell
    proof: Proof | None = None
    chance: float = 0.0
    score: float = 0.0  # The cell's figure in `scores`.


class ClickCounts(NamedTuple):
    """The fewest clicks that clear a board: in any way, with no flag, and flagging every mine."""

    fewest: int
    no_flags: int
    all_flags: int


class Attempt:
    """A lesson's task in play: its minefield, and the right moves that have been made so far."""

    def __init__(self, task: Task, moves: Iterable[tuple[Move, Cell]] = ()) -> None:
        """Start the task and play `moves` in it, up to the first that it refuses."""
        self.task, self.minefield = task, task.minefield()
        self.made: list[tuple[Move, Cell]] = []
        self.strayed = False  # The last move was allowed, but did nothing that the task asks for.
        for move, cell in moves:
            if self.play(move, cell):
                break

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
        if self.task.goal.is_choice:
            return bool(self.made)
        if self.task.goal is Goal.CLICKS:
            return self.minefield.over
        return self.minefield.over or not (self.to_open or self.to_flag)

    def play(self, move: Move, cell: Cell, *, let_go: bool = False) -> Refusal | None:
        """Add a right move to `made` and return None, or change nothing and return why it is wrong.

        A right move is also played, unless it picks a guess. Once the task is done, moves are
        ignored. `let_go` says that the mouse's right button was released since the last flag.
        """
        if self.done:
            return None
        if is_open(self.minefield.cells[cell]):
            move = Move.CHORD
        if refusal := self._refusal(move, cell, let_go=let_go):
            return refusal
        self.made.append((move, cell))
        # The best guess is the right answer even if it hides a mine, so it is not opened.
        if not self.task.goal.is_guess:
            before = self._moves_due()
            self.minefield.play(move, cell)
            self.strayed = self.task.goal is not Goal.CLICKS and self._moves_due() >= before
        return None

    def next_step(self) -> Proof | None:
        """Return the proof of a cell still to open or, if there is none, of one still to flag.

        Returns None if the task is done, or asks only to choose a cell or to save clicks.
        """
        if self.done or self.task.goal.is_choice or self.task.goal is Goal.CLICKS:
            return None
        if self.to_open:
            return solver.proof_of_safety(self.view, self.to_open)
        return solver.proof_of_blunder(self.view, self.to_flag)

    def _moves_due(self) -> int:
        wrong_flags = [it for it in self.task.cells("W") if self.minefield.cells[it] == FLAG]
        return len(self.to_open) + len(self.to_flag) + len(wrong_flags)

    def _refusal(self, move: Move, cell: Cell, *, let_go: bool) -> Refusal | None:
        goal = self.task.goal
        if goal.is_choice:
            return self._refuse_choice(move, cell)
        if goal is Goal.NO_FLAGS and move is not Move.REVEAL:
            return Refusal(Slip.WANTS_NO_FLAG if move is Move.FLAG else Slip.WANTS_REVEAL, cell)
        if refusal := _refuse_unproved(self.minefield, move, cell):
            return refusal
        if goal in (Goal.CHORD, Goal.FLAG_AND_CHORD) and move is Move.REVEAL:
            return Refusal(Slip.WANTS_CHORD, cell)
        if goal is Goal.FLAG_AND_CHORD and self._chord_is_due():
            if move is Move.FLAG and self.minefield.cells[cell] != FLAG:
                return Refusal(Slip.CHORD_FIRST, cell)
            if move is Move.CHORD and let_go:
                return Refusal(Slip.LET_GO, cell)
        if goal is Goal.CLICKS and wastes_a_click(self.minefield, move, cell):
            return Refusal(wasted(self.minefield, move, cell), cell)
        return None

    def _refuse_choice(self, move: Move, cell: Cell) -> Refusal | None:
        view = self.view
        if move is Move.REVEAL and view.cells[cell] == FLAG:
            return Refusal(Slip.CERTAIN_MINE, cell)
        if move is not Move.REVEAL:
            return Refusal(Slip.WANTS_REVEAL, cell)
        if cell in self.task.cells("om"):
            return None
        chance, score = solver.odds(view).chances[cell], scores(self.task).get(cell, 0.0)
        return Refusal(_WRONG_CHOICE[self.task.goal], cell, chance=chance, score=score)

    def _chord_is_due(self) -> bool:
        """Whether the last move placed a flag that lets a number beside it chord."""
        field = self.minefield
        return any(
            field.targets(Move.CHORD, number)
            for _, cell in self.made[-1:]
            if field.cells[cell] == FLAG
            for number in field.size.neighbours(cell)
        )


def scores(task: Task) -> dict[Cell, float]:
    """Return each cell's chance of a win or of an opening, if the task compares cells by one."""
    figures = {Goal.BEST_GUESS: solver.win_chances, Goal.OPENING: solver.opening_chances}
    found = figures[task.goal](task.minefield().view) if task.goal in figures else {}
    assert found is not None
    return found


def quickest(minefield: Minefield) -> list[Click]:
    """Return the fewest clicks that clear a minefield, which must be small enough to search."""
    assert minefield.layout
    clicks = proven_fewest_clicks(minefield.layout, minefield.cells)
    assert clicks is not None
    return clicks


def wastes_a_click(minefield: Minefield, move: Move, cell: Cell) -> bool:
    """Return whether a safe move is in no shortest way to clear a small minefield."""
    after = minefield.copy()
    after.play(move, cell)
    return len(quickest(after)) >= len(quickest(minefield))


def wasted(minefield: Minefield, move: Move, cell: Cell) -> Slip:
    """Return the slip that names a safe move, which is known to waste a click."""
    return Slip.WASTED_UNFLAG if minefield.cells[cell] == FLAG else _WASTED[move]


def click_counts(minefield: Minefield) -> ClickCounts:
    """Count the clicks that each style of play needs to clear a small minefield with no flags."""
    assert minefield.layout
    solved, whole = three_bv(minefield.layout, minefield.cells)
    flagged, mines = minefield.copy(), minefield.layout.mines
    for mine in mines:
        flagged.play(Move.FLAG, mine)
    return ClickCounts(
        len(quickest(minefield)), whole - solved, len(mines) + len(quickest(flagged))
    )


def _refuse_unproved(minefield: Minefield, move: Move, cell: Cell) -> Refusal | None:
    """Refuse a move that does nothing, or that the learner cannot know to be right."""
    view = minefield.view
    if move is Move.FLAG:
        return None if view.cells[cell] == FLAG else _refuse_flag(view, cell)
    targets = minefield.targets(move, cell)
    if not targets:
        return Refusal(Slip.NO_CHORD if move is Move.CHORD else Slip.FLAGGED, cell)
    judgement = solver.judge(view, targets)
    if judgement.grade is Grade.BLUNDER:
        return Refusal(Slip.MINE, cell, solver.proof_of_blunder(view, targets))
    if judgement.grade is not Grade.CERTAIN:
        return Refusal(Slip.UNPROVED_SAFE, cell, chance=judgement.chance)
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
