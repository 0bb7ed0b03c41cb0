"""A position with a note on it, for lessons, puzzles, replays, help and the analysis board."""

from dataclasses import dataclass

from flask import request, url_for

from minesweeper.play.coach.course import lesson_on
from minesweeper.play.game.solver_tasks import ShownOdds
from minesweeper.rules.view import View
from minesweeper.solver import PUZZLE_PATTERNS, Pattern
from minesweeper.web.board import cells
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.words.notes import NO_NOTE, Note


@dataclass(frozen=True)
class Diagram:
    """A position, with the note and the odds to show on it."""

    view: View
    note: Note = NO_NOTE
    odds: ShownOdds | None = None

    @property
    def drawing(self) -> Drawing:
        """A `Drawing` that renders the cells."""
        return Drawing(self.view, self.note, self.odds)

    @property
    def places(self) -> str:
        """Sentences that tell a screen reader where the note's marks are."""
        return cells.places(self.note, self.view.size)


def lesson_url(note: Note) -> str:
    """Return the address of the lesson on a note's pattern. The note must have a pattern."""
    assert note.pattern
    return url_for("lessons.lesson", name=lesson_on(note.pattern, reduced=note.reduced).name)


def practice_url(pattern: str) -> str:
    """Return the address of a pattern's puzzles, or of its lesson if it has no puzzles."""
    if pattern in PUZZLE_PATTERNS:
        return url_for("puzzles.next_puzzle", pattern=pattern)
    return url_for("lessons.lesson", name=lesson_on(Pattern(pattern)).name)


def proof_step(name: str = "why") -> int | None:
    """Return the step of a proof that the request's query parameter `name` asks for, if any."""
    return request.args.get(name, type=int)
