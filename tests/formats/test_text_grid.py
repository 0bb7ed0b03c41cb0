import pytest

from minesweeper.formats import read_board, write_grid
from minesweeper.rules.layout import Layout
from tests.formats.samples import DIGITS, GRID, LAYOUT, refusal


def test_writes_rows_of_stars_and_dots():
    assert write_grid(LAYOUT) == GRID + "\n"


@pytest.mark.parametrize("mine", "*xX")
@pytest.mark.parametrize("text", [GRID, GRID.replace(".", "0"), DIGITS, DIGITS.replace("1", ".")])
def test_spellings_of_cells(text, mine):
    assert read_board(text.replace("*", mine)).layout == LAYOUT


@pytest.mark.parametrize(
    ("text", "width", "height", "mines"),
    [
        ("*.", 2, 1, [0]),
        (".\n*", 1, 2, [1]),
        ("*\n.\n.\n*", 1, 4, [0, 3]),
        ("***\n*.*\n***", 3, 3, [0, 1, 2, 3, 5, 6, 7, 8]),
        ("...\n.*.", 3, 2, [4]),
        ("Board 1\n.\n*", 1, 2, [1]),
        ("A,B,C\n.,.,*", 3, 1, [2]),
        ("```x.\n..```", 2, 2, [0]),
        ("." * 99 + "*", 100, 1, [99]),
        (".\n" * 99 + "*", 1, 100, [99]),
        # These could pass for a size, a position's header or hex.
        ("1x1", 3, 1, [1]),
        ("1x10\n1110", 4, 2, [1]),
        ("1x2x1\n11211", 5, 2, [1, 3]),
        ("x1000000\n11000000\n00000000", 8, 3, [0]),
    ],
)
def test_a_grid_is_played_as_given(text, width, height, mines):
    assert read_board(text).layout == Layout.of(width, height, mines)
    assert read_board(text.encode()).layout == Layout.of(width, height, mines)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("*..\n..\n...", "Line 2 has 2 cells, but line 1 has 3"),
        ("*.\n...\n...", "Line 1 has 2 cells, but line 2 has 3"),
        ("\nTitle here\n```\n*..\n...\n.", "Line 6 has 1 cell,"),
        ("*..\n.o.", "Line 2 has an unknown character, “o”"),
        ("0110\n0*o0", "Line 2 has an unknown character, “o”"),
        ("*..\n.9.", "Line 2 has an unknown character, “9”"),
        ("*..\n.\x00.", "Line 2 has an unknown character, “U+0000”"),
        ("*..\n.\u202e.", "Line 2 has an unknown character, “U+202E”"),
        ("*-.\n...", "Line 1 has an unknown character, “-”"),
        ("*..\n...\nGood luck", "Line 3 has an unknown character, “G”"),
        ("*1.\n.2.", "Line 2 has 2 in column 2, but that cell touches 1 mine"),
        ("*..\n...\n\n..*\n...", "Line 3 is a gap"),
        ("*,,.\n.,.,", "Line 1 has an empty cell"),
        ("*\t.\n.\t\t.", "Line 2 has an empty cell"),
        (",*,.\n.,.,", "Line 1 has an empty cell"),
        ("*\t.\t\n\t.\t.", "Line 2 has an empty cell"),
        ("1*. 1*1\n111 111", "Line 1 separates some cells"),
        ("*" + "." * 100, "Line 1 makes the grid too large"),
        ("*\n" + ".\n" * 100, "Line 101 makes the grid too large"),
        ("...\n...", "at least one mine"),
        ("**\n**", "one safe cell"),
        ("010\n000\n001", "no mine: write * or x"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)
    assert cause in refusal(text.encode())


@pytest.mark.parametrize(
    "row",
    [
        "..?..",
        "..?.",
        "ab*..",
        "oo*oo",
        "oOoOo",
        "?????",
        "Board: ..*..",
        "Board: 01*10",
        ".,.,*,#DIV/0!,.",
        "5x5",
        "00ab*0",
        "#N/A0000",
    ],
)
def test_a_spoilt_first_row_is_not_skipped_as_a_title(row):
    assert refusal(f"{row}\n{GRID}").startswith("Line 1 ")


def test_a_spoilt_row_under_a_title_is_not_skipped_either():
    assert refusal(f"My board\nabcde\n{GRID}").startswith("Line 2 ")
