"""A position with a note on it, ready for a page that is not a live game's."""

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
    view: View
    note: Note = NO_NOTE
    odds: ShownOdds | None = None

    @property
    def drawing(self) -> Drawing:
        return Drawing(self.view, self.note, self.odds)

    @property
    def places(self) -> str:
        return cells.places(self.note, self.view.size)


def lesson_url(note: Note) -> str:
    assert note.pattern
    return url_for("lessons.lesson", name=lesson_on(note.pattern, reduced=note.reduced).name)


def practice_url(pattern: str) -> str:
    """The pattern's puzzles, or its lesson if it is too easy to have any."""
    if pattern in PUZZLE_PATTERNS:
        return url_for("puzzles.next_puzzle", pattern=pattern)
    return url_for("lessons.lesson", name=lesson_on(Pattern(pattern)).name)


def proof_step(name: str = "why") -> int | None:
    """The step of a proof that the address asks for."""
    return request.args.get(name, type=int)
