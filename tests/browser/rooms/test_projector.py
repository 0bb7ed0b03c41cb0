"""A projector's page follows a class's round without being reloaded."""

import re
from contextlib import closing

from playwright.sync_api import expect

from minesweeper.rules.layout import Layout
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.store import Database, games
from tests.support.tour import Pupil

PUPILS = "Bo", "Cy", "Di", "Ed", "Flo", "Gus"


def open_class(open_tab, server, **options):
    tab = open_tab(viewport={"width": 1024, "height": 768})
    fields = {"nickname": "Ann", "watching": "on", "level": "intermediate"} | options
    room = tab.page.request.post("/rooms", form=fields, max_redirects=0).headers["location"]
    tab.page.goto(room)
    pupils = [Pupil(server, room, it) for it in PUPILS]
    expect(tab["#counts"]).to_have_text("6 players")
    tab["#start-round > button"].click()
    return tab, room, pupils


def test_a_race_shows_a_hit_without_a_name_and_its_results_stay_up_to_date(open_tab, server):
    tab, room, (bo, *_, gus) = open_class(open_tab, server, ending="all")
    expect(tab["#counts"]).to_have_text("Finished: 0 of 6 · Mines hit: 0")
    tab.page.wait_for_timeout(3000)
    bo.play("reveal", mined=False, which=slice(None))
    gus.play("reveal", mined=True)
    expect(tab["[data-nickname=Gus].hit progress"]).to_be_visible()
    expect(tab["#counts"]).to_have_text("Finished: 1 of 6 · Mines hit: 1")
    expect(tab["#standings .name:visible"]).to_have_text(["Bo"])

    tab.page.once("dialog", lambda question: question.accept())
    tab["text=End the round"].click()
    expect(tab["#proof"]).to_be_visible()
    loads = []
    tab.page.on("framenavigated", loads.append)
    tab.page.request.post(f"{room}/remove", form={"member": 1})
    expect(tab["#podium bdi"]).to_have_text(["Removed player"])
    tab["summary >> text=More"].click()
    with tab.page.expect_event("dialog") as asked:
        tab.page.once("dialog", lambda question: question.dismiss())
        tab["text=Leave the room"].click()
    assert (asked.value.message.startswith("Leave the room?"), loads) == (True, [])


def test_a_teams_counter_and_clock_run(open_tab, server):
    tab, _, (bo, *_) = open_class(open_tab, server, mode="coop")
    expect(tab["#mines-left"]).to_have_text("40")
    bo.play("flag", mined=True)
    expect(tab["#mines-left"]).to_have_text("39")
    expect(tab["#clock"]).not_to_have_text(tab["#clock"].text_content())


def test_a_teams_large_opening_comes_down_the_stream(open_tab, server):
    tab, room, (bo, *_) = open_class(open_tab, server, mode="coop")
    tab.expect_status("playing")
    game_id = re.search(r"/games/([\w-]+)/moves", bo.ask(server.port, "GET", room).text)[1]
    # No dealt board is sure to have a second large opening, so this one's mines are moved.
    with closing(Database(server.database)) as db, db.write() as tx:
        game = games.find_any(tx, game_id, lock=True)
        game.minefield = Minefield.of(game.options, Layout.of(16, 16, range(200, 240)))
        game.minefield.status = Status.PLAYING
        games.save_guesses(tx, game)
        games.save(tx, game, game.seats[0])
    tab.reload()
    # Once a move has been shown, the stream is open.
    bo.play("flag", mined=True)
    expect(tab["#mines-left"]).to_have_text("39")
    asked = []
    tab.page.on("request", lambda it: asked.append(it.url))
    bo.play("reveal", mined=False, which=slice(1))
    expect(tab["#grid [data-state=hidden]"]).to_have_count(55)
    expect(tab.cell("3,5")).to_have_attribute("aria-label", "Empty, row 4, column 6")
    assert [url for url in asked if url.endswith("/news")] == []
