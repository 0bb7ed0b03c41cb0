"""The daily challenge's boards, and each player's one entry for a board."""

from typing import NamedTuple

from minesweeper.rules.layout import Layout
from minesweeper.rules.size import Cell


class DailyBoard(NamedTuple):
    layout: Layout
    start: Cell


class Entry(NamedTuple):
    game_id: str
    nickname: str | None
    ranked_time: int | None  # Set while the try stands in the ranking.
    removed: bool
    status: str
    clock: int
    replay: str | None
