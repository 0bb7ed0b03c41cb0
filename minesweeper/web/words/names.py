"""The names of levels, boards and results, and sentences that several pages share."""

from minesweeper.messages import Message, Plural
from minesweeper.model.daily import Forfeit
from minesweeper.model.game import NoRecord
from minesweeper.rules.minefield import Status
from minesweeper.rules.options import SWITCHES, BoardKind
from minesweeper.rules.size import CUSTOM, Size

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
BOARD_TOO_LARGE = Message(
    "A board’s file or text can be at most 1 MB, which is far more than any board needs."
)
# Each kind of board's name, and the line that explains it.
KIND_WORDS = {
    BoardKind.CLASSIC: (Message("Classic"), Message("A random board. You may have to guess.")),
    BoardKind.FAIR: (SWITCHES["fair"].label, SWITCHES["fair"].help),
    BoardKind.NO_GUESS: (SWITCHES["no_guess"].label, SWITCHES["no_guess"].help),
}
PAUSED = Message("Paused. Press %(key)s to resume.")
# Why a win earns no best time, or a daily try no rank.
REASONS: dict[NoRecord | Forfeit, Message] = {
    NoRecord.ASSISTED: Message("No best time: you had a hint, the odds or auto-flag."),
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
    """Return the name of the size's level, or the dimensions and mine count of a custom size."""
    return size_name(size) if size.level == CUSTOM else LEVEL_NAMES[size.level]


def racer_name(nickname: str | None, bot: int | None) -> Message | str:
    """Return what a room's member is called: a bot by its rating, and a person by any nickname."""
    if bot:
        return Message("Bot %(rating)s", rating=str(bot))
    return nickname or Message("Removed player")


def size_name(size: Size) -> Message:
    """Return the dimensions and mine count in words, such as "9×9, 10 mines"."""
    return Plural(
        "%(width)s×%(height)s, %(num)s mine",
        "%(width)s×%(height)s, %(num)s mines",
        size.mines,
        width=size.width,
        height=size.height,
    )
