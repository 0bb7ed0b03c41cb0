"""Telling when more players move than this process can keep up with."""

import time
from collections import deque

# The server is full while this many moves, within this many seconds, have each been this slow. One
# player's heavy work or a class that starts together stays far below that.
MANY_MOVES = 300
RECENT_SECONDS = 5
SLOW_SECONDS = 0.25


class Crowding:
    """Remembers when the latest slow moves were answered."""

    def __init__(self) -> None:
        self._slow = deque[float](maxlen=MANY_MOVES)

    def note_answer(self, arrived: float) -> None:
        """Note that a move has just been answered which arrived at this `time.monotonic`."""
        if (now := time.monotonic()) - arrived >= SLOW_SECONDS:
            self._slow.append(now)

    @property
    def is_full(self) -> bool:
        """Whether 300 moves in the last five seconds have each taken a quarter of a second."""
        return len(self._slow) == MANY_MOVES and self._slow[0] > time.monotonic() - RECENT_SECONDS
