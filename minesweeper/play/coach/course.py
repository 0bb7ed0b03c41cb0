"""The first course, and both courses in order. `tests/coach/test_lessons.py` proves each task."""

from minesweeper.explaining.names import PATTERN_NAMES
from minesweeper.messages import Message
from minesweeper.model.keys import Keys
from minesweeper.model.lesson import Course, Goal, Lesson, Task
from minesweeper.play.coach.second_course import SECOND_COURSE
from minesweeper.solver import Pattern

_FIRST_LESSONS = (
    Lesson(
        "numbers",
        Message("What a number means"),
        (
            Task(
                "##### #o### ##### ###*# #*###",
                Message(
                    "Mines hide under some of these cells. You win by opening all the others. "
                    "Open the marked cell."
                ),
                Message(
                    "A number counts the mines in the eight cells around it. An empty cell "
                    "touches none, so its neighbours open by themselves."
                ),
                Goal.START,
            ),
            Task(
                "##o## #FoF# ##o##",
                Message(
                    "Here the flags show where the mines are. Open a cell that touches exactly 2 "
                    "mines. Corners count."
                ),
                Message("It shows a 2, since two of the cells around it are mines."),
                Goal.READ,
            ),
            Task(
                "F#F## #o### F###F ###F#",
                Message("Now find the one cell that touches 3 mines."),
                Message(
                    "That is all a number ever says. The rest of the game is reading it "
                    "backwards, from numbers to mines."
                ),
                Goal.READ,
            ),
        ),
    ),
    Lesson(
        "corner",
        PATTERN_NAMES["corner"],
        (
            Task(
                "..... .!... ..m#* ..### ..*#*",
                Message(
                    "The highlighted 1 touches only one covered cell, so that is its mine. Flag "
                    "it: hold your finger on it, right-click, or press %(key)s.",
                    key=Keys().flag,
                ),
                Message("A 1 off the corner of the covered cells always points at a mine."),
            ),
            Task(
                "##*.... *#m.... ....... ....m#* ....*##",
                Message("Two corners here are certain. Find both, and flag them."),
                Message("Look for these first: almost every board is full of them."),
                helped=False,
            ),
        ),
        Pattern.CORNER,
    ),
    Lesson(
        "flags",
        Message("Flags"),
        (
            Task(
                "#*### *#### mm#*# !..## ...*#",
                Message("This 2 touches only two covered cells, so both are mines. Flag them."),
                Message(
                    "The counter above the board has gone down by two. It shows the mines less "
                    "your flags."
                ),
            ),
            Task(
                "..... .!!.. ..FW* ..*## ..#*#",
                Message(
                    "A flag is only your own note, and can be wrong. Both highlighted 1s have the "
                    "same mine, so one flag is too many. Take it off the way you put one on, then "
                    "open that cell."
                ),
                Message("A flag also guards its cell: a slip of the finger cannot open it."),
            ),
        ),
        Pattern.CORNER,
    ),
    Lesson(
        "satisfied",
        PATTERN_NAMES["satisfied"],
        (
            Task(
                "..... ..!.. .!Fo* ..o## ..*#*",
                Message(
                    "Each highlighted 1 already touches its mine, under the flag. So its other "
                    "neighbours are safe. Open them."
                ),
                Message("A number that has all its mines is satisfied."),
            ),
            Task(
                "...... ..!... .FFo** .#*### .*##*#",
                Message("This 2 has both its mines. Open the cell that it proves safe."),
                Message("Any number works the same way."),
            ),
            Task(
                "*#*.. ##o.. *om!. ..!!. .....",
                Message(
                    "Now both steps: flag the certain mine, then open the two cells that it makes "
                    "safe."
                ),
                Message("These two steps clear most of any board."),
                helped=False,
            ),
        ),
        Pattern.CORNER,
    ),
    Lesson(
        "chord",
        Message("The chord"),
        (
            Task(
                "...o*# .F!o#* ...o*#",
                Message(
                    "This 1 is satisfied. Tap or click the 1 itself, and all its other neighbours "
                    "open at once."
                ),
                Message(
                    "That is a chord. It trusts your flags, so a wrong flag makes it open a mine."
                ),
                Goal.CHORD,
            ),
            Task(
                "..... .m.m. .!.!. ooooo *#*#*",
                Message("Flag the two mines, then open the whole row below them with chords."),
                Message("Flag, then chord: that is how fast players move."),
                Goal.CHORD,
                helped=False,
            ),
        ),
        Pattern.CORNER,
    ),
    Lesson(
        "1-1",
        PATTERN_NAMES["1-1"],
        (
            Task(
                "..... !!... *#o*# ##### ###*#",
                Message(
                    "The 1 at the edge has its mine in one of two cells. The next 1 touches both, "
                    "so its third cell is safe. Open it."
                ),
                Message("You did not need to know which of the two is the mine."),
            ),
            Task(
                "..... ..!.. #*!#* #ooo# ##*##",
                Message(
                    "The upper 1 has its mine in one of two cells. The 1 below touches both. Open "
                    "all its other neighbours."
                ),
                Message("When one number’s cells all touch another, compare the two."),
            ),
            Task(
                "*#*# ..#* ..o# .!*# .!##",
                Message("Find the 1-1 yourself, and open the safe cell."),
                Message("A 1-1 starts from an edge, or from cells that are already open."),
                helped=False,
            ),
        ),
        Pattern.ONE_ONE,
    ),
    Lesson(
        "1-2",
        PATTERN_NAMES["1-2"],
        (
            Task(
                "#....# *.!!.* #o*#m* *#####",
                Message(
                    "The 1 and the 2 share two cells, which can hold only one mine. Flag the 2’s "
                    "third cell. Then open the 1’s third cell."
                ),
                Message("Beyond the 2 lies a mine, and beyond the 1 a safe cell."),
            ),
            Task(
                "*#*# ..## ..m# .!*# .!## ..o# *#*#",
                Message("Find the 1-2 yourself. Flag the mine, and open the safe cell."),
                Message("It works along any wall, in either direction."),
                helped=False,
            ),
            Task(
                "##*### #o##m# #o!!m# #o*#m# ######",
                Message(
                    "Any two numbers can be compared. The 4 gets at most one mine from the cells "
                    "that it shares with the 1. Flag its other three, and open the 1’s."
                ),
                Message("Always ask how many mines the shared cells can hold."),
            ),
        ),
        Pattern.ONE_TWO,
    ),
    Lesson(
        "1-2-1",
        PATTERN_NAMES["1-2-1"],
        (
            Task(
                "*.....# #.!!!.* #omomo# #*#####",
                Message(
                    "This is a 1-2 from each side. The mines are under the 1s. Flag both, and "
                    "open the other three cells."
                ),
                Message("The cell under the 2 is always safe."),
            ),
            Task(
                "#*## ..## ..o* .!m# .!o# .!m# ..o# #*##",
                Message("Find the 1-2-1. Flag its two mines, and open its three safe cells."),
                Message("Soon you will see it without thinking."),
                helped=False,
            ),
        ),
        Pattern.ONE_TWO_ONE,
    ),
    Lesson(
        "1-2-2-1",
        PATTERN_NAMES["1-2-2-1"],
        (
            Task(
                "#......# *.!!!!.* #oommoo# ##*#####",
                Message(
                    "Again a 1-2 from each side. This time the mines are under the 2s. Flag both, "
                    "and open the other four cells."
                ),
                Message("The cells under the 1s are always safe."),
            ),
            Task(
                "#*## ..o# .!o# .!m# .!m* .!o# ..o# #*##",
                Message("Find the 1-2-2-1. Flag its two mines, and open its four safe cells."),
                Message("In a 1-2-1 the mines are by the 1s. In a 1-2-2-1 they are by the 2s."),
                helped=False,
            ),
        ),
        Pattern.ONE_TWO_TWO_ONE,
    ),
    Lesson(
        "reduction",
        PATTERN_NAMES["reduction"],
        (
            Task(
                "...... .F.... !!...* *#o*## ###*##",
                Message(
                    "Take a number’s flags off it in your head. Each of these 2s has one flag, so "
                    "they are a 1-1. Open the safe cell."
                ),
                Message("That is reduction: count only the mines that a number still needs."),
            ),
            Task(
                "....... ...F... *.!!..* #o*#m*# ####*##",
                Message(
                    "With the flag taken off, this 2 and 3 are a 1-2. Flag the mine, and open the "
                    "safe cell."
                ),
                Message("Most patterns in a real game are hidden like this."),
            ),
            Task(
                "....... ...F... *.!!!.* #omomo# ##*####",
                Message(
                    "Which pattern is hidden here? Flag its two mines, and open its three safe "
                    "cells."
                ),
                Message("A 2-3-2 beside a mine is a 1-2-1."),
                helped=False,
            ),
        ),
        Pattern.REDUCTION,
    ),
    Lesson(
        "suppose",
        PATTERN_NAMES["suppose"],
        (
            Task(
                "####*# #o...* **!... *#!!.# #*#*.#",
                Message(
                    "When no pattern fits, suppose that a cell is a mine, and follow the numbers. "
                    "If one fails, the cell is safe. Press Show me to see it done, then open that "
                    "cell."
                ),
                Message("A cell that cannot be a mine is safe."),
            ),
        ),
        Pattern.SUPPOSE,
    ),
    Lesson(
        "count",
        PATTERN_NAMES["count"],
        (
            Task(
                "..... .FFF. .FoF. .FFF. .....",
                Message(
                    "No number touches the middle cell. But the counter says that no mine is "
                    "left. Open it."
                ),
                Message("Near the end of a game, the counter is one more number."),
            ),
            Task(
                "#!.... *F.... oF.F.. *F.... #!.F..",
                Message(
                    "Two mines are left. Each highlighted number still needs one, in cells of its "
                    "own. Open the cell that is left over."
                ),
                Message("Add up what the numbers need before you guess."),
            ),
        ),
        Pattern.COUNT,
    ),
    Lesson(
        "guess",
        Message("Guessing well"),
        (
            Task(
                "o!m*#*# ooo#*## #*##*!# *#*#*#*",
                Message(
                    "Sometimes no cell is certain. The figures give each cell’s chance of a mine, "
                    "in percent. Pick one with the lowest."
                ),
                Message("A 1 with many covered neighbours spreads its mine thin."),
                Goal.GUESS,
            ),
            Task(
                "#*#ooo *!#ooo #**omo oooooo",
                Message(
                    "Now without the figures. This board has five mines. Pick a cell with the "
                    "lowest risk."
                ),
                Message(
                    "The 4 holds most of the mines, so cells far from it are safer. To never "
                    "guess at all, switch on No guessing."
                ),
                Goal.GUESS,
                helped=False,
            ),
        ),
    ),
)
FIRST_COURSE = Course(Message("Rules and patterns"), _FIRST_LESSONS)
COURSES = FIRST_COURSE, SECOND_COURSE
LESSONS = {lesson.name: lesson for course in COURSES for lesson in course.lessons}
# Every other pattern is taught in the lesson that has its name.
_TAUGHT_IN = {Pattern.OVERLAP: "1-2"}


def lesson_on(pattern: Pattern, *, reduced: bool = False) -> Lesson:
    """Return the lesson that teaches a pattern, or the lesson on reduction if it is `reduced`."""
    return LESSONS["reduction" if reduced else _TAUGHT_IN.get(pattern, pattern)]
