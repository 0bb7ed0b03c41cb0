"""The charts of Progress, with positions in percent of their boxes."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.messages import Message
from minesweeper.model.progress import Dated
from minesweeper.model.rating import RatingChange
from minesweeper.play.history.progress import Progress
from minesweeper.runtime.clock import DAY
from minesweeper.web.words.names import LEVEL_NAMES
from minesweeper.web.words.numbers import decimal, in_percent

# A rolling average takes this many dots.
ROLLING_GAMES = 12
ROLLING_STRETCHES = 5


class Measure(NamedTuple):
    """What one chart shows, and how its values are worked out from a tally and written."""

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
    Measure("rate", Message("3BV/s"), "rate", "paced", 0.001, 2, decimal),
    Measure("efficiency", Message("Efficiency"), "efficiency", "paced", 0.01, 0, in_percent),
    Measure("accuracy", Message("Accuracy"), "accurate", "graded", 100, 1, in_percent, True),
    Measure("win-rate", Message("Win rate"), "won", "played", 100, 0, in_percent, True),
]


class Dot(NamedTuple):
    """One game's or stretch's date and value, and the rolling average up to it."""

    at: int
    value: float
    average: float


class Trend:
    """One measure's chart. Positions are in percent of its width and height."""

    def __init__(self, measure: Measure, dots: list[Dot], window: int, by_date: bool) -> None:
        """`window` is how many dots are averaged. Unless `by_date`, they are evenly spaced."""
        self.measure, self.dots, self.window, self.by_date = measure, dots, window, by_date
        self._ticks = self._fit_ticks() if self.dots else []

    @property
    def shows_values(self) -> bool:
        """Whether dots are drawn. They are not for single games' win rates, which are 0 or 100%."""
        return self.by_date or self.measure.whole != "played"

    @property
    def ticks(self) -> list[tuple[float, Message | str]]:
        """The y, in percent from the top, and the label of each horizontal grid line."""
        return [(self.y(it), self.measure.unit(it, None)) for it in self._ticks]

    @property
    def is_cut_off(self) -> bool:
        """Whether some value is above the top of the chart, and is drawn at the top."""
        return not self.measure.is_share and max(it.value for it in self.dots) > self._ticks[-1]

    @property
    def dates(self) -> list[int]:
        """The distinct times (ms since 1970) to write under the chart's ends and middle."""
        dots = self.dots
        first, last = dots[0].at, dots[-1].at
        middle = (first + last) // 2 // DAY * DAY if self.by_date else dots[len(dots) // 2].at
        return sorted({first, middle, last})

    @property
    def first_average(self) -> float | None:
        """The first rolling average that has `window` dots in it, or None if no dot follows it."""
        return self.dots[self.window - 1].average if len(self.dots) > self.window else None

    @property
    def places(self) -> list[tuple[float, float, float]]:
        """For each dot: its x, the y of its value, and the y of its average."""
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
        """Return how far below the chart's top a value is drawn, from 0 to 100."""
        low, high = self._ticks[0], self._ticks[-1]
        return round(100 * (high - min(max(value, low), high)) / (high - low), 1)

    def words(self, value: float) -> Message | str:
        """Return a value as text, rounded and with the measure's unit."""
        return self.measure.unit(round(value, self.measure.decimals), self.measure.decimals)

    def _fit_ticks(self) -> list[float]:
        shown = [dot.average for dot in self.dots]
        shown += [dot.value for dot in self.dots if self.shows_values]
        low, high = min(shown), max(shown)
        # One game left running over lunch must not flatten all the others.
        if not self.measure.is_share:
            high = min(high, 4 * sorted(dot.value for dot in self.dots)[len(self.dots) // 2])
        step = _round_step(max(high - low, high / 25, 4 if self.measure.is_share else 0.1) / 4)
        last = max(math.ceil(round(high / step, 6)), 1)
        return [n * step for n in range(min(int(low // step), last - 1), last + 1)]


def _round_step(least: float) -> float:
    """Return the smallest 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def trends(progress: Progress) -> list[Trend]:
    """Return a chart for each measure. One that no game counts in has no dots."""
    return [_trend(measure, progress) for measure in MEASURES]


def rating_trend(subject: str, changes: list[RatingChange]) -> Trend:
    """Return the chart of a rating, with a dot for each change."""
    level = LEVEL_NAMES.get(subject)
    name = Message("Races: %(level)s", level=level) if level else Message("Puzzles")
    measure = Measure(subject, name, "", "", 1, 0, lambda value, _: decimal(value, 0))
    dots = [Dot(it.at, it.rating.points, it.rating.points) for it in changes]
    return Trend(measure, dots, 1, by_date=False)


def _trend(measure: Measure, progress: Progress) -> Trend:
    window = ROLLING_STRETCHES if progress.days else ROLLING_GAMES
    dated = {"timed": progress.wins, "paced": progress.paced}.get(measure.whole, progress.games)
    # Single games come in bursts, so they stand side by side.
    return Trend(measure, _dots(measure, dated, window), window, by_date=bool(progress.days))


def _dots(measure: Measure, dated: Sequence[Dated], window: int) -> list[Dot]:
    """Return the dots of a measure. In the average, each weighs as much as its games."""
    known = [it for it in dated if getattr(it.tally, measure.whole)]
    parts = [getattr(it.tally, measure.part) * measure.scale for it in known]
    wholes = [getattr(it.tally, measure.whole) for it in known]
    dots = []
    for n, it in enumerate(known):
        rolling = slice(max(n + 1 - window, 0), n + 1)
        dots.append(Dot(it.at, parts[n] / wholes[n], sum(parts[rolling]) / sum(wholes[rolling])))
    return dots
