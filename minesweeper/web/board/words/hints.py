"""A hint in words: where to look, and then the steps to a safe cell or the best guess."""

from minesweeper.explaining import proofs
from minesweeper.explaining.notes import Chip, Mark, Note
from minesweeper.messages import Message
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, View
from minesweeper.solver import Hint, Reason
from minesweeper.web.words.numbers import percent

ALL_OPEN = Message("Every safe cell is open.")
START_ANYWHERE = Message("Start anywhere: the first reveal is always safe.")
NONE_SAFE = Message("No cell is certainly safe.")
NONE_FOUND = Message(
    "This position is too tangled to work out in full, and no safe cell was found."
)
GUESS_IS_SAFE = Message("So a guess is safe: open any cell that is not certainly a mine.")
WHY_THIS_GUESS = {
    Reason.PLAYED_OUT: Message("Played out to the end, no other choice wins more often."),
    Reason.COIN_FLIP: Message(
        "Its only risk is a coin flip that no later number can settle, so waiting gains nothing."
    ),
    Reason.OUTLOOK: Message("Its number is the most likely to show you a safe next move."),
}


def hint_note(hint: Hint, view: View, step: int, *, fair: bool = False) -> Note:
    """Return the sentences and cell marks for one step of a hint.

    With a proof, step 0 says where to look, and others count its steps from 1 or back from -1.
    Without one, step 0 says why no cell is known to be safe, and any other marks the best guess. If
    there is no guess either, the note says that every safe cell is open.
    """
    if hint.proof:
        return proofs.step_note(hint.proof, step) if step else proofs.where_to_look(hint.proof)
    if hint.guess is None:
        return Note([ALL_OPEN])
    if fair:
        return _fair_guess(hint, hint.guess, view, step)
    if not step:
        return Note([_why_guess(hint)], steps=1)
    if hint.reason is Reason.START:
        note = Note([Message("The marked cell is a good place to start.")], step=1, steps=1)
        return note.marking(Mark.GUESS, [hint.guess])
    note = _guess(hint, hint.guess).prepend(_why_guess(hint))
    if hint.reason in WHY_THIS_GUESS:
        note = note.append(WHY_THIS_GUESS[hint.reason])
    if view.cells[hint.guess] == FLAG:
        note = note.append(Message("Nothing proves your flag on it."))
    return note


def _fair_guess(hint: Hint, guess: Cell, view: View, step: int) -> Note:
    """Return a step of the hint for a forced guess in a fair game, which has no risk to name."""
    if hint.reason is Reason.START:
        return Note([START_ANYWHERE])
    if not step:
        return Note([_why_guess(hint), GUESS_IS_SAFE], steps=1)
    sentences = [_why_guess(hint), Message("So a guess is safe, and the marked cell will do.")]
    if view.cells[guess] == FLAG:
        sentences.append(Message("Nothing proves your flag on it."))
    return Note(sentences, {guess: Mark.GUESS}, step=1, steps=1)


def _why_guess(hint: Hint) -> Message:
    if hint.reason is Reason.START:
        return Message("Nothing is open yet, so there is nothing to work out.")
    return NONE_SAFE if hint.exact else NONE_FOUND


def _guess(hint: Hint, guess: Cell) -> Note:
    chance, lowest = percent(hint.chance), percent(hint.best_chance)
    marks, letters = {guess: Mark.GUESS}, {}
    if not hint.exact:
        words = Message(
            "The best guess is marked: its chance of a mine is an estimated %(chance)s.",
            chance=chance,
        )
    elif lowest == chance or hint.safest is None:
        words = Message("The marked cell has the lowest risk, %(chance)s.", chance=chance)
    else:
        marks[hint.safest], letters = Mark.SAFER, {guess: "A", hint.safest: "B"}
        words = Message(
            "%(safer)s has the lowest risk, %(lowest)s, but the best guess is %(guess)s, at "
            "%(chance)s.",
            safer=Chip("B", "B"),
            lowest=lowest,
            guess=Chip("A", "A"),
            chance=chance,
        )
    return Note([words], marks, letters, step=1, steps=1)
