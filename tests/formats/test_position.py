import pytest

from minesweeper.formats import read_position
from minesweeper.rules.size import Size
from minesweeper.rules.view import FLAG, HIDDEN, View
from tests.formats.samples import GRID, MBF, refusal


def test_every_kind_of_cell_is_read():
    view = read_position(b"7x2x3\n0123456\n78HF?MH\n")
    assert view == View(Size(7, 2, 3), bytes([*range(9), HIDDEN, FLAG, FLAG, FLAG, HIDDEN]))


def test_the_header_may_have_spaces():
    assert read_position(b"2 x 1 x 1\n1H").size == Size(2, 1, 1)


def test_flags_may_outnumber_the_mines():
    assert read_position(b"3x1x1\nFFF").mines_left == -2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"1H\n1H", "Line 1 does not start a position"),
        (b"2x2\n1H\n1H", "Line 1 does not start a position"),
        (GRID.encode(), "Line 1 does not start a position"),
        (MBF, "Line 1 does not start a position"),
        (b"0x2x1\n", "size on line 1 is wrong. The width"),
        (b"2x101x1\n", "size on line 1 is wrong. The height"),
        (b"2x1x0\nHH", "size on line 1 is wrong. A board needs at least one mine and one safe"),
        (b"2x1x2\nHH", "size on line 1 is wrong. A board needs at least one mine and one safe"),
        (b"3x1x2\n1H1", "Line 1 gives a mine count of 2, but the position has 1 covered cell"),
        (b"2x2x1", "cut off after line 1"),
        (b"2x2x1\n1H\n", "cut off after line 2"),
        (b"2x2x1\n1H\n1", "Line 3 has 1 cell, but line 1 gives a width of 2"),
        (b"2x2x1\n1H\n1H\n1H", "Line 4 comes after the end"),
        (b"2x2x1\n1H\n9H", "Line 3 has an unknown character, “9”"),
        (b"2x2x1\n1,,H\n1,H", "Line 2 has an empty cell"),
    ],
)
def test_a_refusal_names_its_cause(data, cause):
    assert cause in refusal(data, read_position)
