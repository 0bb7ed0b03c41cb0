"""No click is lost, doubled or reordered, whatever the network does."""

import itertools
from random import Random
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

# Every safe cell is a number, so a reveal opens just one.
FIELD = "\n".join(["." * 18, ".*." * 6, "." * 18] * 4)
MOVES_URL = "**/moves"


@pytest.fixture
def tab(tab):
    # Switching interception on in a loaded page can miss its next request, so it is on from the
    # start. A test's own route then only changes which requests Playwright hands over.
    tab.page.route("**/never-requested", lambda route: route.abort())
    return tab


def mixed_moves(count):
    """Reveals and flags whose order matters, and the picture that they must give."""
    rng, rows = Random(5), [["."] * 18 for _ in range(12)]
    moves = []
    while len(moves) < count:
        row, col = rng.randrange(5), rng.randrange(18)
        state, mined = rows[row][col], (row % 3, col % 3) == (1, 1)
        if state == "1":
            continue
        kind = "flag" if rng.random() < 0.5 or (mined and state == ".") else "reveal"
        rows[row][col] = {"flag.": "F", "flagF": ".", "reveal.": "1", "revealF": "F"}[kind + state]
        moves.append(f"{kind}:{row},{col}")
    return moves, " ".join(map("".join, rows))


def click_through(tab, moves, pause=0):
    middles = {place: tab.middle_of(place) for place in {move.split(":")[1] for move in moves}}
    for move in moves:
        kind, place = move.split(":")
        tab.mouse.click(*middles[place], button="right" if kind == "flag" else "left")
        tab.page.wait_for_timeout(pause)


def expect_outcome(tab, moves, picture):
    expect(tab["#board"]).to_have_attribute("data-version", str(len(moves)))
    expect(tab["#board [class*=pending]"]).to_have_count(0)
    expect(tab["#notice"]).to_be_empty()
    assert (tab.log, tab.picture) == (moves, picture)


def test_100_fast_moves_over_a_slow_network_all_arrive_in_order(tab):
    moves, picture = mixed_moves(100)
    tab.start(layout=FIELD).delay(150)
    click_through(tab, moves, pause=50)
    expect_outcome(tab, moves, picture)


def test_each_move_counts_once_whether_its_request_or_its_answer_is_lost(tab):
    def answer_lost(route):
        route.fetch()
        route.abort()

    faults = itertools.cycle(
        [
            lambda route: route.abort(),
            answer_lost,
            lambda route: route.fulfill(
                status=502, body="<form id=board data-status=lost>Bad gateway"
            ),
            lambda route: route.fulfill(status=200, body="<h1>Sign in to this Wi-Fi</h1>"),
            lambda route: route.continue_(),
        ]
    )
    moves, picture = mixed_moves(43)
    tab.start(layout=FIELD).page.route(MOVES_URL, lambda route: next(faults)(route))
    click_through(tab, moves)
    expect_outcome(tab, moves, picture)
    assert "gateway" not in tab.page.content()


def test_answers_that_arrive_in_reverse_leave_the_newest_board(tab):
    held = []
    tab.start(layout=FIELD).page.route(MOVES_URL, lambda route: held.append((route, route.fetch())))
    moves = ["flag:0,0", "flag:0,0", "reveal:0,0", "flag:1,1"]
    for count, move in enumerate(moves, 1):
        click_through(tab, [move])
        while len(held) < count:
            tab.page.wait_for_timeout(10)
    # Whatever the page sends once it has the opening goes straight through.
    tab.page.route(MOVES_URL, lambda route: route.continue_())
    for route, response in reversed(held):
        route.fulfill(response=response)
    tab.settle()
    assert tab.picture.startswith("1" + "." * 17 + " .F.")


def test_after_slow_answers_moves_wait_and_go_together(tab):
    held, moves = [], [f"flag:0,{col}" for col in range(6)]
    tab.start(layout=FIELD).settle()
    tab.page.route(MOVES_URL, lambda route: held.append(route))

    def click_and_hold(move):
        click_through(tab, [move])
        while not any(move in unquote(it.request.post_data) for it in held):
            tab.page.wait_for_timeout(10)

    for move in moves[:2]:
        click_and_hold(move)
    tab.page.wait_for_timeout(1100)
    for version, route in enumerate(held[-2:], 1):
        route.continue_()
        expect(tab["#board"]).to_have_attribute("data-version", str(version))
    held.clear()
    click_and_hold(moves[2])
    click_through(tab, moves[3:])
    [under_way] = held
    tab.page.route(MOVES_URL, lambda route: route.continue_())
    under_way.continue_()
    expect_outcome(tab, moves, " ".join(["F" * 6 + "." * 12, *["." * 18] * 11]))


def test_moves_are_drawn_as_pending_before_the_server_answers(tab):
    tab.start().page.route(MOVES_URL, lambda route: None)
    click_through(tab, ["reveal:0,0", "flag:2,0", "flag:4,4", "flag:4,4", "reveal:2,0"])
    assert (tab.with_class("pending-reveal"), tab.with_class("pending-flag")) == (["0,0"], ["2,0"])
    assert set(tab.picture) == {".", " "}
    expect(tab["#notice"]).to_contain_text("cannot be reached")
    assert "repeating" in tab.cell("0,0").evaluate("it => getComputedStyle(it).backgroundImage")


def test_a_long_backlog_survives_a_killed_server(open_tab, serve):
    server = serve()
    tab = open_tab(server).start(layout=FIELD)
    tab.click("11,0")
    server.kill()
    tab.cell("11,1").evaluate(
        """cell => {
          for (let n = 0; n < 601; n++)
            cell.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true }));
        }"""
    )
    expect(tab["#notice"]).to_contain_text("Your moves are kept")
    serve(port=server.port)
    picture = " ".join(["." * 18] * 11 + ["1F" + "." * 16])
    expect_outcome(tab, ["reveal:11,0"] + ["flag:11,1"] * 601, picture)


def test_unsent_moves_survive_a_reload(tab):
    tab.start().click("0,0")
    tab.page.context.route(MOVES_URL, lambda route: route.abort())
    click_through(tab, ["flag:2,0", "flag:2,4"])
    tab.page.reload()
    click_through(tab, ["flag:2,0"])
    tab.page.context.unroute(MOVES_URL)
    expect(tab.cell("2,4")).to_have_attribute("data-state", "flag")
    expect(tab["#board [class*=pending]"]).to_have_count(0)
    assert [move for move in tab.log if "flag" in move] == ["flag:2,0", "flag:2,4", "flag:2,0"]


def test_two_tabs_of_one_game_show_each_others_moves(tab):
    other = tab.start().twin()
    tab.click("0,0")
    other.flag("2,0")
    tab.flag("2,4")
    expect(other.cell("2,4")).to_have_attribute("data-state", "flag")
    assert tab.picture == other.picture == "00000 11011 F101F .212. ....."


@pytest.mark.parametrize("status", [429, 503])
def test_the_servers_reason_is_shown_until_play_resumes(tab, status):
    headers = {"Game-Problem": "1", "Retry-After": "1"}
    tab.start().page.route(
        MOVES_URL, lambda it: it.fulfill(status=status, headers=headers, body="<b>Wait")
    )
    tab.click("0,0")
    expect(tab["#notice"]).to_have_text("<b>Wait")
    tab.page.unroute(MOVES_URL)
    expect_outcome(tab, ["reveal:0,0"], "00000 11011 .101. .212. .....")


def test_after_a_refusal_the_board_is_fetched_afresh(tab):
    tab.start().click("0,0")
    tab.page.context.clear_cookies()
    tab.flag("2,0")
    expect(tab["#notice"]).to_contain_text("no such game")
    expect(tab["#mines-left"]).to_have_text("10")
    tab.click("4,4")
    assert tab.log == ["reveal:4,4"]


def test_a_failed_restart_leaves_the_game_playable(tab):
    tab.start(level="expert").click("8,8")
    tab.page.route("**/games", lambda route: route.fulfill(status=500, body="<h1>Oops</h1>"))
    tab.press("n")
    expect(tab["#notice"]).to_contain_text("could not start")
    tab.flag("0,0")
    assert tab.log == ["reveal:8,8", "flag:0,0"]


def test_a_click_just_after_a_restart_goes_to_the_new_game(tab):
    old = tab.start(level="expert").game_id
    tab.click("8,8")
    tab.page.evaluate(
        """() => {
          const [real, gate] = [fetch, new Promise((open) => { window.letThrough = open; })];
          window.fetch = (...request) => gate.then(() => real(...request));
        }"""
    )
    tab.keyboard.press("F2")
    click_through(tab, ["reveal:8,8"], pause=50)
    tab.page.evaluate("letThrough()")
    expect(tab["#game"]).not_to_have_attribute("data-url", f"/games/{old}")
    tab.expect_status("playing")
    assert tab.log == ["reveal:8,8"]


def test_the_last_of_two_quick_choices_of_level_wins(tab):
    tab.start().delay(300)
    for level in "expert", "intermediate":
        tab[f"#level-{level}"].dispatch_event("click")
    expect(tab["#mines-left"]).to_have_text("40")
    tab.click("8,8")
    assert tab.log == ["reveal:8,8"]


def test_two_quick_presses_of_a_toggle_undo_each_other(tab):
    tab.start().click("0,0")
    tab.delay(300)
    for key in "ppoo":
        tab.keyboard.press(key)
    tab.settle()
    assert tab.log[1:] == ["pause", "resume", "show-odds", "hide-odds"]


def test_a_move_made_just_as_the_page_is_left_is_stored_at_once(tab):
    stored = (
        tab.start()
        .cell("0,0")
        .evaluate(
            """cell => {
          cell.click();
          dispatchEvent(new Event("pagehide"));
          return Object.values(localStorage).join();
        }"""
        )
    )
    assert "reveal:0,0@" in stored


def test_history_shows_the_result_of_the_moves_that_it_has_delivered(tab):
    tab.start().click("0,0")
    # Going offline would not stop the request that a page makes as it is left.
    tab.page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    tab.click("2,0")
    tab.page.goto("about:blank")
    assert ",lost," not in tab.page.request.get("/history.csv").text()
    tab.page.goto("/history")
    expect(tab["tbody .lost"]).to_be_visible()


def test_the_counter_follows_flags_during_an_outage_and_counts_each_once(tab):
    tab.start().flag("2,0")
    tab.page.context.set_offline(True)
    for place, left in ("2,4", "1"), ("4,4", "0"), ("4,3", "-1"), ("2,0", "0"), ("4,4", "1"):
        tab.flag(place)
        expect(tab["#mines-left"]).to_have_text(left)
    tab.page.context.set_offline(False)
    expect(tab["#board [class*=pending]"]).to_have_count(0)
    assert (tab["#mines-left"].inner_text(), len(tab.log)) == ("1", 6)
