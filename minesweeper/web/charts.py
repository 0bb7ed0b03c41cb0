"""Geometry for the server-rendered SVG charts, in percent of their boxes."""

import math
from dataclasses import dataclass

from minesweeper.model.history import PastGame

TIMELINE_BARS = 120


@dataclass(frozen=True)
class TimesChart:
    points: list[tuple[float, float, PastGame]]
    ticks: list[tuple[float, float]]  # With their seconds.


def times_chart(wins: list[PastGame]) -> TimesChart:
    slowest = max(win.clock for win in wins) / 1000
    tick = round_step(slowest / 4)
    steps = math.ceil(slowest / tick)

    def height(seconds: float) -> float:
        return round(100 - 100 * seconds / (steps * tick), 2)

    return TimesChart(
        [
            (round(100 * (n + 0.5) / len(wins), 2), height(win.clock / 1000), win)
            for n, win in enumerate(wins)
        ],
        [(height(n * tick), n * tick) for n in range(steps + 1)],
    )


def thought_bars(thoughts: list[int]) -> list[tuple[float, float, float]]:
    """Left, width and height of a bar for the longest thought in each stretch of the game."""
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
    """The first of 1, 2, 5, 10, 20... (or tenths of them) that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
