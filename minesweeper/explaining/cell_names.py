"""What a screen reader calls a cell: its state, its mark, its risk and its place."""

from minesweeper.explaining.notes import Mark
from minesweeper.messages import Message
from minesweeper.rules import view

STATES: dict[int, Message | str] = {
    0: Message("Empty"),
    **{count: str(count) for count in range(1, 9)},
    view.BLANK: Message("Open, number not shown"),
    view.HIDDEN: Message("Covered"),
    view.FLAG: Message("Flag"),
    view.QUESTION: Message("Question mark"),
    view.MINE: Message("Mine"),
    view.EXPLODED: Message("Mine that was hit"),
    view.WRONG_FLAG: Message("Wrong flag"),
}
# For each mark: what it adds to a cell's name, and the sentence that lists the marked cells.
MARKS: dict[Mark, tuple[Message, Message | None]] = {
    Mark.CLUE: (Message("%(cell)s, highlighted"), Message("Highlighted: %(places)s.")),
    Mark.FAILS: (Message("%(cell)s, red"), Message("Red: %(places)s.")),
    Mark.SHARED: (Message("%(cell)s, outlined"), Message("Outlined: %(places)s.")),
    Mark.KNOWN_MINE: (Message("%(cell)s, proved a mine"), Message("Known mines: %(places)s.")),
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
