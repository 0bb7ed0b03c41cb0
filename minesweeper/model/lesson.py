"""A lesson: a few tiny boards, each with something to do."""

from dataclasses import dataclass
from enum import Enum, auto

from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG


class Goal(Enum):
    """What a task asks for, of the cells that its picture names."""

    START = auto()  # Open the cell that is marked.
    READ = auto()  # Open any of them: each will show the same number.
    PROVE = auto()  # Open the safe ones and flag the mines.
    CHORD = auto()  # The same, but by chords.
    FLAG_AND_CHORD = auto()  # The same, with each chord straight after the flag that it needs.
    NO_FLAGS = auto()  # Open the safe ones, and flag nothing.
    CLICKS = auto()  # Clear the whole board in the fewest clicks. Every cell must be provable.
    GUESS = auto()  # Pick any of them: they have the lowest risk.
    BEST_GUESS = auto()  # Pick any of them: they win most often.
    FIFTY_FIFTY = auto()  # Pick any of them: they are a 50/50 that nothing can settle.
    OPENING = auto()  # Open any of them: they are the most likely to be empty.

    @property
    def is_guess(self) -> bool:
        """Whether the right cell may hide a mine, and so is picked without being opened."""
        return self in (Goal.GUESS, Goal.BEST_GUESS, Goal.FIFTY_FIFTY)

    @property
    def is_choice(self) -> bool:
        """Whether choosing one covered cell completes the task."""
        return self.is_guess or self in (Goal.START, Goal.READ, Goal.OPENING)

    @property
    def takes_flags(self) -> bool:
        """Whether the learner may place flags."""
        return not self.is_choice and self is not Goal.NO_FLAGS


@dataclass(frozen=True)
class Task:
    """Its picture has a word for each row, and a sign for each cell:

    .  open                       #  covered and safe     o  covered, safe and asked for
    !  open, and spoken of        *  a covered mine       m  a covered mine that is asked for
    F  a mine with a flag         W  safe and asked for, under a wrong flag
    """

    picture: str
    asks: Message
    then: Message  # Shown once the task is done.
    goal: Goal = Goal.PROVE
    helped: bool = True  # Its numbers are highlighted, or for a guess the odds are shown.

    def cells(self, signs: str) -> list[Cell]:
        """Return the cells whose sign in the task's picture is one of `signs`."""
        return cells_of(self.picture, signs)

    def minefield(self) -> Minefield:
        """Return a new minefield in the task's starting position."""
        return read_picture(self.picture)


@dataclass(frozen=True)
class Lesson:
    """A titled series of tasks, which are played in order."""

    name: str  # Used in its address and in the database.
    title: Message
    tasks: tuple[Task, ...]
    pattern: str | None = None  # The pattern of the puzzles that it links to.


@dataclass(frozen=True)
class Course:
    """A titled series of lessons."""

    title: Message
    lessons: tuple[Lesson, ...]


def cells_of(picture: str, signs: str) -> list[Cell]:
    """Return the cells whose sign in a picture is one of `signs`. `Task` lists the signs."""
    return [cell for cell, sign in enumerate(picture.replace(" ", "")) if sign in signs]


def read_picture(picture: str) -> Minefield:
    """Return a minefield with a picture's mines, open cells and flags. `Task` lists the signs."""
    rows = picture.split()
    layout = Layout.of(len(rows[0]), len(rows), cells_of(picture, "*mF"))
    field = Minefield.new(layout.size, layout, flag_win=False)
    for cell in cells_of(picture, ".!"):
        field.cells[cell], field.status = layout.counts[cell], Status.PLAYING
    for cell in cells_of(picture, "FW"):
        field.cells[cell] = FLAG
    return field
