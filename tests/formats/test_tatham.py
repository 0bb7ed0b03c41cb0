import os
import shutil
import subprocess

import pytest

from minesweeper.formats import Board, read_board, write_tatham
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import Size
from tests.formats.samples import LAYOUT, WRONG_LENGTH, refusal
from tests.support.needs import missing

# Printed by `sgt-mines --generate`, version 20230122, for the size beside each.
BEGINNER = "9x9:6,2,mabf989a797957c27c6020"
REAL_IDS = [
    (Size(9, 9, 10), BEGINNER),
    (Size(5, 5, 3), "5x5:3,1,m9dee3c8"),
    (Size(6, 6, 5), "6x6:5,1,m35585592e"),
    (Size(10, 7, 9), "10x7:1,3,m80dd44dd1a077023f4"),
    (Size(1, 20, 3), "1x20:0,5,m8bddb"),
    (
        Size(16, 16, 40),
        "16x16:10,14,m81ec80e510637c3496d2a865edd4d846b5ed54b1c666abbfa65cb89afa5b79c7",
    ),
    (
        Size(30, 16, 99),
        "30x16:21,10,m5f017d5c9fc18f8b2fc90329d9d0931bba596d8ec31f958bfb56f95fd32e524e3dd7786a"
        "3d1e691fbce70669af42bd6b67e8d5d06f86ca34f76684d0",
    ),
]


def sgt_mines(count, description):
    program = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not program:
        missing("sgt-mines, from sgt-puzzles")
    command = [program, "--generate", str(count), description]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def check_real_id(game_id, size):
    # A wrong unmasking would mine about half the cells, the start's neighbours among them.
    board = read_board(game_id)
    col, row, _ = game_id.partition(":")[2].split(",")
    assert board.layout.size == size
    assert board.start == size.cell(int(row), int(col))
    assert board.layout.counts[board.start] == 0
    assert write_tatham(board.layout, board.start) == game_id


@pytest.mark.parametrize(("size", "game_id"), REAL_IDS)
def test_recorded_ids_from_the_game_are_read(size, game_id):
    check_real_id(game_id, size)


@pytest.mark.parametrize(
    "size", [Size(30, 16, 99), Size(100, 100, 1500), *(Size(w, 5, 6) for w in range(4, 12))]
)
def test_ids_fresh_from_the_game_are_read(size):
    game_ids = sgt_mines(3, f"{size.width}x{size.height}n{size.mines}a#1")
    assert len(game_ids) == 3
    for game_id in game_ids:
        check_real_id(game_id, size)


@pytest.mark.parametrize(
    ("layout", "start"),
    [
        (LAYOUT, None),
        (LAYOUT, 19),
        (Layout.of(3, 3, [0]), 8),
        (Layout.of(1, 12, [0]), 11),
        (Layout.of(4, 4, range(15)), 15),
        (Layout.of(100, 100, range(0, 10_000, 7)), 1),
    ],
)
def test_the_game_accepts_our_ids(layout, start):
    game_id = write_tatham(layout, start)
    assert sgt_mines(1, game_id) == [game_id]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("5x4:20228", None),
        ("5x4n4:u20228", None),
        ("5x4n4aX1Y2:u20228", None),
        ("5x4:0,0,20228", 0),
        ("5x4:4,1,u20228", 9),
        ("5x4: 4, 1, u20228", 9),
        ("5x4:4;1;u20228;", 9),
        ("Game ID: 5x4:4,1,u20228.", 9),
        ("5x4:4,1,u202\n28", 9),
        ("https://example.org/puzzles/mines.html#5x4:4,1,u20228", 9),
        ("https://example.org/puzzles/mines.html#5x4%3A4%2C1%2Cu20228", 9),
    ],
)
def test_forms_of_an_id(text, start):
    assert read_board(text) == Board(LAYOUT, start)


def test_a_masked_id_in_upper_case():
    assert read_board(BEGINNER.upper()) == read_board(BEGINNER)


def test_padding_under_the_mask_is_cleared():
    assert read_board(BEGINNER[:-1] + "7") == read_board(BEGINNER)


def test_a_start_on_a_mine_is_not_written():
    assert write_tatham(LAYOUT, 2) == write_tatham(LAYOUT, None)


@pytest.mark.parametrize("text", ["9x9n10#12345", "9x9#seed", "9x9:r10,u,8cb2f0", "9X9:R10,U,8CB2"])
def test_an_id_without_a_layout_says_where_to_get_one(text):
    assert "line 1 holds no layout" in refusal(text)
    assert "first click" in refusal(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5x4:", f"Line 1 {WRONG_LENGTH} 5 characters, not 0"),
        ("My board\n5x4:u2022", f"Line 2 {WRONG_LENGTH} 5 characters, not 4"),
        ("5x4:u202280", f"Line 1 {WRONG_LENGTH} 5 characters, not 6"),
        ("5x4:u20g28", "Line 1 has an unknown character, “g”"),
        ("5x4:-1,0,u20228", "Line 1 has an unknown character, “-”"),
        ("5x4:5,0,u20228", "start cell on line 1 is off"),
        ("5x4:0,4,u20228", "start cell on line 1 is off"),
        ("5x4:2,0,u20228", "start cell on line 1, row 1, column 3, is a mine"),
        ("0x4:u2", "size on line 1 is wrong. The width"),
        ("1x101:u2", "size on line 1 is wrong. The height"),
        ("3x3:u804", "Line 1 puts a mine off the board"),
        ("3x3:u000", "at least one mine"),
        ("9x9n10:mabf989a797957c27c6120", "not the number after its “n”"),
        (f"{BEGINNER}\n{BEGINNER}", "Line 2 comes after the end"),
        (f"{BEGINNER} {BEGINNER}", "Line 1 has two Tatham IDs"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)
