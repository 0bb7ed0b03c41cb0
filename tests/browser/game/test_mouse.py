import re

import pytest
from playwright.sync_api import expect

from tests.support.mouse_cases import CASES
from tests.support.needs import sample
from tests.support.real_games import real_games


@pytest.fixture
def opened(tab):
    tab.start().click("0,0")
    return tab


def gesture(tab, steps):
    """Steps such as "2,1 +left -left": go to a cell, press, release. Returns the moves made."""
    before = len(tab.log)
    for step in steps.split():
        if step[0] in "+-":
            (tab.mouse.down if step[0] == "+" else tab.mouse.up)(button=step[1:])
        elif step == "off":
            tab.mouse.move(5, 400)
        else:
            tab.point_at(step)
    tab.settle()
    return tab.log[before:]


def test_each_gesture_is_the_move_that_a_desktop_player_expects(opened):
    for steps, moves in CASES.items():
        assert gesture(opened, steps) == moves, steps
    assert opened.page.evaluate("getSelection().toString()") == ""


def test_the_pressed_look_follows_the_pointer(opened):
    opened.flag("2,0")
    for steps, pressed in {
        "4,4 +left": ["4,4"],
        "2,1": ["3,0"],
        "2,0": [],
        "3,3": ["2,4", "3,4", "4,2", "4,3", "4,4"],
    }.items():
        gesture(opened, steps)
        assert opened.with_class("pressed") == pressed
        expect(opened["#face .tense"]).to_have_css("visibility", "visible")
    gesture(opened, "off -left")
    expect(opened["#board .pressed"]).to_have_count(0)
    expect(opened["#face .tense"]).to_have_css("visibility", "hidden")


def test_left_click_chord_can_be_switched_off(tab):
    tab.set(theme="light").start().click("0,0")
    tab.flag("2,0")
    gesture(tab, "2,1 +left")
    assert (tab.with_class("pressed"), gesture(tab, "-left")) == ([], ["reveal:2,1"])


def test_one_flag_gesture_is_one_move_on_every_system(opened):
    fire = """(cell, events) => events.map((it) => it.split(" ")).map(([type, button]) =>
      cell.dispatchEvent(new MouseEvent(type, { button, bubbles: true, cancelable: true })))"""
    for system, events in {
        "menu key": ["contextmenu 0"],
        "Linux": ["mousedown 2", "contextmenu 2", "mouseup 2"],
        "Windows": ["mousedown 2", "mouseup 2", "contextmenu 2"],
        "Ctrl+click": ["mousedown 0", "contextmenu 0", "mouseup 0", "click 0"],
    }.items():
        before = len(opened.log)
        for _ in range(2):
            allowed = opened.cell("4,4").evaluate(fire, events)
            assert not allowed[["contextmenu" in event for event in events].index(True)], system
            opened.settle()
        assert opened.log[before:] == ["flag:4,4"] * 2, system


def test_no_context_menu_between_cells_and_a_bare_click_reveals(opened):
    menu = (
        "it => it.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true }))"
    )
    assert (opened[".grid"].evaluate(menu), opened[".brand"].evaluate(menu)) == (False, True)
    opened.cell("3,0").dispatch_event("click")
    expect(opened.cell("3,0")).to_have_attribute("data-state", "1")


# Between them: flags set beforehand, two-button and middle chords, leaving the board, and a loss.
VARIED = ["toollib-002", "openms-009", "sweepingview-003", "flop-007"]
MORE = ["toollib-001", "openms-003", "openms-010", "flop-006", "sweepingview-002", "archive-051"]
SPREAD = real_games(*sample(VARIED, thorough=VARIED + MORE))
BUTTONS = {"l": "left", "r": "right", "m": "middle"}


@pytest.mark.parametrize("real", SPREAD)
def test_a_real_games_mouse_events_reach_its_result(tab, real):
    # These were played where a left click never chords.
    tab.set(theme="light").start(layout="\n".join(real["layout"]))
    (left, top), side = tab.middle_of("0,0"), tab.cell("0,0").bounding_box()["width"]
    held, pointer = set(), None
    for _, event, row, col in real["mouse"]:
        on_board = row < len(real["layout"])
        point = (left + col * side, top + row * side) if on_board else (5, 400)
        # Each move waits for a frame.
        if point != pointer:
            tab.mouse.move(*(pointer := point))
        if event == "pf":
            tab.flag(f"{row},{col}")
        elif event[1] == "c":
            button = BUTTONS.get(event[0]) or ("right" if "left" in held else "left")
            held.add(button)
            tab.mouse.down(button=button)
        elif BUTTONS[event[0]] in held:
            held.remove(BUTTONS[event[0]])
            tab.mouse.up(button=BUTTONS[event[0]])
    tab.expect_status(real["status"])
    assert len(re.findall(r"\d", tab.picture)) == real["opened"]


def test_shift_click_flags_a_covered_cell_and_chords_a_number(opened):
    opened.keyboard.down("Shift")
    assert (gesture(opened, "2,0 +left"), opened.with_class("pressed")) == ([], [])
    for steps, moves in {
        "-left": ["flag:2,0"],
        "4,4 +left off -left": [],
        "4,4 +left +right -left -right": ["chord:4,4"],
        "2,1 +left -left": ["chord:2,1"],
    }.items():
        assert gesture(opened, steps) == moves, steps
    assert opened.page.evaluate("getSelection().toString()") == ""
