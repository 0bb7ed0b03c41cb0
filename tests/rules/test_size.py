import pytest

from minesweeper.rules.size import LEVELS, BoardError, Size, custom_size


def test_levels():
    assert list(LEVELS.values()) == [Size(9, 9, 10), Size(16, 16, 40), Size(30, 16, 99)]
    assert [Size(30, 16, 99).level, Size(16, 30, 99).level] == ["expert", "custom"]


@pytest.mark.parametrize(
    ("width", "height", "most"), [(5, 5, 16), (4, 1, 1), (2, 4, 2), (1, 100, 97), (100, 100, 9991)]
)
def test_mines_fill_all_but_the_largest_start_area(width, height, most):
    assert custom_size(width, height, most).mines == most
    for mines in 0, most + 1:
        with pytest.raises(BoardError, match=f"A board of {width}×{height} holds .*{most} mine"):
            custom_size(width, height, mines)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (3, 3), (2, 3), (3, 1)])
def test_a_board_with_no_room_for_a_mine_is_too_small(width, height):
    with pytest.raises(BoardError, match="too small"):
        custom_size(width, height, 1)


@pytest.mark.parametrize(("width", "height", "side"), [(0, 9, "width"), (9, 101, "height")])
def test_sides_run_from_1_to_100(width, height, side):
    with pytest.raises(BoardError, match=f"{side} must be a whole number from 1 to 100"):
        custom_size(width, height, 1)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 4), (4, 1), (2, 2), (5, 4)])
def test_neighbours_are_the_cells_one_step_away(width, height):
    size = Size(width, height, 0)
    for cell in range(size.cells):
        row, col = size.locate(cell)
        steps = [max(abs(row - r), abs(col - c)) for r, c in map(size.locate, range(size.cells))]
        assert size.neighbours(cell) == [other for other, far in enumerate(steps) if far == 1]
