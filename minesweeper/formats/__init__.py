"""Boards in and out, in the formats of other Minesweeper programs. See docs/formats.md.

Whatever cannot be read raises `BoardError`, with a sentence for the player.
"""

from minesweeper.formats.boards.detect import Board, read_board
from minesweeper.formats.boards.mbf import write_mbf
from minesweeper.formats.boards.position import read_position
from minesweeper.formats.boards.tatham import write_tatham
from minesweeper.formats.boards.text_grid import write_grid

__all__ = ["Board", "read_board", "read_position", "write_grid", "write_mbf", "write_tatham"]
