"""A review, ready for the replay page."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from minesweeper.play.review import Noted, Review
from minesweeper.rules.size import Size
from minesweeper.rules.view import View
from minesweeper.solver import Judgement
from minesweeper.web.present import cells, charts
from minesweeper.web.present.cells import Drawing
from minesweeper.web.words.advice import Mark, Note, explain


class NotedMove(NamedTuple):
    """Its note belongs to the position before it."""

    number: int
    judgement: Judgement
    note: Note
    places: str


@dataclass(frozen=True)
class Replay:
    at: int  # How many moves have been made on the board that the page opens with.
    clock: int
    view: View
    drawing: Drawing
    palette: Markup
    noted: dict[int, NotedMove]  # By the moves made before it.
    bars: list[tuple[float, float, float]]

    @classmethod
    def of(cls, review: Review, at: int) -> "Replay":
        at = min(max(at, 0), len(review.thoughts))
        noted = {it.number - 1: _noted_move(it, review.size) for it in review.noted}
        view, marks = review.view_after(at), noted[at].note.marks if at in noted else {}
        drawing = Drawing(view, marks)
        bars = charts.thought_bars(review.thoughts)
        return cls(at, sum(review.thoughts[:at]), view, drawing, cells.palette(), noted, bars)


def _noted_move(noted: Noted, size: Size) -> NotedMove:
    note = explain(noted.move)
    note = Note(note.text, {**note.marks, **dict.fromkeys(noted.targets, Mark.PLAYED)})
    return NotedMove(noted.number, noted.move.judgement, note, cells.places(note, size))
