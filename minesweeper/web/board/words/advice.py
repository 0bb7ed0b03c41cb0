"""What is said beside a live board: a hint, the odds, a verdict, or why there is none yet."""

from minesweeper.errors import RetryLaterError
from minesweeper.explaining.notes import NO_NOTE, Mark, Note
from minesweeper.messages import Message
from minesweeper.play.game.advice import Advice, SafeStart
from minesweeper.play.game.solver_tasks import ShownOdds
from minesweeper.rules.view import EXPLODED, View
from minesweeper.runtime.pools import WORKER_DIED, WorkerDiedError
from minesweeper.web.board.words import verdicts
from minesweeper.web.board.words.hints import (
    GUESS_IS_SAFE,
    NONE_FOUND,
    NONE_SAFE,
    START_ANYWHERE,
    hint_note,
)
from minesweeper.web.words.numbers import percent


def note_on(advice: Advice, view: View) -> Note:
    """Return the sentences and cell marks that put a live game's advice into words.

    The first that applies is told: a racer's wait, why the solver's advice is delayed, the verdict
    on a losing move, or any hint and remarks on the odds. With none, the note is empty.
    """
    if advice.wait:
        return Note([_why_wait(advice.wait, hit=EXPLODED in view.cells)])
    if advice.put_off:
        return Note([_why_no_advice(advice.put_off, lost=EXPLODED in view.cells)])
    if advice.verdict:
        return verdicts.in_brief(advice.verdict, view)
    if isinstance(advice.hint, SafeStart):
        if (cell := advice.hint.cell) is None:
            return Note([START_ANYWHERE])
        note = Note([Message("Start on the marked cell: it is safe.")], {cell: Mark.START})
    elif advice.hint:
        note = hint_note(advice.hint, view, advice.step, fair=advice.fair)
    else:
        note = NO_NOTE
    return with_odds(note, advice.odds)


def with_odds(note: Note, odds: ShownOdds | None) -> Note:
    """Return the note with sentences on the odds added, or unchanged without odds.

    One gives the risk of the cells far from any number, if it is not drawn on them. If the note had
    no sentences, others say that a fair game's guess is safe, and that the odds are an estimate.
    """
    if not odds:
        return note
    # Beside a hint, the caveat would only repeat what the hint says.
    says_estimate = not odds.exact and not note.sentences
    if odds.guess_is_forced and not note.sentences:
        note = note.append(NONE_SAFE if odds.exact else NONE_FOUND).append(GUESS_IS_SAFE)
        note = note.append(Message("Each 0 holds for one guess only."))
    if odds.far is not None and not odds.far_is_drawn:
        note = note.append(
            Message("Cells with no figure: %(chance)s each.", chance=percent(odds.far))
        )
    return note.append(verdicts.ESTIMATE) if says_estimate else note


def _why_wait(milliseconds: int, *, hit: bool) -> Message:
    if hit:
        return Message("You hit a mine. Wait %(seconds)s s.", seconds=-(-milliseconds // 1000))
    return Message("Get ready. The board opens in a moment.")


def _why_no_advice(put_off: RetryLaterError, *, lost: bool) -> Message:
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
