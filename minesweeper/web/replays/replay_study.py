"""The advice at one move of a replay: why it was a mistake, a hint, or the odds."""

from typing import Any, NamedTuple

from flask import request, url_for

from minesweeper.errors import RetryLaterError
from minesweeper.messages import Message
from minesweeper.model.seat import ANSWER
from minesweeper.play.coach import study
from minesweeper.play.replays.review import Review
from minesweeper.rules.view import View
from minesweeper.web import metered
from minesweeper.web.board.diagram import Diagram, proof_step
from minesweeper.web.board.words.advice import with_odds
from minesweeper.web.board.words.hints import hint_note
from minesweeper.web.board.words.notes import NO_NOTE, Note
from minesweeper.web.replays.view import noted_note
from minesweeper.web.words.numbers import seconds


class Asked(NamedTuple):
    """What a replay's address asks for."""

    step: int  # How many moves have been made.
    odds: bool
    hint: int | None  # A step of the hint.
    why: int | None  # A step of the note on the next move.

    @classmethod
    def of(cls, review: Review) -> "Asked":
        """Read the request's query, keeping the step within the review's moves."""
        step = request.args.get("step", review.opening_step, type=int)
        step = min(max(step, 0), len(review.thoughts))
        return cls(step, "odds" in request.args, proof_step("hint"), proof_step())

    def url(self, token: str, **changes: int | None) -> str:
        """Return the address of the replay that asks for the same, except for `changes`."""
        values: dict[str, Any] = self._asdict() | changes
        values["odds"] = "on" if values["odds"] else None
        return url_for("replays.replay", token=token, **values)


def board(review: Review, asked: Asked) -> Diagram:
    """Return a replay's position at the step asked for, with its verdict, hint or odds."""
    view, _ = review.after(asked.step)
    if asked.step == len(review.thoughts):
        return Diagram(view)
    try:
        odds = study.analyse(view, metered.solve).odds if asked.odds else None
        return Diagram(view, with_odds(_note(review, asked, view), odds), odds)
    except RetryLaterError as error:
        sentence = Message("%(cause)s Ask again in a moment.", cause=error.message)
        return Diagram(view, Note([sentence]))


def _note(review: Review, asked: Asked, view: View) -> Note:
    number, why = asked.step + 1, asked.why or ANSWER
    noted = next((it for it in review.noted if it.number == number), None)
    if asked.hint is None and noted:
        graded = study.add_proof(view, noted.move, noted.targets, metered.solve)
        return noted_note(noted._replace(move=graded), why)
    if asked.hint is None and number not in review.long_thoughts:
        return NO_NOTE
    hint = study.analyse(view, metered.solve).hint
    if hint is None:
        return NO_NOTE
    if asked.hint is not None:
        return hint_note(hint, view, asked.hint)
    thought = seconds(review.thoughts[asked.step])
    return hint_note(hint, view, why).prepend_at_last_step(
        Message("A long think, of %(seconds)s s. This could be found:", seconds=thought)
    )
