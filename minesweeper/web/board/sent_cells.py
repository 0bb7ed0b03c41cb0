"""Remembering how cells were last sent to players with help on, so that only changes are sent.

The log cannot say which odds and marks a move changed: they come from the solver, after the commit.
If this process did not draw every version since a page's own, the page gets all cells.
"""

import threading
from array import array
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from operator import is_not

from cachetools import LRUCache

from minesweeper.rules.size import Cell

# Some 3 MB, or 600 expert boards.
KEPT_CELLS = 300_000
# A page has five requests under way at most.
KEPT_CHANGES = 8


@dataclass(slots=True)
class _Trail:
    since: float  # All changes after this version are listed.
    version: int
    looks: Sequence[Hashable]
    changes: list[tuple[float, "array[Cell]"]] = field(default_factory=list)


class Drawn:
    """A bounded, thread-safe memory of each seat's cell looks, and of their latest changes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._trails: LRUCache[Hashable, _Trail] = LRUCache(
            KEPT_CELLS, lambda trail: max(len(trail.looks), 100)
        )

    def changed_since(
        self,
        seat: Hashable,
        looks: Sequence[Hashable],
        before: int,
        version: int,
        shown: int | None,
    ) -> set[Cell] | None:
        """Remember how a player's cells look now, and return those changed since version `shown`.

        `seat` is a key for the player and game. The request has brought the game from version
        `before` to `version`, and the page shows `shown`. None means that all cells must be sent:
        `shown` is None, or not every version since it is remembered.
        """
        with self._lock:
            trail = self._trails.get(seat)
            if trail and trail.version > version:
                return None
            if not trail or trail.version not in (before, version):
                self._trails[seat] = _Trail(version, version, looks)
                return None
            # Late advice changes the looks without a new version. Dating it half a version later
            # also sends it to pages that already show this one.
            when = version + 0.5 if trail.version == version else version
            # Most looks are the very same objects as before, which is quicker to find out.
            others = compress(count(), map(is_not, trail.looks, looks))
            if changed := array("H", [it for it in others if trail.looks[it] != looks[it]]):
                trail.changes.append((when, changed))
            if len(trail.changes) > KEPT_CHANGES:
                trail.since, _ = trail.changes.pop(0)
            trail.version, trail.looks = version, looks
            if shown is None or not trail.since <= shown <= version:
                return None
            return set[Cell]().union(*(cells for at, cells in trail.changes if at > shown))
