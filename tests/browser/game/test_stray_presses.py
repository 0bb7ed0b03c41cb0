"""No move is played that the player did not mean."""

import pytest
from playwright.sync_api import expect

HUGE = {"level": "custom", "width": "60", "height": "60", "mines": "700"}


@pytest.fixture
def motion():
    return "no-preference"


class Presses:
    """Clicks or taps with times of the test's own, so that a slow machine cannot part a double."""

    def __init__(self, tab, phone):
        self.tab, self.phone = tab, phone
        self.at = tab.page.evaluate("Date.now()") / 1000

    def __call__(self, point, after=0.15, settle=True):
        self.at += after
        x, y = point
        for down in True, False:
            if self.phone:
                kind, fingers = ("touchStart", [{"x": x, "y": y}]) if down else ("touchEnd", [])
                method, event = "Touch", {"type": kind, "touchPoints": fingers}
            else:
                kind = "mousePressed" if down else "mouseReleased"
                method, event = "Mouse", {"type": kind, "x": x, "y": y, "button": "left"}
                event["clickCount"] = 1
            self.tab.cdp.send(f"Input.dispatch{method}Event", event | {"timestamp": self.at})
        if settle:
            self.tab.settle()


@pytest.fixture(params=["mouse", "finger"])
def press(request, open_tab):
    phone = request.param == "finger"
    size = {"width": 375, "height": 812} if phone else {"width": 1366, "height": 640}
    tab = open_tab(phone=phone, viewport=size).set(hold_time="1000", click_chords="on")
    return Presses(tab, phone)


def is_over_a_cell(tab, point):
    return tab.page.evaluate("at => document.elementFromPoint(...at).name === 'cell'", point)


def test_a_double_press_on_resume_plays_nothing_but_a_later_one_does(press):
    tab = press.tab.start(level="expert")
    tab.reveal_all(["0,0"])
    tab.press("p")
    point = tab.middle_of("#resume")
    press(point)
    expect(tab["#grid"]).to_be_visible()
    assert is_over_a_cell(tab, point)
    press(point)
    press(point)
    assert tab.log == ["reveal:0,0", "pause", "resume"]
    press(point, after=0.3)
    assert len(tab.log) == 4


def test_a_double_press_on_start_plays_nothing(press):
    tab = press.tab.start(**HUGE)
    old = tab.game_id
    tab["#more > summary"].click()
    point = tab.middle_of("#new-game .primary")
    press(point)
    expect(tab["#game"]).not_to_have_attribute("data-url", f"/games/{old}")
    assert is_over_a_cell(tab, point)
    press(point)
    assert tab.log == []


def test_a_double_press_that_spans_two_pages_plays_nothing(press):
    tab = press.tab
    tab.page.goto("/daily")
    tab["#expert .start button"].evaluate("it => it.scrollIntoView({ block: 'center' })")
    box = tab["#expert .start button"].bounding_box()
    point = box["x"] + 20, box["y"] + 10
    press.at = tab.page.evaluate("Date.now()") / 1000
    with tab.page.expect_navigation():
        press(point, after=0, settle=False)
    assert is_over_a_cell(tab, point)
    press(point, after=0.3)
    assert len(tab.log) == 1
    press(point, after=0.6)
    assert len(tab.log) == 2


def test_a_single_or_double_press_that_closes_a_menu_makes_no_move(press):
    tab = press.tab.start(**HUGE)
    tab["#more > summary"].click()
    well = tab[".well"].bounding_box()
    point = well["x"] + 20, well["y"] + well["height"] - 14
    assert is_over_a_cell(tab, point)
    press(point)
    expect(tab["#new-game"]).to_be_hidden()
    press(point)
    assert tab.log == []
    press(point, after=0.6)
    assert len(tab.log) == 1


def test_quick_presses_all_play_and_so_does_one_just_after_a_restart(press):
    tab = press.tab.start(level="intermediate")
    point = tab.middle_of("8,8")
    press(point)
    press(point, after=0.05)
    assert tab.log == ["reveal:8,8", "chord:8,8"]
    tab.keyboard.press("F2")
    press(point, after=0.05)
    expect(tab["#board"]).to_have_attribute("data-version", "1")
    assert tab.log == ["reveal:8,8"]


def test_a_tap_meant_for_the_board_does_not_land_on_the_result(open_tab):
    tab = open_tab(phone=True, viewport={"width": 375, "height": 553})
    tab.set(hold_time="1000").start(layout="\n".join(["*" * 9] * 8 + ["*" * 8 + "."]))
    press, lost = Presses(tab, phone=True), tab.game_id
    press(tab.middle_of("7,7"))
    tab.expect_status("lost")
    press(tab.middle_of("#play-again button"))
    assert tab.game_id == lost
    press(tab.middle_of("#play-again button"), after=0.6)
    tab.expect_status("ready")


def test_a_press_that_began_on_a_finished_board_does_not_end_on_the_next(tab):
    tab.start().click("2,0")
    tab.point_at("0,0")
    tab.mouse.down()
    tab.press("F2")
    tab.expect_status("ready")
    tab.mouse.up()
    tab.settle()
    assert tab.log == []


def key(tab, name, at):
    for kind in "keyDown", "keyUp":
        event = {"type": kind, "key": name, "text": "\r" if name == "Enter" else name}
        tab.cdp.send("Input.dispatchKeyEvent", event | {"timestamp": at})
    tab.settle()


def test_enter_twice_on_resume_plays_nothing(tab):
    tab.start().press("ArrowDown", "Enter", "Home", "p")
    at = tab.page.evaluate("Date.now()") / 1000
    key(tab, "Enter", at)
    expect(tab.cell("2,0")).to_be_focused()
    key(tab, "Enter", at + 0.2)
    assert tab.log == ["reveal:2,2", "pause", "resume"]


@pytest.mark.parametrize("name", ["Enter", " "])
def test_enter_or_space_starts_a_new_game_but_not_just_after_the_end(tab, name):
    tab.start().press("ArrowDown", "Home")
    lost, at = tab.game_id, tab.page.evaluate("Date.now()") / 1000
    key(tab, name, at)
    key(tab, name, at + 0.2)
    expect(tab["#board"]).to_have_attribute("data-status", "lost")
    assert tab.game_id == lost
    key(tab, name, tab.page.evaluate("Date.now()") / 1000 + 1)
    tab.expect_status("ready")
    assert tab.log == []
