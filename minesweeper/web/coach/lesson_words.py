"""What a lesson says about a move that it refuses."""

from minesweeper.messages import Message, Plural
from minesweeper.play.coach.lessons import Refusal, Slip
from minesweeper.rules.view import FLAG, View
from minesweeper.web.board.words import proofs
from minesweeper.web.board.words.notes import Chip, Mark, Note
from minesweeper.web.words.keys import naming_key
from minesweeper.web.words.numbers import percent

SENTENCES = {
    Slip.NOT_MARKED: Message("Nothing is known about that cell yet. Open the marked one."),
    Slip.FLAGGED: Message(
        "A flag guards that cell. To take it off, hold it, right-click or press %(key)s."
    ),
    Slip.WANTS_CHORD: Message(
        "That cell is safe, but try the chord: tap or click a number that has all its flags."
    ),
    Slip.WANTS_REVEAL: Message(
        "Here you only need to open a covered cell, with a short tap or a left click."
    ),
    Slip.MINE: Message("That would open a mine."),
    Slip.SAFE: Message("That cell is safe, so it needs no flag."),
}


def refusal_note(refusal: Refusal, view: View, step: int) -> Note:
    """Return a note on why a lesson refused a move, or that `step` of its proof if it has one."""
    slip, cell, proof, chance = refusal
    if proof:
        return proofs.step_note(proof, step).prepend_at_last_step(SENTENCES[slip])
    flags = [it for it in view.size.neighbours(cell) if view.cells[it] == FLAG]
    if slip is Slip.OTHER_NUMBER:
        words = Plural(
            "That cell touches %(num)s mine. Count the flags in the eight cells around a cell, "
            "and try another.",
            "That cell touches %(num)s mines. Count the flags in the eight cells around a cell, "
            "and try another.",
            len(flags),
        )
        return Note([words], {cell: Mark.TRIED}).marking(Mark.KNOWN_MINE, flags)
    if slip is Slip.NO_CHORD:
        return Note([_no_chord(view.cells[cell], len(flags))], {cell: Mark.CLUE})
    if slip in SENTENCES:
        return Note([naming_key(SENTENCES[slip], "flag")])
    return Note([_risk(slip, percent(chance))], {cell: Mark.TRIED})


def _no_chord(shown: int, flags: int) -> Message:
    if shown == flags:
        return Message("That cell is open already, and so is all that it can open.")
    return Plural(
        "This %(number)s is open already. It opens its neighbours only when it has "
        "exactly one flag.",
        "This %(number)s is open already. It opens its neighbours only when it has "
        "exactly %(num)s flags.",
        shown,
        number=Chip(str(shown)),
    )


def _risk(slip: Slip, chance: str) -> Message:
    if slip is Slip.RISKIER:
        return Message("That cell has a risk of %(chance)s. There is a safer one.", chance=chance)
    if slip is Slip.UNPROVED_MINE:
        return Message(
            "That may be a mine, but the chance is only %(chance)s. Flag what is certain.",
            chance=chance,
        )
    return Message(
        "That would be a guess: the chance of a mine is %(chance)s. Look for what is certain.",
        chance=chance,
    )
