"""An answer from a proxy, such as a sign-in page, makes the page lose nothing."""

import pytest
from playwright.sync_api import expect

from minesweeper.model.cursor import PER_CELL
from minesweeper.play.replays import cursor
from minesweeper.store import Database
from tests.support.server import wait_for

MOVES_URL, PATH_URL = "**/moves", "**/path"
# A sign-in may send the browser straight back, to an address that does answer in our name.
PROXY_ANSWERS = [
    {"status": 401},
    {"status": 403},
    {"status": 404},
    {"status": 200, "body": "<h1>Sign in</h1>"},
    {"status": 204},
    {"status": 302, "headers": {"Location": "/"}},
    {"status": 302, "headers": {"Location": "/no-such-page"}},
]
# Timers run a hundred times as fast, so that no test waits for a back-off.
HURRY = """{
  const later = setTimeout;
  window.setTimeout = (call, wait) => later(call, wait <= 3000 ? wait / 100 : wait);
}"""


@pytest.fixture
def tab(tab):
    # Switching interception on in a loaded page can miss its next request.
    tab.page.route("**/never-requested", lambda route: route.abort())
    tab.page.add_init_script(HURRY)
    return tab


def answer_as_a_proxy(tab, url):
    """Answer with each proxy answer in turn, then let requests through. Return those to come."""
    to_come = PROXY_ANSWERS.copy()
    tab.page.route(url, lambda it: it.fulfill(**to_come.pop(0)) if to_come else it.continue_())
    return to_come


def cut_off(tab):
    """Fail this page's requests, and those that it sends as it closes, which a route can miss."""
    tab.page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")


def leave_a_flag_unsent(tab):
    tab.start().click("0,0")
    cut_off(tab)
    tab.mouse.click(*tab.middle_of("2,0"), button="right")
    url = tab.page.url
    tab.page.goto("/healthz")
    return url


def sweep(tab, start, end):
    """Move the mouse from one cell to another, between two moves."""
    tab.point_at(start)
    tab.page.wait_for_timeout(60)
    tab.point_at(end)
    tab.page.wait_for_timeout(60)


def cells_on_path(tab, game):
    def read():
        tab.page.wait_for_timeout(10)  # Lets Playwright answer the requests that it intercepts.
        path = cursor.path_of(db, game)
        return {f"{y // PER_CELL},{x // PER_CELL}" for x, y in zip(path.xs, path.ys, strict=True)}

    db = Database(tab.server.database)
    try:
        return wait_for(read)
    finally:
        db.close()


def test_a_move_is_retried_after_each_kind_of_proxy_answer(tab):
    tab.start()
    to_come = answer_as_a_proxy(tab, MOVES_URL)
    tab.click("0,0")
    tab.expect_status("playing")
    assert (tab.log, to_come) == (["reveal:0,0"], [])


def test_a_proxys_401_tells_the_player_to_reload_and_sign_in(tab):
    tab.start().page.route(MOVES_URL, lambda route: route.fulfill(status=401))
    tab.mouse.click(*tab.middle_of("0,0"))
    expect(tab["#notice"]).to_contain_text("reload the page and sign in")


def test_an_earlier_pages_unsent_move_is_retried_after_each_kind_of_proxy_answer(tab):
    url = leave_a_flag_unsent(tab)
    to_come = answer_as_a_proxy(tab, MOVES_URL)
    tab.page.goto(url)
    expect(tab.cell("2,0")).to_have_attribute("data-state", "flag")
    assert to_come == []


def test_a_stalled_request_for_an_earlier_page_does_not_block_the_game(tab):
    url = leave_a_flag_unsent(tab)
    tab.page.add_init_script(
        """AbortSignal.timeout = () => {
          const timeout = new AbortController();
          window.timeOut = () => timeout.abort();
          return timeout.signal;
        }"""
    )
    tab.page.route(MOVES_URL, lambda route: None, times=1)
    with tab.page.expect_request(MOVES_URL):
        tab.page.goto(url)
    tab.cell("2,4").dispatch_event("contextmenu")
    tab.page.evaluate("timeOut()")
    expect(tab.cell("2,4")).to_have_attribute("data-state", "flag")
    assert tab.log == ["reveal:0,0", "flag:2,0", "flag:2,4"]


def test_a_proxys_404_for_the_game_does_not_start_another_game(tab):
    game = tab.start().game_id
    tab.page.request.post("/games", form={"level": "expert"})
    refusal = {"status": 400, "headers": {"Game-Problem": "1"}, "body": "No."}
    tab.page.route(MOVES_URL, lambda route: route.fulfill(**refusal), times=1)
    tab.page.route(f"**/games/{game}", lambda route: route.fulfill(status=404))
    tab.click("0,0")
    expect(tab["#notice"]).to_have_text("No.")
    assert tab.game_id == game


def test_the_cursors_path_is_retried_after_each_kind_of_proxy_answer(tab):
    tab.start().click("0,0")
    to_come = answer_as_a_proxy(tab, PATH_URL)
    sweep(tab, "0,4", "4,4")
    tab.click("2,0")
    assert {"0,4", "4,4"} <= cells_on_path(tab, tab.stored)
    assert to_come == []


def test_the_cursors_path_survives_a_reload_during_the_game_and_after_it(tab):
    tab.start().click("0,0")
    sweep(tab, "0,4", "1,4")
    tab.flag("2,4")
    tab.reload()
    tab.flag("2,4")
    sweep(tab, "4,4", "4,3")
    tab.page.route(PATH_URL, lambda route: route.abort())
    tab.click("2,0")
    game = tab.stored
    tab.page.goto("/healthz")
    tab.page.unroute(PATH_URL)
    tab.page.goto("/help")
    assert {"0,4", "4,4"} <= cells_on_path(tab, game)


def test_a_later_page_delivers_both_an_unsent_last_move_and_the_cursors_path(tab):
    tab.start().click("0,0")
    game = tab.stored
    sweep(tab, "0,4", "4,4")
    cut_off(tab)
    tab.mouse.click(*tab.middle_of("2,0"))
    tab.page.goto("/healthz")
    answer_as_a_proxy(tab, MOVES_URL)
    tab.page.goto("/help")
    assert {"0,4", "4,4"} <= cells_on_path(tab, game)


def test_a_proxys_404_does_not_take_the_player_out_of_a_room(tab):
    made = tab.page.request.post("/rooms", form={"nickname": "Ann", "level": "beginner"})
    tab.page.route("**/{news,live}", lambda route: route.fulfill(status=404))
    tab.page.goto(made.url)
    expect(tab["#notice"]).to_contain_text("You keep your place in the room.")
