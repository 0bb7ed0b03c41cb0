"""Why a move got its grade, in words."""

from dataclasses import replace

from minesweeper.explaining.notes import Chip, Mark, Note
from minesweeper.explaining.proofs import MOST_POINTED_AT, step_note
from minesweeper.explaining.scenes import scenes
from minesweeper.messages import Message, Plural
from minesweeper.model.game import ANSWER
from minesweeper.model.lesson import Lesson
from minesweeper.play.coach.course import LESSONS, lesson_on
from minesweeper.play.game.advice import WrongChord
from minesweeper.play.game.solver_tasks import GradedMove
from minesweeper.rules.size import Cell
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Judgement, Proof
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


def in_brief(loss: GradedMove | WrongChord, view: View) -> Note:
    """Return one sentence on why a game was lost, with marks only on the cells that it mentions.

    The note's `steps` is the length of the whole explanation, which the review gives.
    """
    if isinstance(loss, WrongChord):
        return _wrong_chord(loss, view).marking(Mark.WRONG_FLAG, loss.wrong_flags)
    if loss.missed_safe_cell:
        sentence = (
            Message("You could have known that this was a mine, and that the ticked cell was safe.")
            if loss.judgement.grade is Grade.BLUNDER
            else Message("You did not have to guess: the ticked cell was safe.")
        )
        note = Note([sentence], {_missed_cell(loss): Mark.SAFE})
    elif loss.judgement.grade is Grade.BLUNDER:
        note = _known_mine(loss.proof)
    else:
        note = _bad_luck(loss)
    return replace(note, steps=len(scenes(loss.proof)) if loss.proof else 0)


def lesson_for(loss: GradedMove | WrongChord) -> Lesson:
    """Return the lesson that teaches what would have saved a lost game, or else how to guess."""
    if isinstance(loss, WrongChord):
        return LESSONS["chord"]
    if loss.proof:
        return lesson_on(loss.proof.pattern)
    return LESSONS["guess" if loss.judgement.grade is Grade.FORCED else "numbers"]


def _missed_cell(move: GradedMove) -> Cell:
    proved = move.proof.conclusion.safe if move.proof else ()
    return min(proved or move.judgement.safe)


def _known_mine(proof: Proof | None) -> Note:
    steps = proof.steps if proof else ()
    numbers = sorted({number for step in steps for number in step.numbers})
    needs_more = any(step.case or step.uses_mine_count for step in steps)
    if needs_more or not 0 < len(numbers) <= MOST_POINTED_AT:
        return Note([Message("You could have known that this cell was a mine.")])
    sentence = Plural(
        "The highlighted number shows that this cell was a mine.",
        "The highlighted numbers show that this cell was a mine.",
        len(numbers),
    )
    return Note([sentence]).marking(Mark.CLUE, numbers)


def _bad_luck(move: GradedMove) -> Note:
    judgement = move.judgement
    if not judgement.exact:
        tangled = Message("This position is too tangled to tell whether you had to guess.")
        return Note([NO_OTHER_PLACE if move.fair else tangled])
    if judgement.best is None or _had_best_odds(judgement):
        return Note([Message("Bad luck: you had to guess, and no cell had better odds.")])
    sentence = Message(
        "You had to guess, but the marked cell’s risk was %(best)s, and this one’s %(chance)s.",
        best=percent(judgement.best_chance),
        chance=percent(judgement.chance),
    )
    return Note([sentence], {judgement.best: Mark.GUESS})


def _wrong_chord(chord: WrongChord, view: View) -> Note:
    if chord.graded and chord.graded.missed_safe_cell:
        sentence = Message("Your chord trusted a wrong flag, and the ticked cell was safe.")
        return Note([sentence], {_missed_cell(chord.graded): Mark.SAFE})
    verdict = Plural(
        "Your chord on the highlighted %(number)s trusted a wrong flag, now crossed out.",
        "Your chord on the highlighted %(number)s trusted %(num)s wrong flags, now crossed out.",
        len(chord.wrong_flags),
        number=Chip(str(view.cells[chord.cell])),
    )
    return Note([verdict], {chord.cell: Mark.CLUE})


def _had_best_odds(judgement: Judgement) -> bool:
    return judgement.chance <= judgement.best_chance + 1e-9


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
    if judgement.best is None or _had_best_odds(judgement):
        return note.append(
            Message("The risk was %(chance)s, and no cell had better odds.", chance=chance)
        )
    risk = Message(
        "The risk was %(chance)s; the best available, on the marked cell, was %(best)s.",
        chance=chance,
        best=percent(judgement.best_chance),
    )
    return note.append(risk).marking(Mark.GUESS, [judgement.best])
