"""Adding up stretches of time that may overlap, and may be reported late and in any order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

# From and until, in milliseconds.
Span = tuple[int, int]

# A report that is later than this many other gaps can no longer fill its own.
MOST_GAPS = 32


@dataclass(slots=True)
class Stopwatch:
    """Each moment from the start up to `latest` is either counted or lies in one of the `gaps`.

    >>> watch = Stopwatch(latest=100)
    >>> for span in (90, 110), (130, 140), (105, 120):
    ...     watch.count(*span)
    >>> watch
    Stopwatch(latest=140, counted=30, gaps=[(120, 130)])
    """

    latest: int
    counted: int = 0
    gaps: list[Span] = field(default_factory=list)

    @property
    def started_at(self) -> int | None:
        """When it was started, unless it has had too many gaps to remember them all."""
        if len(self.gaps) == MOST_GAPS:
            return None
        return self.latest - self.counted - sum(until - since for since, until in self.gaps)

    def count(self, since: int, until: int) -> None:
        """Count whatever part of a span is not counted yet."""
        if until <= since:
            return
        if until > self.latest:
            self.gaps.append((self.latest, until))
            self.latest = until
        left = []
        for begin, end in self.gaps:
            self.counted += max(min(end, until) - max(begin, since), 0)
            if begin < since:
                left.append((begin, min(end, since)))
            if end > until:
                left.append((max(begin, until), end))
        self.gaps = left[-MOST_GAPS:]

    def reading(self, assumed: Iterable[Span]) -> int:
        """What would be counted with these spans too. The stopwatch is left as it is."""
        trial = Stopwatch(self.latest, self.counted, self.gaps.copy())
        for span in assumed:
            trial.count(*span)
        return trial.counted


def corrected(readings: Sequence[int]) -> list[int]:
    """A log's readings, with none above a later one.

    One is too high if a page that was assumed to be in view later said otherwise.

    >>> corrected([0, 900, 400, 700])
    [0, 400, 400, 700]
    """
    return list(accumulate(reversed(readings), min))[::-1]
