"""A player who uses Flask's test client, and reads pages with BeautifulSoup."""

import itertools
import re
import uuid
from functools import cached_property

from bs4 import BeautifulSoup
from lxml import etree

from minesweeper.play.players import players
from tests.support.boards import SMALL, places
from tests.support.shared_buttons import one_for_each_cell

HTMX = {"HX-Request": "true"}
SIGNS = {
    "hidden": ".",
    "flag": "F",
    "question": "?",
    "mine": "*",
    "exploded": "X",
    "wrong-flag": "W",
}


class Page:
    def __init__(self, response):
        self.response = response
        self.code = response.status_code

    @cached_property
    def soup(self):
        """Parsing costs more than the request did, and most answers are never read."""
        text = one_for_each_cell(self.response.text)
        # lxml is quicker, but would wrap a fragment in a page.
        return BeautifulSoup(text, "lxml" if text.startswith("<!doctype") else "html.parser")

    @cached_property
    def _tree(self):
        """Far quicker to make than the soup, for what nearly every test reads."""
        return etree.HTML(one_for_each_cell(self.response.text) or "<html>")

    def _with_id(self, element_id):
        return self._tree.xpath("//*[@id=$id]", id=element_id)

    def attribute(self, element_id, name):
        found = self._with_id(element_id)
        assert found, f"no #{element_id} in:\n{self.response.text[:2000]}"
        return found[0].attrib[name]

    def number(self, element_id, attribute):
        return int(self.attribute(element_id, attribute))

    def __getitem__(self, selector):
        found = self.soup.select_one(selector)
        assert found is not None, f"no {selector} in:\n{self.response.text[:2000]}"
        return found

    def all(self, selector):
        return self.soup.select(selector)

    def text(self, selector):
        by_id = re.fullmatch(r"#[\w-]+", selector) and self._with_id(selector[1:])
        text = by_id[0].xpath("string()") if by_id else self[selector].get_text()
        return " ".join(text.split())

    @property
    def status(self):
        return self.attribute("board", "data-status")

    @property
    def cells(self):
        cells = self._tree.xpath('//*[@id="board"]//button[@name="cell"]')
        cells.sort(key=lambda cell: [*map(int, cell.attrib["value"].split(","))])
        return {cell.attrib["value"]: cell.attrib["data-state"] for cell in cells}

    @property
    def marks(self):
        return {cell["value"]: cell["data-mark"] for cell in self.all("#board [data-mark]")}

    @property
    def picture(self):
        """The rows of the board, separated by spaces."""
        rows = itertools.groupby(self.cells.items(), lambda cell: cell[0].split(",")[0])
        return " ".join("".join(SIGNS.get(state, state) for _, state in row) for _, row in rows)

    @property
    def stats(self):
        stats = self._tree.xpath("//*[@data-stat]")
        return {stat.attrib["data-stat"]: stat.xpath("string()") for stat in stats}


class Visitor:
    def __init__(self, app):
        self.app = app
        self.client = app.test_client()

    def get(self, url, **options):
        return Page(self.client.get(url, **options))

    def post(self, url, headers=None, **fields):
        return Page(self.client.post(url, data=fields, headers=headers))

    def submit(self, form, **fields):
        """Post a form's hidden fields, as its button would."""
        hidden = {it["name"]: it["value"] for it in form.select("input[type=hidden]")}
        return self.post(form["action"], **hidden | fields)

    def enter(self, answer):
        assert answer.code == 303, answer.response.text
        return OpenGame(self, answer.response.location)

    def deal(self, level="beginner", **fields):
        return self.enter(self.post("/games", level=level, **fields))

    def paste(self, layout=SMALL, **fields):
        return self.enter(self.post("/games", layout=layout, **fields))


class OpenGame:
    """A game as one page load sees it."""

    def __init__(self, visitor, url):
        self.visitor, self.url = visitor, url
        self.id = re.fullmatch(r"/games/([\w-]+)", url)[1]
        self.page_id, self.next, self.version = uuid.uuid4().hex, 1, 0

    def another_tab(self):
        return OpenGame(self.visitor, self.url)

    def in_browser(self, time, visitor=None):
        return ScriptedPage(visitor or self.visitor, self.url, time)

    def look(self):
        return self.visitor.get(self.url)

    def send(self, *moves):
        """Send moves such as "reveal:0,0" the way the page's script does."""
        answer = self.post_batch(moves, self.next, self.version)
        if answer.code == 200:
            self.next += len(moves)
            self.version = answer.number("board", "data-version")
        return answer

    def post_batch(self, moves, first, version, **more):
        fields = {
            "page": self.page_id,
            "first": first,
            "version": version,
            "moves": " ".join(moves),
        }
        return self.visitor.post(f"{self.url}/moves", HTMX, **fields, **more)

    def play(self, *moves):
        """Send moves, and return the whole page after them."""
        answer = self.send(*moves)
        assert answer.code == 200, answer.response.text
        return self.look()

    def places(self, *, mined):
        return places(self.visitor.app.extensions["minesweeper"].db, self.id, mined=mined)

    def win(self):
        return self.play(*(f"reveal:{place}" for place in self.places(mined=False)))

    def lose(self):
        return self.play(f"reveal:{self.places(mined=True)[0]}")


class ScriptedPage(OpenGame):
    """A page load with JavaScript: it stamps what it does, and keeps what it could not send."""

    def __init__(self, visitor, url, time):
        super().__init__(visitor, url)
        page, self._time, self.owed = self.look(), time, []
        self._offset = page.number("game", "data-now") - time.monotonic
        self.version = page.number("board", "data-version")

    @property
    def now(self):
        return self._time.monotonic + self._offset

    def do(self, *actions):
        """Act while the server cannot be reached."""
        self.owed += [f"{action}@{self.now}" for action in actions]

    def send(self, *actions):
        self.do(*actions)
        answer = self.post_batch(self.owed, self.next, self.version, at=self.now)
        if answer.code == 200:
            self.next += len(self.owed)
            self.owed, self.version = [], answer.number("board", "data-version")
        return answer

    def stay(self, seconds):
        """Remain in view, reporting as the script does."""
        for done in range(0, seconds, 5):
            self._time.advance(min(5, seconds - done))
            self.send()


def connect(device, owner):
    """Open the owner's private link on another device, and return the page that asks first."""
    if not owner.get("/data").all("input[readonly]"):
        owner.post("/data/link")
    link = owner.get("/data")["input[readonly]"]["value"]
    asking = device.get(link)
    assert device.post(link).code == 303
    return asking


def identity(visitor):
    """The id of the visitor's player, and the key of their login."""
    with visitor.client.session_transaction() as session:
        key = session["player"]
    return players.find(visitor.app.extensions["minesweeper"].db, key).id, key
