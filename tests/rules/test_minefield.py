from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.rules.layout import MINED, Layout, random_layout
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import BoardError, Size, most_mines
from minesweeper.rules.view import is_open
from tests.support.boards import SMALL, layout_of
from tests.support.real_games import real_games

OPENED = "00000 11011 .101. .212. ....."


def played(*moves, layout=SMALL, flag_win=True):
    laid = layout_of(layout)
    game = Minefield.new(laid.size, laid, flag_win=flag_win)
    for move in moves:
        kind, row, col = move.split()
        game.play(Move(kind), game.size.cell(int(row), int(col)))
    return game


def picture(game):
    text = "".join("012345678 .F?*XW"[state] for state in game.view.cells)
    width = game.size.width
    return " ".join(text[start : start + width] for start in range(0, len(text), width))


def test_a_number_opens_alone_and_a_zero_opens_its_region():
    assert picture(played("reveal 3 1")) == "..... ..... ..... .2... ....."
    assert picture(played("reveal 0 0")) == OPENED


def test_the_largest_opening_needs_no_recursion():
    layout = Layout.of(100, 100, [0])
    game = Minefield.new(layout.size, layout)
    assert len(game.play(Move.REVEAL, 9999)) == 10_000
    assert game.status is Status.WON


def test_a_flag_toggles_and_ignores_a_reveal():
    game = played("flag 2 0", "reveal 2 0")
    assert (game.status, game.view.mines_left) == (Status.READY, 2)
    assert played("flag 2 0", "flag 2 0").view.mines_left == 3
    assert picture(played("reveal 0 0", "flag 0 0")) == OPENED


def test_question_marks_cycle_and_do_not_protect_a_cell():
    assert [picture(played(*["mark 0 0"] * n))[0] for n in (1, 2, 3)] == ["F", "?", "."]
    assert picture(played("mark 0 1", "mark 0 1", "reveal 0 0")) == OPENED


def test_an_opening_leaves_a_flag_and_the_game_can_still_be_won():
    game = played("flag 0 0", "reveal 0 1", layout="....*")
    assert (picture(game), game.status, game.view.mines_left) == ("F001.", Status.PLAYING, 0)
    assert played("flag 0 0", "reveal 0 1", "flag 0 0", "reveal 0 0", layout="....*").over


def test_the_counter_goes_below_zero():
    assert played(*(f"flag 0 {col}" for col in range(5))).view.mines_left == -2


def test_a_chord_needs_exactly_its_number_of_flags():
    assert picture(played("reveal 0 0", "chord 2 1")) == OPENED
    assert picture(played("reveal 0 0", "flag 2 0", "flag 3 0", "chord 2 1")).endswith(
        "F212. ....."
    )
    assert picture(played("reveal 0 0", "flag 2 0", "chord 2 1")).endswith("F101. 1212. .....")
    assert picture(played("flag 2 0", "chord 1 0")) == "..... ..... F.... ..... ....."


def test_a_chord_on_a_zero_opens_what_a_flag_had_kept_covered():
    game = played("flag 0 0", "reveal 1 2", "flag 0 0", "chord 0 1")
    assert picture(game) == OPENED


def test_a_chord_on_a_wrong_flag_loses_and_shows_it():
    game = played("reveal 0 0", "flag 3 0", "flag 4 2", "chord 2 1")
    assert (game.status, picture(game)) == (Status.LOST, "00000 11011 X101* W212. ..F..")


def test_opening_every_safe_cell_wins_and_flags_the_mines():
    game = played("reveal 0 0", "reveal 0 2", layout=".*.")
    assert (game.status, picture(game), game.view.mines_left) == (Status.WON, "1F1", 0)


def test_flags_on_exactly_the_mines_win_only_with_the_option_and_an_open_cell():
    flags = "flag 2 0", "flag 2 4", "flag 4 2"
    assert played(*flags).status is Status.READY
    assert played("reveal 0 0", *flags, flag_win=False).status is Status.PLAYING
    assert played("reveal 0 0", "flag 4 4", *flags).status is Status.PLAYING
    for moves in [(*flags, "reveal 3 1"), ("reveal 0 0", "flag 4 4", *flags, "flag 4 4")]:
        assert picture(played(*moves)) == "00000 11011 F101F 12121 01F10"


def test_a_full_wrong_set_of_flags_is_remembered():
    wrong = "reveal 0 0", "flag 2 0", "flag 2 4", "flag 4 4"
    assert played(*wrong, "flag 4 4").tested_flags
    assert not played(*wrong[:-1]).tested_flags
    assert not played(*wrong, flag_win=False).tested_flags


@pytest.mark.parametrize("text", ["...", "***"])
def test_a_layout_needs_a_mine_and_a_safe_cell(text):
    with pytest.raises(BoardError, match="one mine and one safe cell"):
        layout_of(text)


def test_mines_fall_evenly_outside_the_start_area():
    size, rng = Size(4, 4, 3), Random(1)
    hits = Counter(mine for _ in range(4000) for mine in random_layout(size, 0, rng).mines)
    assert set(hits) == set(range(16)) - {0, 1, 4, 5}
    assert all(900 < count < 1100 for count in hits.values())


@st.composite
def dealt(draw):
    width, height = draw(st.integers(4, 8)), draw(st.integers(1, 8))
    size = Size(width, height, draw(st.integers(1, most_mines(width, height))))
    start = draw(st.integers(0, size.cells - 1))
    return random_layout(size, start, Random(draw(st.integers()))), start


@given(dealt())
def test_a_dealt_layout_starts_on_a_zero_and_counts_its_mines(board):
    layout, start = board
    mines = set(layout.mines)
    assert (len(mines), layout.counts[start]) == (layout.size.mines, 0)
    for cell, count in enumerate(layout.counts):
        assert count == (MINED if cell in mines else len(mines & {*layout.size.neighbours(cell)}))


@given(dealt(), st.lists(st.tuples(st.sampled_from(Move), st.integers(0, 63))), st.booleans())
def test_any_move_reports_exactly_what_changed_and_shows_no_mine_early(board, moves, flag_win):
    layout, start = board
    game = Minefield.new(layout.size, layout, flag_win=flag_win)
    for move, cell in [(Move.REVEAL, start), *moves]:
        before, was_over = game.view.cells, game.over
        changed = game.play(move, cell % layout.size.cells)
        after = game.view.cells
        assert sorted(changed) == [n for n in range(len(after)) if before[n] != after[n]]
        assert not (was_over and changed)
        assert all(state == layout.counts[n] for n, state in enumerate(after) if is_open(state))
        assert game.status is Status.LOST or not set("*XW") & set(picture(game))


def test_3bv_counts_openings_and_lone_numbers():
    assert three_bv(layout_of(SMALL), played().cells) == (0, 3)
    assert three_bv(layout_of(SMALL), played("reveal 0 0", "reveal 4 1").cells) == (1, 3)
    assert three_bv(layout_of(".*.*."), played("reveal 0 2", layout=".*.*.").cells) == (1, 3)


@pytest.mark.parametrize("real", real_games())
def test_a_real_game_reaches_its_recorded_end(real):
    moves = [f"{kind} {row} {col}" for _, kind, row, col in real["moves"]]
    game = played(*moves, layout=" ".join(real["layout"]), flag_win=False)
    assert (game.status, sum(map(is_open, game.view.cells))) == (real["status"], real["opened"])
    assert three_bv(game.layout, game.cells)[1] == real["bbbv"]
