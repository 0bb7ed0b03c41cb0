"""Boards in and out, in the formats of other Minesweeper programs. See docs/formats.md.

Whatever cannot be read raises `BoardError`, with a sentence for the player.
"""

from minesweeper.formats.board import Board
from minesweeper.formats.detect import read_board
from minesweeper.formats.grid import write_grid
from minesweeper.formats.mbf import write_mbf
from minesweeper.formats.position import read_position
from minesweeper.formats.tatham import write_tatham

__all__ = ["Board", "read_board", "read_position", "write_grid", "write_mbf", "write_tatham"]
