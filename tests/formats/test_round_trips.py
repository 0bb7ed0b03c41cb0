from hypothesis import assume, given
from hypothesis import strategies as st

from minesweeper.formats import Board, read_board, write_grid, write_mbf, write_tatham
from minesweeper.rules.layout import MINED, Layout
from tests.formats.samples import refusal

SIDES = st.integers(1, 12) | st.sampled_from([13, 16, 30, 32, 42, 46, 100])


@st.composite
def layouts(draw):
    width, height = draw(st.tuples(SIDES, SIDES).filter(lambda sides: sides != (1, 1)))
    cells = width * height
    count = draw(st.integers(1, cells - 1))
    rng = draw(st.randoms(use_true_random=True))
    return Layout.of(width, height, rng.sample(range(cells), count))


@given(layouts())
def test_a_layout_comes_back_from_a_grid(layout):
    text = write_grid(layout)
    assert read_board(text) == read_board(text.encode()) == Board(layout, None)


@given(layouts(), st.sampled_from("*xX"), st.sampled_from(["", " ", ",", "\t"]))
def test_a_layout_comes_back_from_a_grid_of_digits(layout, mine, separator):
    cells = [mine if count == MINED else str(count) for count in layout.counts]
    width = layout.size.width
    rows = (separator.join(cells[n : n + width]) for n in range(0, len(cells), width))
    assert read_board("\n".join(rows)).layout == layout


@given(layouts(), st.sampled_from("o?-#9fH"), st.data())
def test_one_slip_in_a_grid_is_refused_with_its_line(layout, slip, data):
    rows = [list(row) for row in write_grid(layout).split()]
    row = data.draw(st.integers(0, len(rows) - 1))
    # As the only mine or the only safe cell, these are another alphabet.
    assume({"9": layout.size.mines, "-": layout.size.cells - layout.size.mines}.get(slip, 3) > 2)
    rows[row][data.draw(st.integers(0, layout.size.width - 1))] = slip
    assert refusal("\n".join(map("".join, rows))).startswith(f"Line {row + 1} ")


@given(layouts())
def test_a_layout_comes_back_from_mbf(layout):
    assert read_board(write_mbf(layout)) == Board(layout, None)


@given(layouts(), st.sampled_from(" \n"), st.integers(1, 16))
def test_a_layout_comes_back_from_hex(layout, separator, group):
    assert read_board(write_mbf(layout).hex(separator, -group)) == Board(layout, None)


@given(layouts())
def test_a_layout_comes_back_from_a_link(layout):
    size = layout.size
    bits = "".join(str(int(count == MINED)) for count in layout.counts) + "0000"
    values = (int(bits[n : n + 5], 2) for n in range(0, size.cells, 5))
    digits = "".join("0123456789abcdefghijklmnopqrstuv"[value] for value in values)
    assert read_board(f"?b={size.width:03}{size.height:03}&m={digits}") == Board(layout, None)


@given(layouts(), st.data())
def test_a_layout_comes_back_from_a_tatham_id(layout, data):
    safe = [cell for cell, count in enumerate(layout.counts) if count != MINED]
    start = data.draw(st.none() | st.sampled_from(safe))
    assert read_board(write_tatham(layout, start)) == Board(layout, start)
