"""A page in a real browser."""

from functools import cached_property

from playwright.sync_api import expect

from minesweeper.store import Database
from tests.support.boards import SMALL, events_of, places, stored
from tests.support.visitor import SIGNS

PICTURE = """signs => [...document.querySelectorAll("#board [role=row]")]
  .map((row) => [...row.querySelectorAll("button")]
    .map(({ dataset }) => signs[dataset.state] ?? dataset.state).join("")).join(" ")"""
# Counts the requests under way, so that a test can tell when the page has nothing more to do.
COUNT_REQUESTS = """
  window.busy = 0;
  addEventListener("htmx:before:request", () => window.busy++, true);
  addEventListener("htmx:finally:request", () => window.busy--, true);"""


class Tab:
    """Drives one Playwright page, and reads its game from the server's database."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.mouse, self.keyboard = page.mouse, page.keyboard
        page.add_init_script(COUNT_REQUESTS)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def start(self, **fields):
        """Open a new game: `SMALL`, unless the fields say otherwise."""
        answer = self.page.request.post("/games", form=fields or {"layout": SMALL}, max_redirects=0)
        self.page.goto(answer.headers["location"])
        return self

    def set(self, **settings):
        """Save the player's settings, without using the page."""
        assert self.page.request.post("/settings", form=settings).ok
        return self

    def choose(self, kind):
        """Choose a kind of board in its menu, and close that."""
        self["#kind summary"].click()
        self[f"[name=kind][value={kind}]"].click()
        self.keyboard.press("Escape")

    def reload(self):
        """Reload and wait for the first paint, before which a press may be taken for a stray."""
        self.page.reload()
        self.page.wait_for_function("() => performance.getEntriesByType('paint').length > 1")

    def twin(self):
        """Open the same address in a second tab of this browser, and return that."""
        other = Tab(self.page.context.new_page(), self.server)
        other.page.goto(self.page.url)
        return other

    def cell(self, place):
        return self[f"#cell-{place.replace(',', '-')}"]

    def middle_of(self, place):
        """Return the middle of a cell, or of the element that a selector finds."""
        box = (self.cell(place) if place[0].isdigit() else self[place]).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def point_at(self, place):
        self.mouse.move(*self.middle_of(place))

    def click(self, *places, button="left"):
        for place in places:
            self.mouse.click(*self.middle_of(place), button=button)
            self.settle()

    def flag(self, *places):
        self.click(*places, button="right")

    def reveal_all(self, places):
        """Click these cells as a screen reader does, so they need not be in view."""
        click = "all => all.map((at) => document.querySelector(`[value='${at}']`).click())"
        self.page.evaluate(click, places)
        self.settle()

    def win(self):
        """Win the game in one request, as from another device, and wait for the page to show it."""
        moves = " ".join(f"reveal:{place}" for place in self.places(mined=False))
        fields = {"page": "winner", "first": 1, "version": 0, "moves": moves}
        assert (
            self.page.request.post(
                f"/games/{self.game_id}/moves", form=fields, max_redirects=0
            ).status
            == 303
        )
        self["html[data-ready]"].wait_for()
        self.page.evaluate("dispatchEvent(new Event('online'))")
        self.expect_status("won")

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self.cdp.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)
            self.settle()

    def settle(self):
        """Wait for every request under way, and for any that follows from one."""
        self.page.evaluate(
            """async () => {
              const deadline = performance.now() + 60_000;
              do {
                await new Promise((done) => setTimeout(done, 2));
                if (performance.now() > deadline) throw new Error("A request never ended.");
              } while (window.busy);
            }"""
        )

    def expect_status(self, status):
        expect(self["#board"]).to_have_attribute("data-status", status)

    @property
    def picture(self):
        """Return the board on screen as text, with a space between rows."""
        return self.page.evaluate(PICTURE, SIGNS)

    @property
    def focused(self):
        return self.page.evaluate("document.activeElement.value")

    def with_class(self, name):
        return self[f"#board .{name}"].evaluate_all("cells => cells.map((cell) => cell.value)")

    @cached_property
    def cdp(self):
        return self.page.context.new_cdp_session(self.page)

    def delay(self, milliseconds):
        self.cdp.send("Network.enable")
        conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.cdp.send("Network.emulateNetworkConditions", conditions | {"latency": milliseconds})

    @property
    def game_id(self):
        return self["#board"].get_attribute("action").split("/")[-2]

    def _from_store(self, read, **options):
        db = Database(self.server.database)
        try:
            return read(db, self.game_id, **options)
        finally:
            db.close()

    @property
    def stored(self):
        return self._from_store(stored)

    def places(self, *, mined):
        return self._from_store(places, mined=mined)

    @property
    def log(self):
        """Return the actions that the server has recorded, such as "reveal:0,0"."""
        width = int(self["#game"].get_attribute("data-cols"))
        return [
            f"{kind}:{cell // width},{cell % width}"
            if kind in ("reveal", "flag", "chord")
            else kind.value
            for *_, kind, cell in self._from_store(events_of)
        ]
