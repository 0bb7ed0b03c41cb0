"""A review, ready for the replay page."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from minesweeper.messages import Message
from minesweeper.model.seat import ANSWER
from minesweeper.model.team import Team
from minesweeper.play.replays.review import Noted, Review
from minesweeper.rules.size import Size
from minesweeper.rules.view import FLAG, WRONG_FLAG
from minesweeper.solver import Judgement
from minesweeper.web import charts
from minesweeper.web.board import cells
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.diagram import Diagram
from minesweeper.web.board.team import Badge
from minesweeper.web.board.words.notes import Mark, Note
from minesweeper.web.board.words.verdicts import explain


class NotedMove(NamedTuple):
    """A guess or a blunder, with the note to show on the position before it."""

    number: int
    seat: int
    judgement: Judgement
    note: Note
    places: str


@dataclass(frozen=True)
class Replay:
    """What the replay's page draws at one step: the board, the counters and the timeline."""

    at: int  # How many moves have been made on the board that the page opens with.
    clock: int
    mines_left: int
    mover: Badge | None  # Who made the last of them, on a shared board.
    badges: dict[int, Badge]
    drawing: Drawing
    palette: Markup
    noted: dict[int, NotedMove]  # Each is keyed by the number of moves made before it.
    bars: list[tuple[float, float, float]]  # The timeline's bars: x, width and height in percent.

    @classmethod
    def of(cls, review: Review, at: int, board: Diagram, badges: dict[int, Badge]) -> "Replay":
        """Prepare the page after `at` moves. `badges` is empty unless the board was shared."""
        noted = {it.number - 1: _noted_move(it, review.size) for it in review.noted}
        view, steps = review.after(at)
        drawing, mover = board.drawing, None
        if badges and at > 1:
            *_, (_, _, cell, seat, *_) = steps
            flags = {it[2]: it[3] for it in steps if it[4:] == [it[2], FLAG]}
            kept = {
                it: whose for it, whose in flags.items() if view.cells[it] in (FLAG, WRONG_FLAG)
            }
            drawing.credit(Team(kept, {seat: cell}), badges)
            mover = badges.get(seat)
        clock, mines_left, *_ = steps[-1] if steps else (0, review.size.mines)
        bars = charts.thought_bars(review.thoughts)
        return cls(at, clock, mines_left, mover, badges, drawing, cells.palette(), noted, bars)


def noted_note(noted: Noted, step: int = ANSWER) -> Note:
    """Return the note that explains a replay's next move, a guess or a blunder, and marks it."""
    note = explain(noted.move, step).marking(Mark.PLAYED, noted.targets)
    return note.prepend_at_last_step(Message("Next, move %(number)s.", number=noted.number))


def _noted_move(noted: Noted, size: Size) -> NotedMove:
    note = noted_note(noted)
    return NotedMove(noted.number, noted.seat, noted.move.judgement, note, cells.places(note, size))
