"""What was last drawn for seats that have help on, so that an answer holds only what differs.

The log cannot say which figures and marks a move changed: they come from the solver, after the
commit. Where this process did not draw every version since a page's own, the page gets all cells.
"""

import threading
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from cachetools import LRUCache

from minesweeper.rules.size import Cell

# Some 5 MB, or 600 expert boards.
KEPT_CELLS = 300_000


@dataclass(slots=True)
class _Trail:
    since: int
    version: int
    looks: Sequence[Hashable]
    changed_at: list[float]  # For each cell, the latest version at which its look changed.


class Drawn:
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
        """Note the looks at `version`, which one request has brought the game to from `before`.

        Returns the cells that may differ on a page at `shown` or any later version, since other
        answers may reach it first. None if that is not known.
        """
        with self._lock:
            trail = self._trails.get(seat)
            if trail and trail.version > version:
                return None
            if not trail or trail.version not in (before, version):
                self._trails[seat] = _Trail(version, version, looks, [version] * len(looks))
                return None
            # Advice that was put off changes a version's looks, and a page may have either.
            when = version + 0.5 if trail.version == version else version
            for cell, (was, now) in enumerate(zip(trail.looks, looks, strict=True)):
                if was != now:
                    trail.changed_at[cell] = when
            trail.version, trail.looks = version, looks
            if shown is None or not trail.since <= shown <= version:
                return None
            return {cell for cell, at in enumerate(trail.changed_at) if at > shown}
