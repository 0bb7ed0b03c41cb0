"""Three players in real browsers, under each way of hosting."""

import sys
import uuid
from contextlib import ExitStack, closing

import psutil
import pytest
from playwright.sync_api import expect

from minesweeper.store import Database
from tests.support.boards import places
from tests.support.http import Remote
from tests.support.needs import sample
from tests.support.nginx import nginx
from tests.support.server import free_port, is_listening, wait_for


class Hosted:
    """`start` starts every process, on the same ports each time."""

    def __init__(self, start, prefix=""):
        self._start, self.prefix, self.servers = start, prefix, start()
        self.database, self.url = self.servers[0].database, self.servers[0].url

    def kill(self):
        for server in self.servers:
            if server.process.poll() is None:
                main = psutil.Process(server.process.pid)
                for process in main, *main.children():
                    process.kill()
                server.process.wait()
        wait_for(lambda: not any(is_listening(it.port) for it in self.servers))

    def restart(self):
        self.servers = self._start()


@pytest.fixture
def hosted(request, serve, tmp_path):
    ports = free_port(), free_port()
    with ExitStack() as stack:
        if request.param == "built-in":
            found = Hosted(lambda: [serve(port=ports[0])])
        elif request.param == "gunicorn":
            pytest.importorskip("gunicorn")
            flags = "--threads=4", f"--bind=127.0.0.1:{ports[0]}", "--no-control-socket"
            command = [sys.executable, "-m", "gunicorn", *flags, "minesweeper.wsgi:app"]
            database = {"MINESWEEPER_DATABASE": str(tmp_path / "games.db")}
            found = Hosted(lambda: [serve(command=command, environment=database)])
        else:
            location = request.getfixturevalue("cluster").create_database(f"r{uuid.uuid4().hex}")

            def start_both():
                both = [serve(location, "--proxies=1", port=it, wait=False) for it in ports]
                for server in both:
                    server.wait()
                return both

            found = Hosted(start_both, "/minesweeper")
            found.url = f"https://127.0.0.1:{stack.enter_context(nginx(tmp_path, *ports))}"
        stack.callback(found.kill)
        yield found


def gather(tabs, prefix=""):
    host, *guests = tabs
    host.page.goto(f"{prefix}/rooms")
    host["[name=nickname]"].fill("Ann")
    host["[value=intermediate]"].check()
    host["text=Make the room"].click()
    code = host["#room-code"].inner_text()
    for tab, nickname in zip(guests, ["Bo", "Cy"], strict=False):
        tab.page.goto(f"{prefix}/rooms")
        for field, text in ("code", code.lower()), ("nickname", nickname):
            tab[f"#find-room [name={field}], #join [name={field}]"].fill(text)
            tab.keyboard.press("Enter")
    expect(host["#standings li"]).to_have_count(len(tabs))


def begin(tabs, mode):
    host = tabs[0]
    host["summary >> text=Options"].click()
    host[f"[value={mode}]"].check()
    host["#start-round > button"].dblclick()
    for tab in tabs:
        tab.expect_status("playing")
        tab["html[data-ready]"].wait_for()


def covered(tab, *, mined):
    game_id = tab["#board"].get_attribute("action").split("/")[-2]
    with closing(Database(tab.server.database)) as db:
        return places(db, game_id, mined=mined)


def clear(tab):
    """In one request, as from the player's other device."""
    moves = " ".join(f"reveal:{place}" for place in covered(tab, mined=False))
    fields = {"page": "other", "first": 1, "moves": moves}
    assert tab.page.request.post(tab["#board"].get_attribute("action"), form=fields).ok


def expect_state(tab, place, state):
    expect(tab.cell(place)).to_have_attribute("data-state", state)


def race(tabs, hosted):
    ann, bo, cy = tabs
    begin(tabs, "race")
    assert ann.picture == bo.picture == cy.picture
    mine, safe = covered(bo, mined=True)[0], covered(bo, mined=False)[0]
    board_before = cy["#grid"].bounding_box()
    hosted.kill()
    ann.flag(mine)
    hosted.restart()
    expect_state(ann, mine, "flag")
    ann.reload()
    expect_state(ann, mine, "flag")
    bo.click(covered(bo, mined=False)[-1], mine)
    expect(bo["#wait"]).not_to_be_empty()
    bo.click(safe)
    expect_state(bo, safe, "hidden")
    bo.page.wait_for_timeout(1100)
    seconds, note = bo.page.evaluate("[wait.textContent, advice.textContent]")
    assert not seconds or f"Wait {seconds} s." in note
    clear(ann)
    expect(cy["[data-nickname=Ann]"]).to_have_attribute("data-progress", "100")
    expect(cy["#announcer"]).to_contain_text("Ann has finished. Time left:")
    expect(cy["#room-state"]).to_contain_text("Time left:")
    assert cy["#grid"].bounding_box() == board_before
    ann["#room-menu summary"].click()
    ann.page.once("dialog", lambda question: question.dismiss())
    ann["text=End the round"].click()
    ann.reload()
    expect(ann["#room-state"]).to_contain_text("Time left:")
    ann["#room-menu summary"].click()
    ann.page.once("dialog", lambda question: question.accept())
    ann["text=End the round"].click()
    for tab in tabs:
        expect(tab["#podium bdi"]).to_have_text(["Ann", "Bo"])

    expect(bo["#results"]).to_be_focused()

    # Someone who is watching a replay is fetched for the next round.
    with bo.page.expect_response(lambda it: it.url.endswith("/news")):
        bo["#results a"].first.click()


def co_op(tabs, hosted):
    ann, bo, cy = tabs
    begin(tabs, "coop")
    first, second, third, *_ = covered(ann, mined=True)
    ann.flag(first)
    expect(cy.cell(first)).to_have_attribute("data-letter", "A")
    hosted.kill()
    ann.flag(second)
    bo.flag(second)
    hosted.restart()
    for tab in tabs:
        expect_state(tab, second, "flag")
        expect(tab["#board [class*=pending]"]).to_have_count(0)
    bo.reload()
    cy.reveal_all([third])
    expect(bo["#caption"]).to_have_text("Cy hit a mine. 2 lives left.")
    expect_state(ann, third, "exploded")
    assert ann.picture == bo.picture == cy.picture
    assert ann.picture.count("F") == 2
    clear(bo)
    for tab in tabs:
        expect(tab["#results tbody tr"].first).to_have_text("Bo 100%", use_inner_text=True)


BOTH = [race, co_op]
ROUNDS = {
    "built-in": BOTH,
    "two processes on PostgreSQL behind nginx": sample([co_op], thorough=BOTH),
    "gunicorn": sample([race], thorough=BOTH),
}


@pytest.mark.parametrize(("hosted", "rounds"), ROUNDS.items(), indirect=["hosted"], ids=ROUNDS)
def test_a_round_in_each_hosting_setup_survives_a_reload_and_a_killed_server(
    open_tab, hosted, rounds
):
    tabs = [open_tab(hosted, phone=n == 2, ignore_https_errors=True) for n in range(3)]
    gather(tabs, hosted.prefix)
    for play in rounds:
        play(tabs, hosted)
    assert not any("Traceback" in server.output for server in hosted.servers)


def test_another_players_move_never_turns_a_press_into_something_else(open_tab):
    tabs = ann, bo = open_tab(), open_tab()
    gather(tabs)
    begin(tabs, "coop")
    mine = covered(ann, mined=True)[0]
    # The flag arrives while the finger is already on its way.
    ann.page.evaluate(
        """(id) => new MutationObserver((_, observer) => {
          observer.disconnect();
          const press = { button: 2, buttons: 2, bubbles: true };
          document.getElementById(id).dispatchEvent(new MouseEvent("mousedown", press));
        }).observe(document.getElementById(id), { attributeFilter: ["data-state"] })""",
        f"cell-{mine.replace(',', '-')}",
    )
    bo.flag(mine)
    expect(ann["#announcer"]).to_have_text("Someone else just did that.")
    expect_state(ann, mine, "flag")
    ann.page.wait_for_timeout(300)
    ann.cell(mine).focus()
    ann.press("f")
    expect_state(bo, mine, "hidden")


def test_a_teammates_moves_come_down_the_stream_and_leave_the_focus_and_the_rows_in_place(open_tab):
    tabs = ann, bo = open_tab(), open_tab()
    gather(tabs)
    begin(tabs, "coop")
    first, second, *_ = covered(ann, mined=True)
    bo.flag(first)
    expect_state(ann, first, "flag")
    asked, row = [], ann["[data-nickname=Bo]"].element_handle()
    ann.page.on("request", lambda it: asked.append(it.url))
    ann["#standings"].focus()
    bo.flag(second)
    bo.click(covered(ann, mined=False)[0])
    expect(ann["[data-nickname=Bo]"]).to_have_attribute("data-progress", "100")
    assert (ann.picture, ann["#mines-left"].text_content()) == (bo.picture, "38")
    assert row.evaluate("(row) => row.isConnected")
    assert [url for url in asked if url.endswith(("/moves", "/news"))] == []
    expect(ann["#standings"]).to_be_focused()

    cells = len(covered(ann, mined=False))
    clear(ann)
    expect(ann[".strip [aria-current] .score"]).to_have_text(f"{cells} cells")


def post_to_room(tab, path, **fields):
    url = tab["#room"].get_attribute("data-room")
    assert tab.page.request.post(f"{url}/{path}", form=fields).ok


def test_a_renamed_or_removed_teammate_is_redrawn_in_place_for_players_and_watchers(open_tab):
    tabs = ann, bo, cy = open_tab(), open_tab(), open_tab()
    gather(tabs)
    begin(tabs, "coop")
    post_to_room(cy, "role", role="watcher")
    post_to_room(cy, "names", everyone=1)
    cy.page.reload()
    flagged, hit, *_ = covered(ann, mined=True)
    bo.flag(flagged)
    bo.reveal_all([hit])
    loads = []
    for tab in ann, cy:
        tab.page.on("framenavigated", loads.append)

    def expect_name(name, letter):
        for tab in ann, cy:
            expect(tab["[data-member='1'] .name"]).to_have_text(name)
            expect(tab.cell(flagged)).to_have_attribute("data-letter", letter)
            expect(tab["#caption"]).to_contain_text(f"{name} hit a mine.")

    expect_name("Bo", "B")
    post_to_room(bo, "join", nickname="Zoe")
    expect_name("Zoe", "Z")
    post_to_room(ann, "remove", member=1)
    expect_name("Removed player", "\N{EN DASH}")
    assert loads == []


def test_a_page_that_must_reload_in_a_round_waits_for_the_move_under_way(open_tab):
    tabs = ann, bo = open_tab(), open_tab()
    gather(tabs)
    begin(tabs, "race")
    safe = covered(bo, mined=False)[0]
    bo.cell(safe).hover()
    bo.page.mouse.down()
    # The scene changes like this when the player's two devices are linked.
    bo["#room-state"].evaluate("(state) => { state.dataset.scene = 'other'; }")
    # Bo becomes the host, which sends his page its parts.
    post_to_room(ann, "role", role="left")
    bo.page.wait_for_timeout(800)
    # A racer's first move also says when their board appeared.
    first_move = bo.page.expect_request(lambda it: "moves=opened" in (it.post_data or ""))
    with bo.page.expect_navigation(), first_move:
        bo.page.mouse.up()
    expect(bo.cell(safe)).not_to_have_attribute("data-state", "hidden")


def test_without_javascript_a_room_is_played_by_refreshing(open_tab):
    tabs = host, plain = open_tab(), open_tab(java_script_enabled=False)
    gather(tabs)
    host["summary >> text=Options"].click()
    host["[value=coop]"].check()
    host["#start-round > button"].click()
    host.expect_status("playing")
    plain.page.goto(host.page.url)
    mine, safe = covered(host, mined=True)[0], covered(host, mined=False)[0]
    plain.cell(safe).click()
    expect(host.cell(safe)).to_have_attribute("data-letter", "B")
    host.flag(mine)
    plain["#room noscript a"].click()
    expect_state(plain, mine, "flag")


def test_a_solo_game_opens_no_stream_and_the_daily_ranking_is_live(tab, server):
    kinds = []
    tab.page.on("request", lambda it: kinds.append(it.resource_type))
    tab.start().click("0,0")
    assert "eventsource" not in kinds
    tab.page.goto("/daily")
    before = tab["#intermediate-ranking"].inner_text()
    action = tab["#intermediate form.start"].get_attribute("action")
    assert Remote().ask(server.port, "POST", action, {}).status == 303
    expect(tab["#intermediate-ranking"]).not_to_have_text(before)
    expect(tab["#intermediate .tally"]).to_contain_text("Playing")
    assert "eventsource" in kinds
