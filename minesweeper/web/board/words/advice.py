"""What is said beside a live board: a hint, the odds, a verdict, or why there is none yet."""

from collections.abc import Iterator

from minesweeper.errors import RetryLaterError
from minesweeper.messages import Message
from minesweeper.play.game.advice import Advice, SafeStart
from minesweeper.play.game.solver_tasks import GradedMove, ShownOdds
from minesweeper.rules.view import EXPLODED, View
from minesweeper.runtime.pools import WORKER_DIED, WorkerDiedError
from minesweeper.web.board.words import verdicts
from minesweeper.web.board.words.hints import hint_note
from minesweeper.web.board.words.notes import NO_NOTE, Mark, Note
from minesweeper.web.words.numbers import percent


def note_on(advice: Advice, view: View) -> Note:
    """What to say and mark on the board that `advice` is about."""
    if advice.wait:
        return Note([_wait(advice.wait, hit=EXPLODED in view.cells)])
    if advice.put_off:
        return Note([_later(advice.put_off, lost=EXPLODED in view.cells)])
    if isinstance(advice.verdict, GradedMove):
        return verdicts.explain(advice.verdict)
    if advice.verdict:
        return verdicts.wrong_chord(advice.verdict, view)
    if isinstance(advice.hint, SafeStart):
        return _safe_start(advice.hint)
    return with_odds(
        hint_note(advice.hint, view, advice.step) if advice.hint else NO_NOTE, advice.odds
    )


def with_odds(note: Note, odds: ShownOdds | None) -> Note:
    return note.before(*_about_odds(odds, after_hint=bool(note.sentences))) if odds else note


def _wait(milliseconds: int, *, hit: bool) -> Message:
    if hit:
        return Message("You hit a mine. Wait %(seconds)s s.", seconds=-(-milliseconds // 1000))
    return Message("Get ready. The board opens in a moment.")


def _later(put_off: RetryLaterError, *, lost: bool) -> Message:
    if isinstance(put_off, WorkerDiedError):
        return WORKER_DIED
    if put_off.retry_after > 1:
        return Message(
            "The solver has done its share for this minute. It goes on in %(seconds)s s.",
            seconds=put_off.retry_after,
        )
    if lost:
        return Message("The server is busy. The verdict on this move will follow.")
    return Message("The server is busy. Hints and odds will follow, and you can play on.")


def _about_odds(shown: ShownOdds, *, after_hint: bool) -> Iterator[Message]:
    if shown.far is not None and not shown.far_is_drawn:
        yield Message("Cells with no figure: %(chance)s each.", chance=percent(shown.far))
    if not (shown.exact or after_hint):
        yield verdicts.ESTIMATE


def _safe_start(start: SafeStart) -> Note:
    if start.cell is None:
        return Note([Message("Start anywhere: the first reveal is always safe.")])
    return Note([Message("Start on the marked cell: it is safe.")], {start.cell: Mark.START})
