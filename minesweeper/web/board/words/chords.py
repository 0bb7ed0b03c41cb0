"""Why a chord opened nothing."""

from minesweeper.explaining.notes import Chip
from minesweeper.messages import Message, Plural


def why_no_chord(shown: int, flags: int) -> Message:
    """Return why a chord did nothing on a cell that has the number `shown`, and `flags` around."""
    if shown == flags:
        return Message("That cell is open already, and so is all that it can open.")
    if not shown:
        return Message("An empty cell touches no mine, so any flag beside it is wrong.")
    return Plural(
        "This %(number)s has %(num)s flag beside it. It opens its neighbours only when it has "
        "exactly %(shown)s.",
        "This %(number)s has %(num)s flags beside it. It opens its neighbours only when it has "
        "exactly %(shown)s.",
        flags,
        number=Chip(str(shown)),
        shown=shown,
    )
