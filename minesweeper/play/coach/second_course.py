"""The lessons on speed and guessing. `tests/coach/test_second_course.py` proves what they claim."""

from minesweeper.messages import Message
from minesweeper.model.keys import Keys
from minesweeper.model.lesson import Course, Goal, Lesson, Task

_FLAG_TO_CHORD = Lesson(
    "flag-to-chord",
    Message("Flag only to chord"),
    (
        Task(
            "###*.. *!.... ...... ......",
            Message(
                "A flag costs a click, and only a chord pays it back. Both mines here are certain. "
                "Flag just the one beside the highlighted 1, and chord."
            ),
            Message("A game is won by opening the safe cells. The other mine needed no flag."),
            Goal.CLICKS,
        ),
        Task(
            "##....* #*..... #...... #...... *....*#",
            Message(
                "One flag can serve several chords. For a cell that lies alone, a plain click is "
                "quicker."
            ),
            Message("Before you flag, look for the chord that will use the flag."),
            Goal.CLICKS,
            helped=False,
        ),
        Task(
            "...###*# ...*.... ........ ........ ..*...** ..#*####",
            Message("Of these six mines, only two need a flag."),
            Message(
                "A flag and its chord are two clicks, so they gain when they open three cells."
            ),
            Goal.CLICKS,
            helped=False,
        ),
    ),
)
_ONE_AND_A_HALF_CLICK = Lesson(
    "one-and-a-half-click",
    Message("The 1.5 click"),
    (
        Task(
            "...o*# .m!o#* ...o*#",
            Message(
                "Flag and chord in one motion. Mouse: hold the right button on the mine, slide to "
                "the highlighted 1, and click left. Touch: hold the mine, then tap the 1. Keys: "
                "%(key)s, an arrow, Enter.",
                key=Keys().flag,
            ),
            Message(
                "With a mouse, one right press serves both the flag and the chord. By touch, "
                "leave the switch on Flag: then a tap flags, and a tap on a number still chords."
            ),
            Goal.FLAG_AND_CHORD,
        ),
        Task(
            "......... .m..m..m. .!..!..!. ooooooooo *#*#*#*#*",
            Message("Now three in a row: flag a mine, and at once chord the 1 below it."),
            Message("The hand makes one short stroke for each mine, and never goes back."),
            Goal.FLAG_AND_CHORD,
        ),
        Task(
            "*.... o.... o!... om... oo...",
            Message(
                "Flag the lower mine, chord the highlighted 1, then chord the new 1 left of the "
                "flag. With a mouse, keep the right button down for both."
            ),
            Message("While the right button stays down, each left click chords again."),
            Goal.FLAG_AND_CHORD,
        ),
    ),
)
_NO_FLAGS = Lesson(
    "no-flags",
    Message("Playing without flags"),
    (
        Task(
            "..... .!!.. .!*o* ..o## ..*#*",
            Message(
                "Find the mine that the highlighted 1s share, and only remember it. Open the two "
                "cells that it makes safe."
            ),
            Message("You will come to see a mine on a corner as if it had a flag."),
            Goal.NO_FLAGS,
        ),
        Task(
            "####*## #o*o*o# *.!!!.* ...*... .......",
            Message(
                "Take the lone mine off the 2-3-2 in your head, with no flag to remind you. Open "
                "the three safe cells."
            ),
            Message("That was the 1-2-1 pattern, and it took no click on a mine."),
            Goal.NO_FLAGS,
        ),
        Task(
            "#...... *...... ....**# ..#*... ..*#...",
            Message("Now you may flag, but only where it saves a click."),
            Message(
                "Where safe cells lie apart, no flag pays. The clicks that a board needs without "
                "flags are called its 3BV."
            ),
            Goal.CLICKS,
            helped=False,
        ),
    ),
)
_OPENINGS = Lesson(
    "openings",
    Message("Hunting for openings"),
    (
        Task(
            "...**## ....*## .....!# ......# ......*",
            Message(
                "An empty cell opens all around it: that is an opening. The highlighted 1 has its "
                "mine. Find a cell that touches no mine at all."
            ),
            Message("Click into an opening first, and the cells on its rim cost nothing."),
            Goal.CLICKS,
        ),
        Task(
            "#*F.... ##F.... ##F.... *##!... ##o#F..",
            Message(
                "The highlighted 2 makes three cells safe. Open the one that is most likely to be "
                "empty."
            ),
            Message("A cell beside a known mine is never empty. Try the others first."),
            Goal.OPENING,
        ),
        Task(
            "o###... ###*... ###.... ##*#F#* o#*####",
            Message("Here no cell is certainly safe. Open one that is most likely to be empty."),
            Message("A corner has only three neighbours that could spoil it. An edge has five."),
            Goal.OPENING,
            helped=False,
        ),
    ),
)
_EARLY_FIFTY_FIFTY = Lesson(
    "early-fifty-fifty",
    Message("Taking a 50/50 early"),
    (
        Task(
            "*#####*# FF###### ...F##FF .......o ......!m",
            Message(
                "The highlighted 1 has its mine in one of two cells, and no other number can ever "
                "tell which. Safe cells are left, but pick one of the two now."
            ),
            Message(
                "Waiting cannot improve these odds. If the guess loses, you have saved the time "
                "that the rest would have taken."
            ),
            Goal.FIFTY_FIFTY,
        ),
        Task(
            "........ #F...F.. #....Fom *...FF##",
            Message(
                "Two pairs of cells are at 50/50, but a later number will settle one of them. Pick "
                "a cell of the other pair."
            ),
            Message("A 50/50 lasts when every cell that touches just one of the two is a mine."),
            Goal.FIFTY_FIFTY,
            helped=False,
        ),
        Task(
            ".....F ...... ..F... *oo...",
            Message("This only looks like a 50/50. Clear the board without a guess."),
            Message(
                "Guess early only when nothing can settle it. With Fair guesses on, never: there a "
                "guess is safe once it is forced."
            ),
            helped=False,
        ),
    ),
)
_CHOOSING_GUESSES = Lesson(
    "choosing-guesses",
    Message("Choosing between guesses"),
    (
        Task(
            "o#mF. F.FF. .....",
            Message(
                "One mine is left, and all three cells have the same risk. Pick one whose number "
                "will tell you where the mine is."
            ),
            Message("The middle cell shows the same number either way, and leaves another guess."),
            Goal.BEST_GUESS,
        ),
        Task(
            "...... ..F..F ...*o. .FFo*#",
            Message("Four cells share the lowest risk. Pick one that leaves no second guess."),
            Message("Of equally safe cells, take the one whose number tells you most."),
            Goal.BEST_GUESS,
        ),
        Task(
            "#..... m..F.. F*#... *#*...",
            Message(
                "The figures are risks. The safest cell is not always the best: pick the one that "
                "wins most often."
            ),
            Message(
                "If this cell is safe, no other guess is needed. The safest cell would leave "
                "another."
            ),
            Goal.BEST_GUESS,
        ),
    ),
)

SECOND_COURSE = Course(
    Message("Speed and guessing"),
    (
        _FLAG_TO_CHORD,
        _ONE_AND_A_HALF_CLICK,
        _NO_FLAGS,
        _OPENINGS,
        _EARLY_FIFTY_FIFTY,
        _CHOOSING_GUESSES,
    ),
)
