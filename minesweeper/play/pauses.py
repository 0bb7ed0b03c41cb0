"""Whether a won game's clock ran unbroken, which a best time needs."""

from collections.abc import Sequence
from itertools import pairwise

from minesweeper.model.game import Game
from minesweeper.rules.events import Control, Event
from minesweeper.rules.stopwatch import corrected

# A reload stops the clock too, but for less than this many milliseconds.
SHORTEST_PAUSE = 1000


def was_paused(game: Game, events: Sequence[Event]) -> bool:
    """Whether the player pressed Pause, or the clock stood still, as it does on a hidden page."""
    if any(event.kind is Control.PAUSE for event in events):
        return True
    readings = corrected([event.clock for event in events])
    # For each event, the moment at which an unbroken clock would have had to start.
    starts = [event.at - reading for event, reading in zip(events, readings, strict=True)]
    first = max(readings.count(0) - 1, 0)
    starts = [max(starts[first], game.stopwatch.started_at or 0), *starts[first + 1 :]]
    if any(page.reports for page in game.seats[0].pages.values()):
        return starts[-1] - starts[0] >= SHORTEST_PAUSE
    # Without JavaScript the clock stands still after every move, while the next page loads.
    return any(later - earlier >= SHORTEST_PAUSE for earlier, later in pairwise(starts))
