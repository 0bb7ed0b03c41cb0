"""Geometry for the server-rendered SVG charts, in percent of their boxes."""

import math

from minesweeper.model.history import PastGame

TIMELINE_BARS = 120


class TimesChart:
    """A chart of winning times: x, y and game for each dot, and y and seconds for each tick."""

    def __init__(self, wins: list[PastGame]) -> None:
        """Lay out one or more wins from left to right, each at the height of its time."""
        slowest = max(win.clock for win in wins) / 1000
        tick = round_step(slowest / 4)
        steps = math.ceil(slowest / tick)

        def height(seconds: float) -> float:
            return round(100 - 100 * seconds / (steps * tick), 2)

        self.points = [
            (round(100 * (n + 0.5) / len(wins), 2), height(win.clock / 1000), win)
            for n, win in enumerate(wins)
        ]
        self.ticks = [(height(n * tick), n * tick) for n in range(steps + 1)]


def thought_bars(thoughts: list[int]) -> list[tuple[float, float, float]]:
    """Return the left edge, width and height, in percent, of each bar of a replay's timeline.

    `thoughts` holds the time taken before each move. A bar shows the longest in its run of moves.
    """
    per_bar = math.ceil(len(thoughts) / TIMELINE_BARS)
    longest = max(thoughts) or 1
    bars = []
    for first in range(0, len(thoughts), per_bar):
        stretch = thoughts[first : first + per_bar]
        # The square root keeps quick moves visible beside one long think.
        height = math.sqrt(max(stretch) / longest)
        bar = first / len(thoughts), 0.8 * len(stretch) / len(thoughts), height
        bars.append((round(bar[0] * 100, 2), round(bar[1] * 100, 2), round(bar[2] * 100, 1)))
    return bars


def round_step(least: float) -> float:
    """Return the smallest 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
