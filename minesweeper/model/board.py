"""A board that several players get: the daily's, or a round's."""

from typing import NamedTuple

from minesweeper.rules.layout import Layout
from minesweeper.rules.size import Cell


class BoardWithStart(NamedTuple):
    """A layout, and the safe cell that is opened for each player as their game begins."""

    layout: Layout
    start: Cell  # It is opened for the players.
