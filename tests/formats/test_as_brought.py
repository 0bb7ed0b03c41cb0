"""Boards as people bring them from exercises, chats and other programs."""

import re

import pytest

from minesweeper.formats import read_board, read_position, write_grid
from minesweeper.formats.replays import read_recording
from tests.formats.samples import GAME_ID, GRID, HEX, LAYOUT, LINK, MBF, POSITION, refusal
from tests.support.boards import SMALL, layout_of
from tests.support.replay_files import ONE_OF_EACH, needs_real_files, real_files

TOP_RIGHT = "..*/..."


def drawn(text):
    """`/` is a line break."""
    text = text.replace("/", "\n")
    board = read_board(text)
    assert read_board(text.replace("\n", "\r\n").encode("utf-16")) == board
    return "/".join(write_grid(board.layout).split())


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("*1 /11 /   ", "*../.../..."),
        ("Exercise 4/   / 11/ 1*/", ".../.../..*"),
        ("1*3*1/13*31/ 2*2 / 111 ", ".*.*./..*../..*../....."),
        (" * * /  *  /  *  /     ", ".*.*./..*../..*../....."),
        ("* *", "*.*"),
        ("* /* ", "*./*."),
        ("*1 1*/11 11", "*...*/....."),
        ("* 1  /1 1  /     ", "*../.../..."),
        ("*1␣/11␣/␣␣␣", "*../.../..."),
        ("3 3/*1 /11 /   ", "*../.../..."),
        # Here they cannot be cells.
        ("* 1/1 1", "*./.."),
        ("*, 1/1,1", "*./.."),
        (" *1/ 11", "*./.."),
        ("    *1/    11", "*./.."),
        ("*. /.. /   ", "*./.."),
    ],
)
def test_spaces_are_read_as_cells_only_where_they_can_be(text, grid):
    assert drawn(text) == grid


@pytest.mark.parametrize(
    "text", ["*1 /11 ", " 1*/ 11", "    1*/    11", "1*3*1/13*31/ 2*2/ 111", " * */  *"]
)
def test_doubtful_spaces_are_named(text):
    assert "spaces" in refusal(text.replace("/", "\n"))


@pytest.mark.parametrize("size", ["2 3", "3 2", "3x2", "2 × 3", "3,2", "3 2 1", "3x2x1", "3\t2"])
@pytest.mark.parametrize("rows", [TOP_RIGHT, "0 1 */0 1 1", "019/011", "__💣/___"])
def test_a_size_line_may_stand_above_a_grid(size, rows):
    assert drawn(f"{size}/{rows}") == TOP_RIGHT
    assert drawn(f"My board/{size}/{rows}/Saved by some program") == TOP_RIGHT


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("2 2/**/..", "**/.."),
        ("2 2/* */. .", "**/.."),
        ("2 2/**/22", "**/.."),
        ("1 2/*.", "*."),
        ("3x2/**./...", "**./..."),
        # Written like the other rows, with numbers that are right.
        ("2 2/* */2 2", "../**/.."),
        ("1 1/* ./. .", "../*./.."),
    ],
)
def test_a_size_line_is_told_from_a_row(text, grid):
    assert drawn(text) == grid


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 3/..*/...", "Line 1 does not give the size of the grid below it, which is 3×2"),
        ("1 1/*./..", "Line 1 does not give the size"),
        ("3 2 2/..*/...", "which is 3×2 with 1 mine"),
        ("3 2/..*/.?.", "Line 3 has an unknown character"),
        ("3 2/..*/.../Next/*./..", "Line 5 comes after the end"),
        ("3 2/__💣/___/Next/💣_", "Line 5 comes after the end"),
        ("3x2x1/02?/011", "marks cannot be its mines. Line 2 has 2 in column 2"),
        ("3x2x1/00?/011", "Line 2 has 0 in column 2"),
        ("3x2x1/01?/01", "Line 3 has 2 cells"),
        ("_ 1 */. 1 1/_ _ _", "Line 2 has an unknown character, “.”"),
        ("019/021", "Line 2 has 2 in column 2"),
        ("090900", "cut off"),
        ("Title/-----/01*10/01110/00000", "Line 2 has an unknown character, “-”"),
        ("--/--*/---", "Line 1 has 2 cells"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text.replace("/", "\n"))


@pytest.mark.parametrize(
    "text",
    [
        "||:zero:||||:one:||||:bomb:||/||:zero:||||:one:||||:one:||",
        ":zero: || :one: || || :boom: ||/:zero: || :one: || || :one: ||",
        "||`0`||||`1`||||`X`||/||`0`||||`1`||||`1`||",
        "Mines: 1/0️⃣1️⃣💣/0️⃣1️⃣1️⃣",
        "⬜1️⃣💥/⬜1️⃣1️⃣",
        "_ 1 */_ 1 1",
        "--*/---",
        "\u2013\u2013*/\u2014\u2014\u2014",
        "··*/···",
        "..\\*/...",
        "019/011",
        "0,1,9/0,1,1",
        "..9/...",
        "Title/----------/..*/...",
        "3x2x1/01?/011",
        "3x2x1/hhF/hhh/Saved by some program",
    ],
)
def test_other_alphabets_and_marked_positions(text):
    assert drawn(text) == TOP_RIGHT


@pytest.mark.parametrize("comment", ["Saved by some program", "Thanks", "# 2024-11-14\nBoard 2"])
def test_lines_below_a_board_of_stated_size_are_comments(comment):
    for text in HEX, LINK, GAME_ID, f"5 4\n{GRID}":
        assert read_board(f"{text}\n{comment}").layout == LAYOUT
    assert read_position(f"{POSITION}\n{comment}".encode()) == read_position(POSITION.encode())
    assert "Line 6 comes after" in refusal(f"{POSITION}\nNext\n{POSITION}".encode(), read_position)


def test_a_board_knows_its_format():
    sources = GRID, MBF, HEX, LINK, GAME_ID, "2x1x1\n1F"
    assert [str(read_board(source).format) for source in sources] == [
        *("Text grid", "MBF", "MBF hex", "PTT link", "Tatham ID"),
        "Position with every mine marked",
    ]


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_replay_file_gives_its_board(name):
    kind = re.search("avf|evf|rmv|rawvf", name)[0].upper()
    board = read_board(ONE_OF_EACH[name])
    assert (board.layout, str(board.format)) == (layout_of(SMALL), f"{kind} replay")
    assert "MBF" not in refusal(ONE_OF_EACH[name][:40])


def test_rawvf_is_told_from_a_grid_under_its_heading():
    whole = ONE_OF_EACH["rawvf"].decode()
    assert read_board(whole).from_replay
    assert read_board(whole.replace("\n", "\r\n").encode("utf-16")).from_replay
    for text in whole.partition("Events:")[0], f"Board:\n{SMALL}":
        assert (read_board(text).layout, read_board(text).from_replay) == (layout_of(SMALL), False)


@needs_real_files
def test_real_replay_files_give_their_boards():
    files = real_files()
    assert "MVF" in refusal(files.pop("clone.mvf"))
    for name, data in files.items():
        assert read_board(data).layout == read_recording(data).layout, name


def test_mbf_that_starts_like_a_zip_archive():
    data = b"PK\3\4" + b"".join(bytes(divmod(n, 75)) for n in range(772))
    assert read_board(data).layout.size.mines == 772
