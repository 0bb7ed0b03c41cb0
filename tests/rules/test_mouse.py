import pytest

from minesweeper.rules.minefield import Minefield, Move
from minesweeper.rules.mouse import Button, Mouse
from tests.support.boards import SMALL, layout_of
from tests.support.mouse_cases import CASES


def gesture(mouse, steps):
    moves, place = [], None
    for step in steps.split():
        if step[0] not in "+-":
            place = step
            continue
        cell = None if place == "off" else mouse.minefield.size.cell(*map(int, place.split(",")))
        act = mouse.press if step[0] == "+" else mouse.release
        if click := act(Button[step[1:].upper()], cell):
            mouse.minefield.play(*click)
            row, col = mouse.minefield.size.locate(click.cell)
            moves.append(f"{click.move}:{row},{col}")
    return moves


@pytest.fixture
def opened():
    layout = layout_of(SMALL)
    minefield = Minefield.new(layout.size, layout)
    minefield.play(Move.REVEAL, 0)
    return minefield


def test_each_gesture_is_the_move_that_the_page_makes(opened):
    mouse = Mouse(opened, click_chords=True)
    for steps, moves in CASES.items():
        assert gesture(mouse, steps) == moves, steps
    assert not opened.over


def test_the_settings_change_what_a_click_is(opened):
    mouse = Mouse(opened, question_marks=True)
    assert gesture(mouse, "2,1 +left -left 2,0 +right -right") == ["reveal:2,1", "mark:2,0"]
