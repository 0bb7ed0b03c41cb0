"""Whether a won game's clock ran unbroken, which a best time needs."""

from collections.abc import Sequence

from minesweeper.model.game import Game
from minesweeper.rules.events import Control, Event

# A reload stops the clock too, but for less than this many milliseconds.
SHORTEST_PAUSE = 1000


def was_paused(game: Game, events: Sequence[Event]) -> bool:
    """Return whether the player pressed Pause, or the clock stood still as on a hidden page."""
    if any(event.kind is Control.PAUSE for event in events):
        return True
    first_reveal = next(event for event in reversed(events) if not event.clock)
    # The clock may have started later, once the answer to that reveal was in view.
    started_at = max(first_reveal.at, game.stopwatch.started_at or 0)
    return events[-1].at - started_at - game.clock >= SHORTEST_PAUSE
