"""Adding up stretches of time that may overlap, and may be reported late and in any order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

# A start and an end, in milliseconds.
Span = tuple[int, int]

# Only the latest gaps are remembered. A late report cannot fill an older one.
MOST_GAPS = 32


@dataclass(slots=True)
class Stopwatch:
    """Adds up spans of time, and counts no moment twice.

    Each moment from the start up to `latest` is either `counted` or lies in one of the `gaps`.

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
        """The time at which it was started, or None once it holds as many gaps as it can keep."""
        if len(self.gaps) == MOST_GAPS:
            return None
        return self.latest - self.counted - sum(until - since for since, until in self.gaps)

    def count(self, since: int, until: int) -> None:
        """Add to the total whatever part of the span from `since` to `until` is not counted yet.

        Time before the start, or in a gap older than the latest `MOST_GAPS`, is ignored.
        """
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
        """Return the total as it would be with the `assumed` spans too, without adding them."""
        trial = Stopwatch(self.latest, self.counted, self.gaps.copy())
        for span in assumed:
            trial.count(*span)
        return trial.counted


def corrected(readings: Sequence[int]) -> list[int]:
    """Return a log's clock readings, each lowered so that it is not above any later one.

    A reading is too high if a page was assumed to be in view, and later reported that it was not.

    >>> corrected([0, 900, 400, 700])
    [0, 400, 400, 700]
    """
    return list(accumulate(reversed(readings), min))[::-1]
