"""The words of Progress."""

from collections import Counter

from minesweeper.messages import Message, Plural
from minesweeper.model.progress import DEALT, IMPORTED, NO_GUESS
from minesweeper.rules.size import LEVELS
from minesweeper.web.words.names import LEVEL_NAMES

# The names of each choice on the page.
CHOICES = {
    "level": {"8x8": Message("8×8")} | {level: LEVEL_NAMES[level] for level in LEVELS},
    "games": {
        DEALT: Message("Dealt here"),
        NO_GUESS: Message("No guessing"),
        IMPORTED: Message("Imported"),
    },
    "span": {
        "games": Message("Latest games"),
        "month": Message("Month"),
        "year": Message("Year"),
        "all": Message("All time"),
    },
}


def endings(counted: Counter[str]) -> list[tuple[str, int, Message]]:
    """Return each cause of a loss with its count and its words, the commonest first."""
    return [(ending, count, _ending(ending, count)) for ending, count in counted.most_common()]


def _ending(ending: str, count: int) -> Message:
    match ending:
        case "blunder":
            return Plural("%(num)s blunder", "%(num)s blunders", count)
        case "needless":
            return Plural("%(num)s needless guess", "%(num)s needless guesses", count)
        case "forced":
            return Plural("%(num)s forced guess", "%(num)s forced guesses", count)
        case "chord":
            return Plural("%(num)s chord on a wrong flag", "%(num)s chords on a wrong flag", count)
    return Plural("%(num)s that could not be graded", "%(num)s that could not be graded", count)
