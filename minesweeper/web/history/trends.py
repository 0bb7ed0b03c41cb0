"""Progress's charts: each measure's dots and rolling average, in percent of their boxes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from minesweeper.messages import Message
from minesweeper.model.progress import Dated
from minesweeper.play.history.progress import Progress
from minesweeper.runtime.clock import DAY
from minesweeper.web.charts import round_step
from minesweeper.web.words.numbers import decimal, in_percent

# A rolling average takes this many dots.
ROLLING_GAMES = 12
ROLLING_STRETCHES = 5


class Measure(NamedTuple):
    key: str
    name: Message
    # The fields of a tally whose quotient it is.
    part: str
    whole: str
    scale: float
    decimals: int
    unit: Callable[[float, int | None], Message | str]
    is_share: bool = False


def _seconds(value: float, places: int | None) -> Message:
    return Message("%(seconds)s\u00a0s", seconds=decimal(value, places))


MEASURES = [
    Measure("time", Message("Time"), "time", "timed", 0.001, 2, _seconds),
    Measure("rate", Message("3BV/s"), "rate", "timed", 0.001, 2, decimal),
    Measure("efficiency", Message("Efficiency"), "efficiency", "timed", 0.01, 0, in_percent),
    Measure("accuracy", Message("Accuracy"), "accurate", "graded", 100, 1, in_percent, True),
    Measure("win-rate", Message("Win rate"), "won", "played", 100, 0, in_percent, True),
]


class Dot(NamedTuple):
    at: int
    value: float
    average: float


@dataclass
class Trend:
    measure: Measure
    dots: list[Dot]
    by_date: bool  # Single games stand side by side instead, since they come in bursts.
    window: int

    def __post_init__(self) -> None:
        self._ticks = self._fit_ticks() if self.dots else []

    @property
    def shows_values(self) -> bool:
        """A single game's win rate is all or nothing."""
        return self.by_date or self.measure.whole != "played"

    @property
    def ticks(self) -> list[tuple[float, Message | str]]:
        return [(self.y(it), self.measure.unit(it, None)) for it in self._ticks]

    @property
    def is_cut_off(self) -> bool:
        """Whether the top of the chart stands for anything higher too."""
        return not self.measure.is_share and max(it.value for it in self.dots) > self._ticks[-1]

    @property
    def dates(self) -> list[int]:
        """Those at the left, the middle and the right: days, or the times of single games."""
        dots = self.dots
        first, last = dots[0].at, dots[-1].at
        middle = (first + last) // 2 // DAY * DAY if self.by_date else dots[len(dots) // 2].at
        return sorted({first, middle, last})

    @property
    def first_average(self) -> float | None:
        """The first that has all its dots, if there are later ones to compare it with."""
        return self.dots[self.window - 1].average if len(self.dots) > self.window else None

    @property
    def places(self) -> list[tuple[float, float, float]]:
        """Across, and down for the value and for the average."""
        along = [dot.at if self.by_date else n for n, dot in enumerate(self.dots)]
        length = along[-1] - along[0]
        return [
            (
                round(100 * (at - along[0]) / length, 1) if length else 50,
                self.y(dot.value),
                self.y(dot.average),
            )
            for at, dot in zip(along, self.dots, strict=True)
        ]

    def y(self, value: float) -> float:
        low, high = self._ticks[0], self._ticks[-1]
        return round(100 * (high - min(max(value, low), high)) / (high - low), 1)

    def words(self, value: float) -> Message | str:
        return self.measure.unit(round(value, self.measure.decimals), self.measure.decimals)

    def _fit_ticks(self) -> list[float]:
        shown = [dot.average for dot in self.dots]
        shown += [dot.value for dot in self.dots if self.shows_values]
        low, high = min(shown), max(shown)
        # One game left running over lunch must not flatten all the others.
        if not self.measure.is_share:
            high = min(high, 4 * sorted(dot.value for dot in self.dots)[len(self.dots) // 2])
        step = round_step(max(high - low, high / 25, 4 if self.measure.is_share else 0.1) / 4)
        last = max(math.ceil(round(high / step, 6)), 1)
        return [n * step for n in range(min(int(low // step), last - 1), last + 1)]


def window(progress: Progress) -> int:
    return ROLLING_STRETCHES if progress.days else ROLLING_GAMES


def trends(progress: Progress) -> list[Trend]:
    """The charts of wins are left out while they are empty, which the page says once for all."""

    def trend(measure: Measure) -> Trend:
        dated = progress.wins if measure.whole == "timed" else progress.games
        dots = _dots(measure, dated, window(progress))
        return Trend(measure, dots, bool(progress.days), window(progress))

    return [it for it in map(trend, MEASURES) if it.dots or it.measure.whole != "timed"]


def _dots(measure: Measure, dated: Sequence[Dated], window: int) -> list[Dot]:
    """A day of many games weighs more in the average than a day of one."""
    known = [it for it in dated if getattr(it.tally, measure.whole)]
    parts = [getattr(it.tally, measure.part) * measure.scale for it in known]
    wholes = [getattr(it.tally, measure.whole) for it in known]
    dots = []
    for n, it in enumerate(known):
        rolling = slice(max(n + 1 - window, 0), n + 1)
        dots.append(Dot(it.at, parts[n] / wholes[n], sum(parts[rolling]) / sum(wholes[rolling])))
    return dots
