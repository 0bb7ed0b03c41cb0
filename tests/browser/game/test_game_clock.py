"""The clock and the board, with two devices, a sleeping device and a server that stops.

A game's time is held between moments that the test measures, so a slow machine changes nothing.
"""

import time

from playwright.sync_api import expect

from tests.support.tab import Tab

OPENED = "00000 11011 .101. .212. ....."
FLAGGED = "00000 11011 F101F .212. ....F"


def now():
    return time.monotonic() * 1000


def eventually(tab, condition):
    deadline = now() + 60_000
    while not condition():
        assert now() < deadline, "gave up waiting"
        tab.page.wait_for_timeout(50)


def in_view(tab):
    return sum(page.showing for page in tab.stored.seats[0].pages.values())


def reopen(context, server, url="/"):
    tab = Tab(context.new_page(), server)
    tab.page.goto(url)
    return tab


def test_closing_the_page_while_the_server_is_down_loses_no_move_and_adds_no_time(open_tab, serve):
    server = serve()
    tab = open_tab(server).start()
    before_start = now()
    tab.click("0,0")
    after_start = now()
    server.kill()
    tab.page.wait_for_timeout(1000)
    tab.flag("2,0", "2,4", "4,4")
    expect(tab["#notice"]).to_contain_text("Your moves are kept")
    before_close, game = now(), tab.game_id
    with tab.page.expect_event("close"):
        tab.page.close(run_before_unload=True)
    after_close = now()
    time.sleep(2)
    # Any page delivers them, and this one does not show the board.
    tab = reopen(tab.page.context, serve(port=server.port), "/help")
    eventually(tab, lambda: tab.page.evaluate("localStorage.length") == 0)
    seconds = float(tab.page.request.get("/history.csv").text().split()[-1].split(",")[9])
    assert before_close - after_start - 10 <= seconds * 1000 <= after_close - before_start + 500
    tab.page.goto("/")
    assert (tab.game_id, tab.picture) == (game, FLAGGED)


def test_waiting_for_the_server_to_answer_the_first_reveal_does_not_count_as_time(open_tab, serve):
    server = serve()
    tab = open_tab(server).start(level="intermediate")
    server.kill()
    tab.click("8,8")
    tab.page.wait_for_timeout(1500)
    tab.click("8,8")  # An impatient player clicks again.
    tab.page.wait_for_timeout(1500)
    before_restart = now()
    serve(port=server.port)
    expect(tab["#board"]).to_have_attribute("data-status", "playing", timeout=60_000)
    tab.reveal_all(tab.places(mined=False))
    expect(tab["#best"]).to_contain_text("Personal best")
    assert 0 < tab.stored.clock <= now() - before_restart


def test_a_closed_tabs_unsent_moves_appear_on_the_next_game_page(tab):
    context = tab.start().page.context
    tab.click("0,0")
    context.set_offline(True)
    tab.flag("2,0", "2,4", "4,4")
    tab.page.close()
    context.set_offline(False)
    tab = reopen(context, tab.server)
    expect(tab["#mines-left"]).to_have_text("0")
    expect(tab["#board [class*=pending]"]).to_have_count(0)
    assert (tab.picture, len(tab.log)) == (FLAGGED, 4)


def test_a_pause_covers_the_board_and_stops_the_clock_with_the_server_down(open_tab, serve):
    server = serve()
    tab = open_tab(server).start()
    before_start = now()
    tab.click("0,0")
    mine = tab.middle_of("2,0")
    server.kill()
    tab.press("p")
    after_pause, shown = now(), tab["#clock"].inner_text()
    expect(tab["#grid"]).to_be_hidden()
    expect(tab[".curtain"]).to_contain_text("Paused")
    expect(tab["#resume"]).to_be_focused()
    tab.mouse.click(*mine)
    tab.press("h")
    tab.page.wait_for_timeout(1500)
    assert tab["#clock"].inner_text() == shown
    server = serve(port=server.port)
    tab.expect_status("paused")
    assert tab.log == ["reveal:0,0", "pause"]
    assert tab.stored.clock <= after_pause - before_start + 1
    server.kill()
    tab["#resume"].click()
    expect(tab[".curtain .resuming"]).to_be_visible()
    serve(port=server.port)
    expect(tab["#grid"]).to_be_visible()
    assert (tab.picture, tab.focused) == (OPENED, "0,0")


def test_a_page_in_view_reports_and_so_hears_of_another_devices_pause(tab, open_tab):
    tab.start().click("0,0")
    other = open_tab()
    other.page.context.add_cookies(tab.page.context.cookies())
    other.page.goto("/")
    other.press("p")
    expect(tab["#resume"]).to_be_visible()
    eventually(tab, lambda: in_view(tab) == 0)


def test_time_asleep_is_not_counted(tab):
    tab.page.clock.install()
    began = now()
    tab.start().click("0,0")
    tab.page.clock.fast_forward("08:00:00")
    tab.flag("2,0")
    tab.click("2,4")
    assert tab.stored.clock <= now() - began + 5000
    assert int(tab["#clock"].inner_text()) == tab.stored.clock // 1000
