"""The progress of an earlier game on the same board, which a player races against."""

from bisect import bisect_right
from typing import NamedTuple

from minesweeper.rules.minefield import Status


class Ghost(NamedTuple):
    """When an earlier game got how far, by its clock. It holds no cell, and no person's name."""

    times: list[int]  # At which it had solved 1%, 2% and so on of the 3BV. A win has all 100.
    ends_at: int
    bot: int | None  # The rating of the bot that played it.

    def progress(self, clock: int) -> int:
        """Return the percentage that it had solved when its clock read so many milliseconds."""
        return bisect_right(self.times, clock)

    @property
    def result(self) -> Status:
        """Whether it was won or lost in the end."""
        return Status.WON if len(self.times) == 100 else Status.LOST
