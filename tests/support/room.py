"""Rooms and matches whose members use Flask's test client."""

from minesweeper.play.rooms.referee import Referee
from tests.support.visitor import OpenGame, Visitor


class Party:
    def __init__(self, app, *guests, **options):
        self.app, self.host = app, Visitor(app)
        made = self.host.post("/rooms", **{"nickname": "Ann", "level": "intermediate"} | options)
        assert made.code == 303, made.response.text
        self.url = made.response.location
        self.guests = [self.join(nickname) for nickname in guests]

    def join(self, nickname):
        visitor = Visitor(self.app)
        joined = visitor.submit(visitor.get(self.url)["form#join"], nickname=nickname)
        assert (joined.code, joined.response.location) == (303, self.url)
        return visitor

    def post(self, path, by=None, **fields):
        return (by or self.host).post(f"{self.url}/{path}", **fields)

    def look(self, by=None):
        return (by or self.host).get(self.url)

    def board(self, visitor):
        """The visitor's game, as their page now shows it."""
        return board_in(visitor, self.url)

    def start(self, time, **options):
        """Returns everyone's game once the countdown is over, the host's first."""
        assert self.post("rounds", **options).code == 303
        time.advance(3)
        return [self.board(it) for it in (self.host, *self.guests)]

    def progress(self, by=None):
        lines = self.look(by).all("#standings > *")
        return {it["data-nickname"]: int(it["data-progress"]) for it in lines}

    def results(self):
        rows = self.look().all("#results tbody tr")
        return [" ".join(row.get_text(" ").split()) for row in rows]


class Racer(Visitor):
    """A visitor who presses Race now."""

    url = None

    def press(self, **fields):
        answer = self.post("/matches", **fields)
        assert answer.code == 303, answer.response.text
        self.url = answer.response.location
        return self

    def another_tab(self):
        tab = Racer(self.app)
        tab.url, name = self.url, self.app.config["SESSION_COOKIE_NAME"]
        tab.client.set_cookie(name, self.client.get_cookie(name).value)
        return tab

    def look(self):
        return self.get(self.url)

    def board(self):
        return board_in(self, self.url)


def board_in(visitor, room_url):
    page = visitor.get(room_url)
    game = OpenGame(visitor, page.attribute("board", "action").removesuffix("/moves"))
    game.version, game.look = page.number("board", "data-version"), lambda: visitor.get(room_url)
    return game


def restart_referee(app):
    """Give the app the referee of a process that has just started, with no thread of its own."""
    services = app.extensions["minesweeper"]
    services.referee.close()
    services.referee = Referee(services.db, services.rooms)
    services.referee.watch = lambda: None


def clear(game):
    return game.send(*(f"reveal:{place}" for place in game.places(mined=False)))


def hit(game):
    return game.send(f"reveal:{game.places(mined=True)[-1 - game.next]}")
