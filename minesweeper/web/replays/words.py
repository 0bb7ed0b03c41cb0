"""The words of a review's tips, and of its remarks on single moves."""

from typing import NamedTuple

from minesweeper.explaining.names import PATTERN_NAMES
from minesweeper.explaining.notes import Mark, Note
from minesweeper.messages import Message, Plural
from minesweeper.model.lesson import Lesson
from minesweeper.play.coach.course import LESSONS, lesson_on
from minesweeper.play.replays.coaching.moves import Kind, Remark
from minesweeper.play.replays.coaching.timing import Pause
from minesweeper.play.replays.coaching.tips import Tip, Topic
from minesweeper.play.replays.review import Review
from minesweeper.rules.size import Cell
from minesweeper.rules.view import HIDDEN, View
from minesweeper.web.words.numbers import decimal, percent, seconds

MOST_TIPS = 3
# After the first, a tip is only shown if it cost this share of the game, and these milliseconds.
LEAST_SHARE, LEAST_COST = 0.02, 300
# Milliseconds. A gain under this would read as 0.0 s.
LEAST_GAIN = 50


class Group(NamedTuple):
    """A group of remarks, with its sign on the timeline and on the board."""

    sign: str
    name: Message


REMARK_GROUPS = {
    "wasted": Group("×", Message("Wasted click")),
    Kind.UNUSED_FLAG: Group("−", Message("Flag that no chord used")),
    Kind.MISSED_CHORD: Group("+", Message("Chord that would have saved clicks")),
    Kind.COSTLY_CHORD: Group("=", Message("Chord that saved none")),
    Kind.LEFT_BEHIND: Group("«", Message("Safe cell left behind")),
}
_REMARKS = {
    Kind.ALREADY_OPEN: Message("A wasted click: the highlighted cell is already open."),
    Kind.FLAGGED: Message("A wasted click: the highlighted cell has a flag."),
    Kind.NOT_A_NUMBER: Message("A wasted chord: the highlighted cell is not an open number."),
    Kind.FLAGS_DIFFER: Message(
        "A wasted chord: the flags around the highlighted number do not match it."
    ),
    Kind.NOTHING_LEFT: Message(
        "A wasted chord: nothing is left to open around the highlighted cell."
    ),
    Kind.UNUSED_FLAG: Message("The marked cell gets a flag that no chord uses."),
    Kind.MISSED_CHORD: Message(
        "The ticked cells are opened one by one, though a chord on the highlighted number opens "
        "them all. Clicks: %(clicks)s, where %(enough)s would do."
    ),
    Kind.COSTLY_CHORD: Message(
        "The chord on the highlighted number opens only what is ticked, and no other chord uses "
        "the flags placed for it. Clicks: %(clicks)s, where %(enough)s would do."
    ),
    Kind.LEFT_BEHIND: Message(
        "The next move is far away, though the ticked cell is plainly safe. It takes a trip back "
        "to open it."
    ),
}


def move_note(view: View, cell: Cell, remark: Remark | None, pause: Pause | None) -> Note:
    """Return the note on the next move, at `cell`, which has a remark, a pause or both."""
    note = _remark_note(remark) if remark else Note()
    if pause:
        note = note.prepend(paused(pause))
    if pause and not remark:
        reason = (
            Message("The next move follows from what is highlighted, one number at a time.")
            if pause.is_simple
            else Message("The next move rests on the highlighted numbers, read together.")
        )
        marks = dict.fromkeys(pause.numbers, Mark.CLUE)
        note = Note([*note.sentences, reason], marks, pattern=pause.pattern)
    return note.marking(Mark.PLAYED, [cell] if view.cells[cell] == HIDDEN else [])


def _remark_note(remark: Remark) -> Note:
    note = Note([_REMARKS[remark.kind].having(clicks=remark.clicks, enough=remark.enough)])
    if remark.kind.group == "wasted" and remark.clicks > 1:
        note = note.append(Message("Such clicks in a row: %(clicks)s.", clicks=remark.clicks))
    if remark.mines:
        note = note.append(Message("That includes placing the flags that it lacks."))
    note = note.marking(Mark.SAFE, remark.safe).marking(Mark.MINE, remark.mines)
    if remark.kind is Kind.UNUSED_FLAG:
        return note.marking(Mark.PLAYED, [remark.cell])
    return note if remark.kind is Kind.LEFT_BEHIND else note.marking(Mark.CLUE, [remark.cell])


def paused(pause: Pause) -> Message:
    """Return the sentence that says how long a pause was."""
    return Message("A pause of %(seconds)s s.", seconds=_tenths(pause))


def before_hint(pause: Pause) -> Message:
    """Return the sentence that leads from a pause to a proof or a hint for its position."""
    return Message("A pause of %(seconds)s s. This could be found:", seconds=_tenths(pause))


def slow_chord_note(cell: Cell, wait: int, remark: Remark | None) -> Note:
    """Return the note on a chord that came `wait` milliseconds after the flag beside it."""
    sentence = Message(
        "The chord on the highlighted number comes %(seconds)s s after its flag. A 1.5 click "
        "makes the two one movement.",
        seconds=seconds(wait),
    )
    return (_remark_note(remark) if remark else Note()).append(sentence).marking(Mark.CLUE, [cell])


def fifty_fifty_note(cell: Cell) -> Note:
    """Return the note for the moment from which a cell could be seen to be a hopeless 50/50."""
    sentence = Message("From here on, the marked cell is a 50/50 that no number can ever decide.")
    return Note([sentence], {cell: Mark.GUESS})


def _tenths(pause: Pause) -> str:
    return decimal(pause.milliseconds / 1000, 1)


class ShownTip(NamedTuple):
    """A tip in words: what to do, the evidence and how to practise it."""

    topic: Topic
    title: Message
    sentences: list[Message]
    gain: int  # In milliseconds, or 0 if it is not told in time.
    moments: list[int]
    lesson: Lesson | None


def best_tips(review: Review, *, with_mouse: bool) -> list[ShownTip]:
    """Return up to three tips, those that would gain most. The 1.5 click is only for a mouse."""
    tips = [it for it in review.coaching.tips if with_mouse or it.topic is not Topic.SLOW_CHORDS]
    least = max(LEAST_SHARE * sum(review.thoughts), LEAST_COST)
    chosen = tips[:1] + [it for it in tips[1:] if it.milliseconds >= least]
    return [_shown(it) for it in chosen[:MOST_TIPS]]


def _shown(tip: Tip) -> ShownTip:
    title, lesson, *sentences = _words(tip)
    is_in_time = not tip.chances and tip.milliseconds >= LEAST_GAIN
    taught = LESSONS[lesson] if lesson else lesson_on(tip.pattern) if tip.pattern else None
    gain = tip.milliseconds if is_in_time else 0
    return ShownTip(tip.topic, title, sentences, gain, tip.moments, taught)


def _words(tip: Tip) -> tuple[Message, str | None, Message, Message]:
    """Return a tip's title, lesson (unless that is its pattern's), evidence and advice."""
    times, (risk, lowest, *_) = tip.times, map(percent, [*tip.chances, 0, 0])
    easy = Plural(
        "%(num)s pause ended in a move close by that needed no pattern, only single numbers.",
        "%(num)s pauses ended in a move close by that needed no pattern, only single numbers.",
        times,
    )
    return {
        Topic.BLUNDER: (
            Message("Check before you click"),
            None,
            Message("The game was lost on a cell that the numbers proved to be a mine."),
            Message("If you misread them, learn the pattern. If your hand slipped, slow down."),
        ),
        Topic.WRONG_FLAG: (
            Message("Flag only what is proved"),
            "flags",
            Message("The game was lost by a chord beside a wrong flag."),
            Message("A chord trusts your flags, so take off any that you doubt."),
        ),
        Topic.FATAL_GUESS: (
            Message("Look for a safe cell before guessing"),
            None if tip.pattern else "guess",
            Message(
                "The game was lost on a guess with a risk of %(risk)s, while another cell was "
                "provably safe.",
                risk=risk,
            ),
            Message("Open everything that is certain first: it may decide the guess for you."),
        ),
        Topic.LATE_FIFTY_FIFTY: (
            Message("Take a hopeless 50/50 at once"),
            "early-fifty-fifty",
            Message("The 50/50 that lost the game could be seen earlier."),
            Message("Guessing then is no riskier, and a loss costs less time."),
        ),
        Topic.NEEDLESS_GUESSES: (
            Message("Look for a safe cell before guessing"),
            "guess",
            Plural(
                "%(num)s guess had a provably safe cell close by. Its risk was %(risk)s.",
                "%(num)s guesses had a provably safe cell close by. Together their risk was "
                "%(risk)s.",
                times,
                risk=risk,
            ),
            Message("Before you guess, read the numbers around for a cell that is certain."),
        ),
        Topic.RISKY_GUESS: (
            Message("Choose the safer guess"),
            "choosing-guesses",
            Message(
                "A forced guess had a risk of %(risk)s, where another cell had %(lowest)s.",
                risk=risk,
                lowest=lowest,
            ),
            Message("Compare the cells around before you pick one."),
        ),
        Topic.WASTED_CLICKS: (
            Message("Click only covered cells"),
            None,
            Plural(
                "%(num)s click went on a cell that was plainly open or flagged.",
                "%(num)s clicks went on cells that were plainly open or flagged.",
                times,
            ),
            Message("Play a few games a little slower, with one aimed click for each cell."),
        ),
        Topic.WASTED_CHORDS: (
            Message("Chord only when it will open something"),
            "chord",
            Plural(
                "%(num)s chord was made where it plainly could open nothing.",
                "%(num)s chords were made where they plainly could open nothing.",
                times,
            ),
            Message("First see that the number has all its flags, and a covered cell left."),
        ),
        Topic.SPARE_FLAGS: (
            Message("Flag only what you will chord"),
            "flag-to-chord",
            Plural(
                "%(num)s click went on a flag that no chord used, or whose chord saved nothing.",
                "%(num)s clicks went on flags that no chord used, or whose chord saved nothing.",
                times,
            ),
            Message("Flag when the chord will open three cells or more. Otherwise just click."),
        ),
        Topic.FLAGS_WITHOUT_CHORDS: (
            Message("Chord your flags, or do without them"),
            "no-flags",
            Plural(
                "%(num)s flag saved no click, since no chord was made.",
                "%(num)s flags saved no click, since no chord was made.",
                times,
            ),
            Message("Opening the safe cells is enough to win, so try a few games without flags."),
        ),
        Topic.MISSED_CHORDS: (
            Message("Chord instead of clicking one by one"),
            "chord",
            Plural(
                "Chording would have saved %(num)s click.",
                "Chording would have saved %(num)s clicks.",
                times,
            ),
            Message("When a number has its flags and several cells are left, chord it."),
        ),
        Topic.SLOW_CHORDS: (
            Message("Flag and chord in one movement"),
            "one-and-a-half-click",
            Plural(
                "%(num)s chord came over 0.2 s after the flag beside it.",
                "%(num)s chords came over 0.2 s after the flag beside them.",
                times,
            ),
            Message(
                "Keep the right button down after flagging, slide to the number, and add the left."
            ),
        ),
        Topic.LEFT_BEHIND: (
            Message("Finish an area before you leave it"),
            "satisfied",
            Plural(
                "%(num)s trip across the board went back to a safe cell that was left behind.",
                "%(num)s trips across the board went back to safe cells that were left behind.",
                times,
            ),
            Message("Before you move away, glance around for a satisfied number."),
        ),
        Topic.SIMPLE_PAUSES: (
            Message("Read ahead while you click"),
            "satisfied",
            easy,
            Message("Move your eyes to the next number while your hand finishes this one."),
        ),
        Topic.UNFLAGGED_PAUSES: (
            Message("Keep the mines in your head"),
            "no-flags",
            easy,
            Message("Without flags, picture each mine that you find, so as not to find it twice."),
        ),
        Topic.OPENING_PAUSES: (
            Message("Start on a new opening at once"),
            "corner",
            Plural(
                "%(num)s pause followed an opening, and ended in a move that needed no pattern.",
                "%(num)s pauses followed an opening, and ended in a move that needed no pattern.",
                times,
            ),
            Message("Do not read its whole edge. Go to the nearest corner that sticks into it."),
        ),
        Topic.SEARCHING: (
            Message("Know where you will go next"),
            "satisfied",
            Plural(
                "%(num)s pause ended in a move far away that needed no pattern.",
                "%(num)s pauses ended in a move far away that needed no pattern.",
                times,
            ),
            Message(
                "Remember the edges that you left unfinished, and go there as soon as you stall."
            ),
        ),
        Topic.PATTERN_PAUSES: (
            Message("Learn the patterns by sight"),
            None,
            Plural(
                "%(num)s pause came before a move that needed a pattern or deeper logic.",
                "%(num)s pauses came before moves that needed a pattern or deeper logic.",
                times,
            ),
            Message(
                "Start with the one that took longest: %(pattern)s.",
                pattern=PATTERN_NAMES.get(tip.pattern or "", ""),
            ),
        ),
        Topic.GUESS_PAUSES: (
            Message("Guess sooner when you must"),
            "choosing-guesses",
            Plural(
                "%(num)s pause came when no cell was provably safe.",
                "%(num)s pauses came when no cell was provably safe.",
                times,
            ),
            Message("Learn the shapes that logic cannot solve, and a quick way to pick a cell."),
        ),
    }[tip.topic]
