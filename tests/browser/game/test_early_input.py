"""What a player does before the game's script has arrived is played once, and as it was meant."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.boards import SMALL

SCRIPT = "**/game/page.js"


@contextmanager
def before_the_script(tab, **fields):
    """Show a new game, and let its script arrive only when the block ends."""
    routes = []
    tab.page.route(SCRIPT, lambda route: routes.append(route))
    answer = tab.page.request.post("/games", form=fields or {"layout": SMALL}, max_redirects=0)
    with tab.page.expect_request(SCRIPT):
        tab.page.goto(answer.headers["location"], wait_until="commit")
    tab.page.wait_for_function(
        "() => document.readyState !== 'loading' && performance.getEntriesByType('paint').length"
    )
    yield
    assert tab.log == []
    routes.pop().continue_()
    tab["html[data-ready]"].wait_for()
    tab.settle()


def test_clicks_of_each_button_wait_for_the_script(tab):
    with before_the_script(tab):
        tab.flag("2,0")
        tab.click("0,0")
        tab.click("1,0", button="middle")
        assert (tab.with_class("pending-flag"), tab.with_class("pressed")) == (["2,0"], ["0,0"])
        tab.point_at("4,0")
        tab.mouse.down()
        tab.point_at(".brand")
        tab.mouse.up()
    assert tab.log == ["flag:2,0", "reveal:0,0", "chord:1,0"]
    expect(tab["#board :is(.pressed, .pending-flag)"]).to_have_count(0)


def test_a_press_that_outlasts_the_wait_ends_on_its_own_cell(tab):
    with before_the_script(tab, level="custom", width="60", height="60", mines="700"):
        tab.point_at("3,3")
        tab.mouse.down()
    tab.mouse.up()
    tab.settle()
    assert tab.log == ["reveal:3,3"]


def test_keys_act_on_the_cell_that_they_were_aimed_at(tab):
    with before_the_script(tab):
        tab.point_at("2,0")
        tab.press("f")
        tab.cell("0,1").focus()
        tab.press("ArrowLeft", "Space")
        tab.cell("4,3").focus()
        tab.press("ArrowRight", "f")
    assert tab.log == ["flag:2,0", "reveal:0,0", "flag:4,4"]


def test_holds_taps_and_the_flag_switch_keep_their_meaning(phone):
    def press(place, seconds):
        nonlocal at
        x, y = phone.middle_of(place)
        for kind, fingers in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
            event = {"type": kind, "touchPoints": fingers, "timestamp": at}
            phone.cdp.send("Input.dispatchTouchEvent", event)
            at += seconds

    with before_the_script(phone.set(hold_time="300")):
        at = phone.page.evaluate("Date.now()") / 1000
        press("2,0", 0.4)
        press("0,0", 0.05)
        phone["#switch [value=flag]"].check()
        press("4,4", 0.05)
    assert phone.log == ["flag:2,0", "reveal:0,0", "flag:4,4"]
    expect(phone["#switch [value=flag]"]).to_be_checked()


def test_a_tool_or_a_menu_does_not_lose_the_click_before_it(tab):
    with before_the_script(tab):
        tab.click("0,0", "#hint", "#more > summary")
    assert tab.log == ["reveal:0,0", "hint"]
    expect(tab["#new-game"]).to_be_visible()


@pytest.mark.parametrize("script", [SCRIPT, "**/htmx.min.js"])
def test_the_board_is_a_plain_form_if_a_script_fails_to_load(browser, server, script):
    with browser.new_context(base_url=server.url) as context:
        page = context.new_page()
        page.route(script, lambda route: route.abort())
        page.goto("/")
        with page.expect_navigation():
            page.click("#cell-4-4")
        expect(page.locator("#cell-4-4")).to_have_attribute("data-state", "0")
