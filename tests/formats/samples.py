"""One board in every format. Each was worked out from the format's rules, not by our writers."""

import pytest

from minesweeper.formats import read_board
from minesweeper.messages import Message
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import BoardError

LAYOUT = Layout.of(5, 4, mines=[2, 10, 14, 16])

GRID = "..*..\n.....\n*...*\n.*..."
DIGITS = "01*10\n12121\n*211*\n2*111"
MBF = bytes([5, 4, 0, 4, 2, 0, 0, 2, 4, 2, 1, 3])
HEX = "05 04 00 04\n02 00 00 02 04 02 01 03"
# The bitmap is 00100 00000 10001 01000, or 0010 0000 0010 0010 1000.
LINK = "https://example.org/zini/?b=54&m=40h8"
GAME_ID = "5x4:u20228"

TEXTS = {"grid": GRID, "digits": DIGITS, "hex": HEX, "link": LINK, "id": GAME_ID}

POSITION = "4x3x2\n01HH\n01FH\n01?H"

WRONG_LENGTH = "is cut off or too long: the mines of a board this size take"


def refusal(source, read=read_board):
    with pytest.raises(BoardError) as caught:
        read(source)
    assert isinstance(caught.value.message, Message)
    return str(caught.value)
