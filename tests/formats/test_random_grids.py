"""Each way to spoil a grid, on hundreds of boards: it is read rightly, or refused for its cause."""

from random import Random

import pytest

from minesweeper.formats import read_board
from minesweeper.rules.layout import MINED, Layout
from minesweeper.rules.size import BoardError
from tests.formats.samples import refusal


def random_board(seed):
    """Every other one is a beginner's. The rest are small, where most can be mistaken."""
    rng = Random(seed)
    width, height = (9, 9) if seed % 2 else (rng.randint(2, 6), rng.randint(2, 6))
    mines = 10 if seed % 2 else rng.randint(1, width * height // 4)
    return Layout.of(width, height, rng.sample(range(width * height), mines))


BOARDS = [random_board(seed) for seed in range(400)]
# The signs for the counts 0 to 8, and for a mine.
DOTS, DIGITS, NINES = ".........*", "012345678*", "0123456789"
SPACES, ONLY_MINES = " 12345678*", "         *"


def rows_of(layout, signs, separator=""):
    width = layout.size.width
    cells = [signs[count] for count in layout.counts]
    return [separator.join(cells[at : at + width]) for at in range(0, len(cells), width)]


def outcome(lines):
    """The layout, or the refusal's words."""
    try:
        return read_board("\n".join(lines) + "\n").layout
    except BoardError as error:
        return str(error)


def may_be_margin(rows):
    """Whether all rows have the same spaces at their sides, and none within."""
    margins = {(len(row) - len(row.lstrip()), len(row.strip())) for row in rows}
    return len(margins) == 1 and " " in rows[0] and not any(" " in row.strip() for row in rows)


def places(layout):
    return [layout.size.locate(mine) for mine in layout.mines]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("*1/11/  11/  1*", "spaces"),
        ("*1/11/\t11/\t1*", "spaces"),
        ("*  /    /  *", "spaces"),
        ("/11/*1", "Line 1 is blank, and may be a row"),
        ("/2 2/* */2 2", "Line 1 is blank, and may be a row"),
        ("2,2/9,9/2,2/0,0/a,0", "Line 5 has an unknown character"),
        ("1,100,1/1,1,1", "Line 1 separates some cells but not others"),
        ("2 3/*../.../...", "Line 4 comes after the end"),
        ("01*10/12121", "touches 0 mines. Rows may be missing below it"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text.replace("/", "\n"))


@pytest.mark.parametrize(
    ("text", "width", "height", "mines"),
    [
        ("11 11/*212*/12*21", 5, 3, [5, 9, 12]),
        ("2 3/*../.../0 0", 3, 2, [0]),
        ("019100/011100", 6, 2, [2]),
        ("`*1 `/`11 `/`   `", 3, 3, [0]),
    ],
)
def test_a_grid_that_resembles_something_else_is_read_rightly(text, width, height, mines):
    assert outcome(text.split("/")) == Layout.of(width, height, mines)


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("signs", [SPACES, ONLY_MINES])
def test_no_mine_moves_when_an_editor_strips_the_ends_of_lines(signs, separator):
    # Without numbers, nothing tells a space between cells from a cell.
    separator *= signs == SPACES
    for layout in BOARDS:
        lines = [row.rstrip() for row in rows_of(layout, signs, separator)]
        if isinstance(read := outcome(lines), Layout):
            assert places(read) == places(layout), lines
            assert read.size.height == layout.size.height, lines
        else:
            assert any(word in read for word in ("spaces", "blank", "gap", "one safe cell")), lines


@pytest.mark.parametrize("signs", [SPACES, ONLY_MINES])
def test_no_mine_moves_when_one_line_gains_or_loses_a_space(signs):
    for seed, layout in enumerate(BOARDS):
        rng, lines = Random(seed), rows_of(layout, signs)
        at = rng.randrange(len(lines))
        lines[at] = rng.choice([lines[at] + " ", " " + lines[at], lines[at].removesuffix(" ")])
        if isinstance(read := outcome(lines), Layout):
            assert places(read) == places(layout), lines


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("signs", [DOTS, DIGITS, NINES])
def test_a_grid_that_is_right_as_it_stands_is_read(signs, separator):
    for layout in BOARDS:
        assert outcome(rows_of(layout, signs, separator)) == layout


@pytest.mark.parametrize("signs", [SPACES, ONLY_MINES, SPACES.replace("*", "x")])
def test_spaces_are_read_as_cells_unless_they_may_be_a_margin(signs):
    for layout in BOARDS:
        lines = rows_of(layout, signs)
        read = outcome(lines)
        assert read == layout or (may_be_margin(lines) and "spaces" in read), lines


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_a_table_of_digits_with_a_spoilt_cell_is_refused_as_a_grid(separator):
    for seed, layout in enumerate(BOARDS):
        rng, table = Random(seed), [list(row) for row in rows_of(layout, NINES)]
        row = rng.randrange(len(table))
        table[row][rng.randrange(len(table[0]))] = rng.choice(
            ["100", "11", "a", "?", "#N/A" if separator != " " else "!!", "1.5"]
        )
        lines = [separator.join(cells) for cells in table]
        read = outcome(lines)
        assert isinstance(read, str), lines
        assert "MBF" not in read, lines


@pytest.mark.parametrize("comment", ["0 0", "42", "----------", "1 2 3 4 5 6 7 8", "5 am\n0 0"])
@pytest.mark.parametrize("signs", [DOTS, SPACES])
def test_under_a_grid_of_stated_size_the_rest_is_a_comment(signs, comment):
    for layout in BOARDS[:200]:
        lines = [f"{layout.size.height} {layout.size.width}", *rows_of(layout, signs)]
        is_another_row = comment == "42" and layout.size.width == 2
        if not (is_another_row or may_be_margin(lines[1:])):
            assert outcome([*lines, comment]) == layout, lines


@pytest.mark.parametrize("signs", [DIGITS, NINES, SPACES])
def test_a_grid_is_refused_where_its_numbers_show_that_rows_are_missing(signs):
    refused = 0
    for seed, layout in enumerate(BOARDS):
        width, kept = layout.size.width, Random(seed).randrange(1, layout.size.height)
        lines = rows_of(layout, signs)[:kept]
        cut = layout.counts[: kept * width]
        below = [it for it in layout.mines if it // width == kept]
        shows = any(
            it < len(cut) and cut[it] != MINED for m in below for it in layout.size.neighbours(m)
        )
        if shows and MINED in cut:
            assert "Rows may be missing" in str(outcome(lines)), lines
            refused += 1
    assert refused > 100
