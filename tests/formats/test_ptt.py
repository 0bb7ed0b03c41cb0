import pytest

from minesweeper.formats import read_board
from minesweeper.rules.layout import Layout
from tests.formats.samples import LAYOUT, LINK, WRONG_LENGTH, refusal


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/#/game/board-editor?b=54&m=40h8",
        "https://example.org/?lang=en#b=54&m=40h8",
        "https://example.org/?m=40h8&tab=1&b=54#top",
        "https://example.org/?b=54&amp;m=40h8",
        "?b=0504&m=40h8",
        "b=005004&m=40h8",
        f"<{LINK}>",
        f"[{LINK}]({LINK})",
        f"Have a look at {LINK}, it is a good one.",
        "https://example.org/?b=54&m=40\nh8",
    ],
)
def test_forms_of_a_link(text):
    assert read_board(text).layout == LAYOUT


@pytest.mark.parametrize(
    ("code", "digits", "width", "height"),
    [
        ("1", "g" + "0" * 15 + "g", 9, 9),
        ("2", "g" + "0" * 50 + "g", 16, 16),
        ("3", "g" + "0" * 94 + "1", 30, 16),
        ("13", "k", 1, 3),
        ("210", "g001", 2, 10),
        ("20100", "g" + "0" * 398 + "1", 20, 100),
        ("100001", "g" + "0" * 18 + "1", 100, 1),
    ],
)
def test_sizes_with_a_mine_in_the_first_and_last_cells(code, digits, width, height):
    layout = read_board(f"?b={code}&m={digits}").layout
    assert layout == Layout.of(width, height, [0, width * height - 1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://example.org/board", "Line 1 has no “b=”"),
        ("https://example.org/?b=54", "Line 1 has no “m=”"),
        ("?b=4&m=40h8", "line 1, “b=” must be"),
        ("?b=²²&m=g", "line 1, “b=” must be"),
        ("?b=&m=40h8", "line 1, “b=” must be"),
        ("?b=04&m=40h8", "size on line 1 is wrong. The width"),
        ("?b=001101&m=40h8", "size on line 1 is wrong. The height"),
        ("?b=54&m=40h", f"Line 1 {WRONG_LENGTH} 4 characters, not 3"),
        ("?b=54&m=40h80", f"Line 1 {WRONG_LENGTH} 4 characters, not 5"),
        ("?b=54&m=40w8", "Line 1 has an unknown character, “w”"),
        ("?b=22&m=h", "Line 1 puts a mine off the board"),
        ("?b=22&m=0", "at least one mine"),
        ("?b=22&m=g ?b=22&m=8", "Line 1 gives “m=” twice"),
        (f"{LINK}\n{LINK}", "Line 2 comes after the end"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)
