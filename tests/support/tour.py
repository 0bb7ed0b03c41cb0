"""Every page in each of its main states, for tests of looks and for the contact sheets.

Each part takes the tab of a new player, in any language, and yields the name of what it shows.
"""

import re
from contextlib import closing

from playwright.sync_api import expect

from minesweeper.play.coach.course import LESSONS
from minesweeper.store import Database
from tests.support.boards import places
from tests.support.http import Remote
from tests.support.replay_files import avf

PUPILS = "Bo", "Cy", "Di", "Ed", "Flo", "Maximiliane Luise"


class Pupil(Remote):
    """A member of a room, with no browser."""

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


def post(tab, url, **fields):
    """Send a form without a page, and return the address that it leads to."""
    return tab.page.request.post(url, form=fields, max_redirects=0).headers["location"]


def visit(tab, *urls):
    for url in urls:
        tab.page.goto(url)
        yield url


def unfold(tab):
    tab["details:not(.menu, #export)"].evaluate_all(
        "all => all.forEach((it) => { it.open = true; })"
    )


def playing(tab):
    tab.set(click_chords="on").start()
    yield "ready"
    tab["#kind summary"].click()
    yield "kind of board"
    tab.press("Escape")
    tab["#more > summary"].click()
    tab["#new-game [name=width]"].fill("0")
    tab.press("Enter")
    yield "refused form"
    tab["#load summary"].click()
    tab["#load-board .primary"].click()
    expect(tab["#load [role=alert]"]).to_be_visible()
    yield "load"
    tab.press("Escape", "Escape")
    tab.reveal_all(["0,0"])
    tab.cell("3,0").focus()
    tab.press("f", "o", "h", "h")
    yield "hint and odds"
    tab.press("p", "?")
    yield "keys"
    tab.press("Escape")
    yield "paused"
    tab.press("p")
    tab.reveal_all(["2,0"])
    yield "lost"
    unfold(tab)
    yield "lost, in full"
    tab["#export summary"].focus()
    tab.press("Enter")
    yield "export"
    tab.page.goto(tab["a.button[href*=replays]"].get_attribute("href") + "?step=2")
    yield "replay"


def progressing(tab):
    for url in visit(tab, "/history", "/progress", "/daily", "/challenges"):
        yield f"empty {url}"
    for _ in range(2):
        tab.start(level="beginner", flag_win="on").reveal_all(["4,4"])
        tab.win()
    yield "won"
    tab.page.goto(tab["a.button[href*=replays]"].get_attribute("href") + "/solution")
    yield "fewest clicks"
    tab.page.goto("/daily")
    tab["#beginner button"].click()
    tab.expect_status("playing")
    tab.win()
    yield "daily won"
    tab["[name=nickname]"].fill(tab.game_id)
    tab.keyboard.press("Enter")
    expect(tab[".ranking"].first).to_be_visible()
    yield "daily"
    yield from visit(tab, "/history", "/progress")


def managing(tab):
    tab.page.request.post("/data/link")
    yield from visit(tab, "/settings", "/nowhere", "/data")
    tab.page.goto(tab["input[readonly]"].input_value())
    yield "link"
    yield from visit(tab, "/imports")
    files = [{"name": "game", "mimeType": "", "buffer": it} for it in (avf(), b"PK\3\4")]
    tab["#files"].set_input_files(files)
    tab["#report summary"].click()
    yield "imported"


def learning(tab):
    advanced = f"/learn/{list(LESSONS)[-1]}"
    yield from visit(tab, "/learn", "/learn/1-2?why=1", advanced, "/help", "/analyse")
    yield from visit(tab, "/puzzles?pattern=corner")
    tab["#give-up"].click()
    tab["#go-on"].wait_for()
    yield "puzzle answered"
    yield from visit(tab, "/rush")
    tab["#start"].click()
    tab["html[data-ready] #stop"].wait_for()
    yield "rush"
    tab["#stop"].click()
    tab["#score"].wait_for()
    yield "rush over"


def playing_together(tab):
    tab.start().reveal_all(["2,0"])
    tab.page.goto(post(tab, tab["#challenge"].get_attribute("action")))
    yield "challenge"
    yield from visit(tab, "/challenges", "/rooms")
    room = post(tab, "/rooms", nickname="Ann", mode="coop", level="intermediate")
    Pupil(tab.server, room, PUPILS[-1])
    tab.page.goto(room)
    unfold(tab)
    yield "lobby"
    tab["#start-round > button"].click()
    tab["html[data-ready] #board [data-state=hidden]"].first.focus()
    tab.press("f")
    yield "co-op"
    tab["#room-menu summary"].click()
    yield "room's menu"
    post(tab, f"{room}/end")
    tab["#results"].wait_for()
    yield "co-op results"
    tab.page.context.clear_cookies()
    tab.page.goto(room)
    yield "join"


def racing(tab):
    yield from visit(tab, "/matches")
    tab["#new-match button"].click()
    tab["#board[data-status=playing]"].wait_for()
    yield "match"
    tab.reveal_all(tab.places(mined=False))
    tab["#rating"].wait_for()
    yield "match result"
    tab["[data-bot] a"].first.click()
    tab["#replay"].wait_for()
    yield "bot's replay"
    tab.page.goto("/progress")
    yield "ratings"


def teaching(tab):
    room = post(tab, "/rooms", nickname="Ann", watching="on", level="intermediate", ending="all")
    first, *others, last = (Pupil(tab.server, room, it) for it in PUPILS)
    tab.page.goto(room)
    yield "projector"
    tab["#start-round > button"].click()
    tab[".in-round"].wait_for()
    tab.page.wait_for_timeout(3000)
    for n, pupil in enumerate(others):
        pupil.play("reveal", mined=False, which=slice(n + 1))
    last.play("reveal", mined=False, which=slice(None))
    first.play("reveal", mined=True)
    tab["#standings [data-status=won]"].wait_for()
    yield "projected race"
    post(tab, f"{room}/end")
    tab["#proof"].wait_for()
    yield "projected results"


PARTS = playing, progressing, managing, learning, playing_together, racing, teaching
