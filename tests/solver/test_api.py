"""The solver's public names."""

import pytest

from minesweeper import api
from minesweeper.formats import read_board
from minesweeper.solver import bot_wins


def rows(*lines):
    return [[{"H": "hidden", "F": "flag"}.get(it, it) for it in line] for line in lines]


def test_a_hint_proves_its_cell_from_the_numbers_and_trusts_no_flag():
    found = api.hint(rows("01FH", "01HH", "011H"), 2)
    assert (found.cell, found.chance) == ((0, 2), 0)
    assert [(it.safe, it.mines) for it in found.proof] == [([], [(1, 2)]), ([(0, 2)], [])]


def test_with_no_safe_cell_a_hint_is_a_guess_and_with_only_mines_it_is_none():
    guess = api.hint(rows("1H", "1H"), 1)
    assert (guess.cell[1], guess.chance, guess.proof) == (1, 0.5, [])
    assert api.hint(rows("1H"), 1) is None


def test_a_no_guess_board_is_cleared_from_its_start():
    for seed in range(5):
        layout = read_board("\n".join(api.no_guess_board(9, 9, 22, (8, 0), "hard", seed))).layout
        assert layout.size.mines == 22
        assert bot_wins(layout, layout.size.cell(8, 0))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: api.odds([], 1), "The width must be"),
        (lambda: api.odds(rows("1H", "H"), 1), "Row 1 has 1 cells, but row 0 has 2."),
        (lambda: api.odds([[1, "hidden"]], 1), r"The cell \(0, 0\) is 1, but"),
        (lambda: api.hint([["1", "exploded"]], 1), r"The cell \(0, 1\) is 'exploded', but"),
        (lambda: api.odds(rows("2HH"), 1), "contradicts itself"),
        (lambda: api.no_guess_board(9, 9, 10, (9, 0)), "off the board"),
        (lambda: api.no_guess_board(9, 9, 10, (0, 0), "tough"), "any, easy, medium, hard"),
        (lambda: api.no_guess_board(9, 9, 70, (0, 0)), "mines"),
    ],
)
def test_bad_input_raises_a_board_error_with_the_cause(call, said):
    with pytest.raises(api.BoardError, match=said):
        call()
