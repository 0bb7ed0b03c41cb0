"""What a lesson says: its task, why it refuses a move, the way to do it, and the result."""

from minesweeper.explaining import proofs
from minesweeper.explaining.notes import Mark, Note
from minesweeper.messages import Message, Plural
from minesweeper.model.lesson import Goal, Task
from minesweeper.play.coach import lessons
from minesweeper.play.coach.lessons import Attempt, Refusal, Slip
from minesweeper.rules.minefield import Move
from minesweeper.rules.view import FLAG, View
from minesweeper.web.board.words.chords import why_no_chord
from minesweeper.web.words.keys import naming_key
from minesweeper.web.words.numbers import percent

SENTENCES = {
    Slip.NOT_MARKED: Message("Nothing is known about that cell yet. Open the marked one."),
    Slip.FLAGGED: Message(
        "A flag guards that cell. To take it off, hold it, right-click or press %(key)s."
    ),
    Slip.CERTAIN_MINE: Message("That cell is a mine, as its flag shows. Pick another."),
    Slip.WANTS_CHORD: Message(
        "That cell is safe, but try the chord: tap or click a number that has all its flags."
    ),
    Slip.WANTS_REVEAL: Message(
        "Here you only need to open a covered cell, with a short tap or a left click."
    ),
    Slip.WANTS_NO_FLAG: Message("No flags here. Remember the mines, and open the safe cells."),
    Slip.CHORD_FIRST: Message("Chord first: a number beside your last flag is ready for it."),
    Slip.LET_GO: Message(
        "You let go of the right button, so that was two whole clicks. Flag again, and keep it "
        "down until you have clicked left. On a touchpad, flag with %(key)s instead."
    ),
    Slip.MINE: Message("That would open a mine."),
    Slip.SAFE: Message("That cell is safe, so it needs no flag."),
    Slip.WASTED_FLAG: Message("That is a mine, but its flag would cost more clicks than it saves."),
    Slip.WASTED_UNFLAG: Message("That flag is right, and taking it off would cost a click."),
    Slip.WASTED_REVEAL: Message(
        "That cell is safe, but a chord or an opening can open it along with others."
    ),
    Slip.WASTED_CHORD: Message("That chord is safe, but another click would do more."),
}
# These have blanks for the cell's `chance` of a mine, and for its `score`.
WITH_FIGURES = {
    Slip.RISKIER: Message("That cell has a risk of %(chance)s. There is a safer one."),
    Slip.UNPROVED_MINE: Message(
        "That may be a mine, but the chance is only %(chance)s. Flag what is certain."
    ),
    Slip.UNPROVED_SAFE: Message(
        "That would be a guess: the chance of a mine is %(chance)s. Look for what is certain."
    ),
    Slip.WINS_LESS: Message(
        "That cell has a risk of %(chance)s, and with perfect play it wins %(score)s of games. "
        "Another wins more."
    ),
    Slip.OPENS_LESS: Message(
        "That cell’s chance of being empty is %(score)s. Another has a better one."
    ),
    Slip.NO_FIFTY_FIFTY: Message(
        "That cell has a risk of %(chance)s, but later numbers can tell you more about it. Look "
        "for two cells that no number can tell apart."
    ),
}
CLICK_MARKS = {Move.FLAG: Mark.MINE, Move.CHORD: Mark.CLUE, Move.REVEAL: Mark.SAFE}
_NEXT_CLICK = {
    Move.FLAG: Message("Flag the marked mine: a chord will use it."),
    Move.CHORD: Message("Chord the highlighted number."),
    Move.REVEAL: Message("Open the ticked cell."),
}
OPENING_CHANCES = Message("Chance of being empty: %(best)s, against %(second)s for the next best.")
WIN_CHANCES = Message("Chance of a win: %(best)s, against %(second)s for the next best.")


def task_note(attempt: Attempt) -> Note:
    """Return what a task still asks for or, once it is done, what it has shown."""
    task = attempt.task
    if attempt.done:
        return Note([task.then, *_figures(task)])
    note = Note([naming_key(task.asks, "flag")])
    if task.goal is Goal.CLICKS:
        return note.append(_clicks_left(attempt))
    return note.prepend(_not_asked_for(attempt)) if attempt.strayed else note


def refusal_note(refusal: Refusal, view: View, step: int) -> Note:
    """Return a note on why a lesson refused a move, or that `step` of its proof if it has one."""
    slip, cell, proof, chance, score = refusal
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
        return Note([why_no_chord(view.cells[cell], len(flags))], {cell: Mark.CLUE})
    if slip in SENTENCES:
        return Note([naming_key(SENTENCES[slip], "flag")])
    if slip is Slip.NO_FIFTY_FIFTY and not chance:
        return Note([Message("That cell is safe, and can wait. Take the 50/50 first.")])
    words_on_risk = WITH_FIGURES[slip].having(chance=percent(chance), score=percent(score))
    return Note([words_on_risk], {cell: Mark.TRIED})


def way_note(attempt: Attempt, step: int) -> Note:
    """Return what "Show me" shows: that `step` of a proof, the next click, or the right cells."""
    if proof := attempt.next_step():
        return proofs.step_note(proof, step)
    task = attempt.task
    if task.goal is not Goal.CLICKS:
        note = Note([Message("The best choice is marked."), *_figures(task)], step=1, steps=1)
        return note.marking(Mark.GUESS, task.cells("om"))
    move, cell = lessons.quickest(attempt.minefield)[0]
    words = [_NEXT_CLICK[move], _clicks_left(attempt)]
    return Note(words, {cell: CLICK_MARKS[move]}, step=1, steps=1)


def _not_asked_for(attempt: Attempt) -> Message:
    move, cell = attempt.made[-1]
    if move is not Move.FLAG:
        return Message("That was provably safe too, but the task is not done yet.")
    if attempt.view.cells[cell] == FLAG:
        return Message("That is provably a mine too, but the task is not done yet.")
    return Message("You took off a flag that was right.")


def _clicks_left(attempt: Attempt) -> Message:
    return clicks_left(len(lessons.quickest(attempt.minefield)), begun=bool(attempt.made))


def clicks_left(left: int, *, begun: bool) -> Message:
    """Return the sentence that says in how many clicks a board is still to be cleared."""
    if begun:
        return Plural("%(num)s click left.", "%(num)s clicks left.", left)
    return Plural("Clear the board in %(num)s click.", "Clear the board in %(num)s clicks.", left)


def _figures(task: Task) -> list[Message]:
    """Return a sentence that compares the task's answer with the other ways, if it has figures."""
    if task.goal is Goal.CLICKS:
        counts = lessons.click_counts(task.minefield())
        return [
            Message(
                "Your clicks: %(fewest)s. With no flags: %(no_flags)s. With every mine flagged: "
                "%(all_flags)s.",
                **counts._asdict(),
            )
        ]
    if not (scores := lessons.scores(task)):
        return []
    best, second = map(percent, sorted(set(scores.values()), reverse=True)[:2])
    words = OPENING_CHANCES if task.goal is Goal.OPENING else WIN_CHANCES
    return [words.having(best=best, second=second)]
