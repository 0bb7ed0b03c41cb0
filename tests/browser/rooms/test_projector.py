"""A projector's page follows a class's round without being reloaded."""

import re
from contextlib import closing

from playwright.sync_api import expect

from minesweeper.store import Database
from tests.support.boards import places
from tests.support.http import Remote

PUPILS = "Bo", "Cy", "Di", "Ed", "Flo", "Gus"


class Pupil(Remote):
    def __init__(self, server, room, nickname):
        super().__init__()
        self._server, self._room, self._next = server, room, 1
        self.ask(server.port, "POST", f"{room}/join", {"nickname": nickname})

    def play(self, move, *, mined, which=slice(-1, None)):
        page = self.ask(self._server.port, "GET", self._room).text
        game_id = re.search(r"/games/([\w-]+)/moves", page)[1]
        with closing(Database(self._server.database)) as db:
            moves = [f"{move}:{it}" for it in places(db, game_id, mined=mined)[which]]
        assert self.send(self._server.port, game_id, self._next, moves) == 200
        self._next += len(moves)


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
