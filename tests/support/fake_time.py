"""The machine's two clocks, under a test's control."""

from minesweeper.runtime import clock


class FakeTime:
    def __init__(self, patch=setattr, now=1_800_000_000_000):
        """It starts on 15 January 2027, at 08:00 UTC."""
        self.now, self.monotonic = now, 0
        patch(clock, "time_ns", lambda: self.now * 1_000_000)
        patch(clock, "monotonic_ns", lambda: self.monotonic * 1_000_000)
        patch(clock, "_ahead", 0)

    def advance(self, seconds=0.0, days=0):
        passed = round(seconds * 1000) + days * clock.DAY
        self.now += passed
        self.monotonic += passed

    def set_back(self, seconds, *, unseen=False):
        """`unseen` is while the server is stopped, or like a change to another machine."""
        clock.steady()
        self.now -= round(seconds * 1000)
        if unseen:
            clock._ahead = 0
