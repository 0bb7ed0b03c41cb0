"""What things are called."""

from minesweeper.messages import Message, Plural
from minesweeper.model.daily import Forfeit
from minesweeper.play.game.records import NoRecord
from minesweeper.rules import view
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import CUSTOM, Size
from minesweeper.web.board.words.notes import Mark

LEVEL_NAMES = {
    "beginner": Message("Beginner"),
    "intermediate": Message("Intermediate"),
    "expert": Message("Expert"),
    CUSTOM: Message("Custom"),
}
RESULT_NAMES = {
    Status.WON.value: Message("Won"),
    Status.LOST.value: Message("Lost"),
    Status.PLAYING.value: Message("Unfinished"),
}
# For each state of a cell: its `data-state`, and its spoken name.
STATES: dict[int, tuple[str, Message | str]] = {
    0: ("0", Message("Empty")),
    **{count: (str(count), str(count)) for count in range(1, 9)},
    view.BLANK: ("blank", Message("Open, number not shown")),
    view.HIDDEN: ("hidden", Message("Covered")),
    view.FLAG: ("flag", Message("Flag")),
    view.QUESTION: ("question", Message("Question mark")),
    view.MINE: ("mine", Message("Mine")),
    view.EXPLODED: ("exploded", Message("Mine that was hit")),
    view.WRONG_FLAG: ("wrong-flag", Message("Wrong flag")),
}
# For each mark: how it extends a cell's name, and how the cells that bear it are listed.
MARKS: dict[Mark, tuple[Message, Message | None]] = {
    Mark.CLUE: (Message("%(cell)s, highlighted"), Message("Highlighted: %(places)s.")),
    Mark.FAILS: (Message("%(cell)s, red"), Message("Red: %(places)s.")),
    Mark.SHARED: (Message("%(cell)s, outlined"), Message("Outlined: %(places)s.")),
    Mark.KNOWN_MINE: (Message("%(cell)s, proved a mine"), Message("Flags: %(places)s.")),
    Mark.KNOWN_SAFE: (Message("%(cell)s, proved safe"), Message("Ticks: %(places)s.")),
    Mark.EARLIER_MINE: (Message("%(cell)s, proved a mine"), None),
    Mark.EARLIER_SAFE: (Message("%(cell)s, proved safe"), None),
    Mark.UNPROVED: (Message("%(cell)s, unproved"), Message("Unproved: %(places)s.")),
    Mark.IF_MINE: (Message("%(cell)s, would be a mine"), Message("Would be a mine: %(places)s.")),
    Mark.IF_SAFE: (Message("%(cell)s, would be safe"), Message("Would be safe: %(places)s.")),
    Mark.MINE: (Message("%(cell)s, a mine"), Message("A mine: %(places)s.")),
    Mark.SAFE: (Message("%(cell)s, safe"), Message("Safe: %(places)s.")),
    Mark.SAFER: (Message("%(cell)s, lowest risk"), Message("Lowest risk: %(places)s.")),
    Mark.GUESS: (Message("%(cell)s, best guess"), Message("Best guess: %(places)s.")),
    Mark.WRONG_FLAG: (Message("%(cell)s, wrong"), Message("Wrong: %(places)s.")),
    Mark.PLAYED: (Message("%(cell)s, played next"), Message("Played next: %(places)s.")),
    Mark.TRIED: (Message("%(cell)s, your choice"), Message("Your choice: %(places)s.")),
    Mark.START: (Message("%(cell)s, start here"), Message("Start here: %(places)s.")),
}
LETTERED = Message("%(cell)s (%(letter)s)")
RISK = Message("%(cell)s, %(percent)s%% risk")
ESTIMATED_RISK = Message("%(cell)s, about %(percent)s%% risk")
LABEL = Message("%(cell)s, row %(row)s, column %(column)s")
BY = Message("%(cell)s by %(nickname)s")
LATEST = Message("%(cell)s, latest move of %(nickname)s")
BOARD_TOO_LARGE = Message(
    "A board’s file or text can be at most 1 MB, which is far more than any board needs."
)
PAUSED = Message("Paused. Press P to resume.")

# Why a win earns less than its player might expect.
UNNAMED = Message("No nickname")
REASONS: dict[NoRecord | Forfeit, Message] = {
    NoRecord.ASSISTED: Message("No best time: you had a hint or the odds."),
    NoRecord.TESTED_FLAGS: Message(
        "No best time: at one point all your flags were placed and some were wrong. "
        "With Flag win on, that tests a guess for free."
    ),
    NoRecord.PAUSED: Message("No best time: the game was paused, or out of view for a while."),
    NoRecord.FIRST_REVEAL: Message("No best time: the first reveal won by itself."),
    Forfeit.LATE: Message("No rank or streak: a try must end within an hour after its day."),
    Forfeit.LAYOUT_KNOWN: Message(
        "No rank or streak: you have had this board in another game, which could show its layout."
    ),
}


def board_name(size: Size) -> Message:
    return size_name(size) if size.level == CUSTOM else LEVEL_NAMES[size.level]


def size_name(size: Size) -> Message:
    return Plural(
        "%(width)s×%(height)s, %(num)s mine",
        "%(width)s×%(height)s, %(num)s mines",
        size.mines,
        width=size.width,
        height=size.height,
    )
