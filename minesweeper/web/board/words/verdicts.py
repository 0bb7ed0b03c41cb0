"""Why a move got its grade, in words."""

from minesweeper.explaining.notes import Chip, Mark, Note
from minesweeper.explaining.proofs import step_note
from minesweeper.messages import Message, Plural
from minesweeper.model.game import ANSWER
from minesweeper.play.game.advice import WrongChord
from minesweeper.play.game.solver_tasks import GradedMove
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Judgement
from minesweeper.web.words.numbers import percent

ESTIMATE = Message("The odds are an estimate: this position is too tangled to count exactly.")
NO_OTHER_PLACE = Message(
    "This position is too tangled to work out in full, and no other place was found for that mine."
)


def explain(move: GradedMove, step: int = ANSWER) -> Note:
    """Return a note on why a move was safe, a forced or needless guess, or provably a mine.

    Of a mistake's proof it shows `step`, from 1 or back from -1, with the verdict at the last.
    """
    judgement = move.judgement
    note = step_note(move.proof, step) if move.proof else Note()
    match judgement.grade:
        case Grade.BLUNDER if move.missed_safe_cell:
            verdict = Message("That was provably a mine, and there was a safe cell.")
            return note.prepend_at_last_step(verdict).marking(
                Mark.SAFE, () if move.proof else judgement.safe
            )
        case Grade.BLUNDER:
            return note.prepend_at_last_step(Message("That was provably a mine."))
        case Grade.NEEDLESS if move.proof:
            verdict = Message(
                "A needless guess, with a risk of %(chance)s: there was a safe cell.",
                chance=percent(judgement.chance),
            )
            note = note.prepend_at_last_step(verdict)
        case Grade.NEEDLESS:
            note = _needless_guess(judgement)
        case Grade.FORCED if not judgement.chance:
            return Note([Message("A forced guess, and so a safe one: no cell was provably safe.")])
        case Grade.FORCED if move.fair and not judgement.exact:
            return Note([NO_OTHER_PLACE])
        case Grade.FORCED:
            note = _forced_guess(judgement)
        case _:
            return Note([Message("That was provably safe.")])
    return note if judgement.exact else note.append(ESTIMATE)


def puzzle_missed(judgement: Judgement) -> Message:
    """Return the sentence for a wrong answer to a puzzle: it was a mine, or it was a guess."""
    if judgement.grade is Grade.BLUNDER:
        return Message("No: that cell is a mine. Here is the way.")
    return Message(
        "No: that was a guess, with a risk of %(chance)s. Here is the way.",
        chance=percent(judgement.chance),
    )


def wrong_chord(chord: WrongChord, view: View) -> Note:
    """Return the note for a chord that hit a mine, with the wrong flags that it trusted marked."""
    if chord.graded and chord.graded.missed_safe_cell:
        note = explain(chord.graded).prepend(Message("Your chord trusted a wrong flag."))
        return note.marking(Mark.WRONG_FLAG, chord.wrong_flags)
    verdict = Plural(
        "Your chord on the highlighted %(number)s trusted a wrong flag, now crossed out.",
        "Your chord on the highlighted %(number)s trusted %(num)s wrong flags, now crossed out.",
        len(chord.wrong_flags),
        number=Chip(str(view.cells[chord.cell])),
    )
    return Note([verdict], {chord.cell: Mark.CLUE}).marking(Mark.WRONG_FLAG, chord.wrong_flags)


def _needless_guess(judgement: Judgement) -> Note:
    verdict = Plural(
        "A needless guess, with a risk of %(chance)s: the ticked cell was provably safe.",
        "A needless guess, with a risk of %(chance)s: the ticked cells were provably safe.",
        len(judgement.safe),
        chance=percent(judgement.chance),
    )
    return Note([verdict]).marking(Mark.SAFE, judgement.safe)


def _forced_guess(judgement: Judgement) -> Note:
    chance = percent(judgement.chance)
    note = Note([Message("A forced guess: no cell was provably safe.")])
    if judgement.best is None or judgement.chance <= judgement.best_chance + 1e-9:
        return note.append(
            Message("The risk was %(chance)s, and no cell had better odds.", chance=chance)
        )
    risk = Message(
        "The risk was %(chance)s; the best available, on the marked cell, was %(best)s.",
        chance=chance,
        best=percent(judgement.best_chance),
    )
    return note.append(risk).marking(Mark.GUESS, [judgement.best])
