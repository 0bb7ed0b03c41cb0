import pytest

from minesweeper.formats import read_board, read_position
from tests.formats.samples import GAME_ID, GRID, HEX, LAYOUT, LINK, MBF, POSITION, TEXTS, refusal

MEGABYTE = 1024 * 1024


@pytest.mark.parametrize("source", ["", b"", " \r\n", b"\xff\xfe", "```\n```"])
def test_empty_input_is_refused(source):
    assert "empty" in refusal(source)


def test_prose_is_refused_with_its_line():
    assert "Line 2 does not start a board" in refusal("\nDear all,\nhere it is.")


@pytest.mark.parametrize(
    "text", [POSITION, "3x3x2\n000\n011\nH1F", "2x2x1\nhh\nhh", "5x2x1\n0001H\n00011"]
)
def test_a_position_is_not_a_layout(text):
    assert "Line 1 starts a position" in refusal(text)
    assert "Line 2 starts a position" in refusal(f"Stuck here\n{text}".encode("utf-16"))


@pytest.mark.parametrize("second", [HEX, LINK, GAME_ID])
@pytest.mark.parametrize("first", TEXTS.values())
def test_two_boards_are_refused(first, second):
    refusal(f"{first}\n\n{second}")


def test_a_link_above_a_grid_is_its_title():
    assert read_board(f"{LINK}\n*.").layout.size.cells == 2


@pytest.mark.parametrize("source", [MBF, HEX, LINK, GAME_ID])
def test_a_board_cut_off_anywhere_is_refused(source):
    for length in range(len(source)):
        refusal(source[:length])


@pytest.mark.parametrize(
    ("data", "kind"),
    [(b"PK\x03\x04\x14\0", "spreadsheet"), (b"\x89PNG\r\n", "picture"), (b"{\\rtf1", "document")],
)
def test_other_kinds_of_file_are_named(data, kind):
    assert kind in refusal(data)


def test_one_megabyte_is_the_limit():
    assert read_board(GRID.ljust(MEGABYTE)).layout == LAYOUT
    assert "1 MB" in refusal(GRID.ljust(MEGABYTE + 1))
    assert "1 MB" in refusal(POSITION.ljust(MEGABYTE + 1).encode(), read_position)
