"""Why a move got its grade, in words."""

from minesweeper.messages import Message, Plural
from minesweeper.model.seat import ANSWER
from minesweeper.play.game.advice import WrongChord
from minesweeper.play.game.solver_tasks import GradedMove
from minesweeper.rules.view import View
from minesweeper.solver import Grade, Judgement
from minesweeper.web.board.words.notes import Chip, Mark, Note
from minesweeper.web.board.words.proofs import step_note
from minesweeper.web.words.numbers import percent

ESTIMATE = Message("The odds are an estimate: this position is too tangled to count exactly.")


def explain(move: GradedMove, step: int = ANSWER) -> Note:
    """With one step of its proof, if it has been given one."""
    judgement, note = move.judgement, Note()
    if move.proof:
        note = step_note(move.proof, step)
    match judgement.grade:
        case Grade.BLUNDER:
            return note.summed_up(Message("That was provably a mine."))
        case Grade.NEEDLESS if move.proof:
            chance = percent(judgement.chance)
            note = note.summed_up(
                Message(
                    "A needless guess, with a %(chance)s risk: there was a safe cell.",
                    chance=chance,
                )
            )
        case Grade.NEEDLESS:
            note = _needless_guess(judgement)
        case Grade.FORCED:
            note = _forced_guess(judgement)
        case _:
            return Note([Message("That was provably safe.")])
    return note if judgement.exact else note.before(ESTIMATE)


def missed(judgement: Judgement) -> Message:
    """For a puzzle."""
    if judgement.grade is Grade.BLUNDER:
        return Message("No: that cell is a mine. Here is the way.")
    return Message(
        "No: that was a guess, with a %(chance)s risk. Here is the way.",
        chance=percent(judgement.chance),
    )


def wrong_chord(chord: WrongChord, view: View) -> Note:
    verdict = Plural(
        "Your chord on the highlighted %(number)s trusted a wrong flag, now crossed out.",
        "Your chord on the highlighted %(number)s trusted %(num)s wrong flags, now crossed out.",
        len(chord.wrong_flags),
        number=Chip(str(view.cells[chord.cell])),
    )
    return Note([verdict], {chord.cell: Mark.CLUE}).marking(Mark.WRONG_FLAG, chord.wrong_flags)


def _needless_guess(judgement: Judgement) -> Note:
    verdict = Plural(
        "A needless guess, with a %(chance)s risk: the ticked cell was provably safe.",
        "A needless guess, with a %(chance)s risk: the ticked cells were provably safe.",
        len(judgement.safe),
        chance=percent(judgement.chance),
    )
    return Note([verdict]).marking(Mark.SAFE, judgement.safe)


def _forced_guess(judgement: Judgement) -> Note:
    chance = percent(judgement.chance)
    note = Note([Message("A forced guess: no cell was provably safe.")])
    if judgement.best is None or judgement.chance <= judgement.best_chance + 1e-9:
        return note.before(
            Message("The risk was %(chance)s, and no cell had better odds.", chance=chance)
        )
    risk = Message(
        "The risk was %(chance)s; the best available, on the marked cell, was %(best)s.",
        chance=chance,
        best=percent(judgement.best_chance),
    )
    return note.before(risk).marking(Mark.GUESS, [judgement.best])
