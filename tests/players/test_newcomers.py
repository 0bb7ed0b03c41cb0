"""A double tap sends a form twice, and both times with the cookie that the page came with."""

import io

import pytest
from sqlalchemy import select

from minesweeper.formats.position_code import write_code
from minesweeper.play.coach.course import LESSONS
from minesweeper.play.coach.lessons import Attempt
from minesweeper.store import tables
from minesweeper.web.coach.forms import as_field
from tests.solver.positions import drawn
from tests.support.learner import right_moves
from tests.support.replay_files import TINY_RAWVF
from tests.support.room import Party
from tests.support.visitor import Visitor


def player_ids(db):
    with db.read() as tx:
        query = select(tables.players.c.id).where(tables.players.c.merged_into.is_(None))
        return set(tx.scalars(query))


def cookie_of(visitor):
    return visitor.client.get_cookie(visitor.app.config["SESSION_COOKIE_NAME"])


def with_same_cookie(visitor):
    twin = Visitor(visitor.app)
    if cookie := cookie_of(visitor):
        twin.client.set_cookie(cookie.key, cookie.value)
    return twin


def lost_game(app):
    game = Visitor(app).paste()
    return game, game.lose()


# Each gives the address of a page, a selector for its form, and what is filled in.


def new_room(app):
    return "/rooms", "#new-room", {"nickname": "Bo", "level": "beginner"}


def join(app):
    return Party(app).url, "#join", {"nickname": "Bo"}


def challenge(app):
    game, _ = lost_game(app)
    url = game.visitor.post(f"{game.url}/challenge").response.location
    return url, "#take-up", {"nickname": "Bo"}


def daily(app):
    return "/daily", "form.start", {}


def lesson(app):
    found = next(iter(LESSONS.values()))
    attempt = Attempt(found.tasks[-1], [])
    for move, cell in right_moves(attempt):
        made = as_field(attempt.made)
        attempt.play(move, cell)
    place = "{},{}".format(*attempt.view.size.locate(cell))
    fields = {"made": made, "move": move.value, "cell": place}
    return f"/learn/{found.name}?task={len(found.tasks)}", "#board", fields


def puzzle(app):
    return f"/puzzles/{write_code(drawn(2, '1.1...'))}", "#board", {"cell": "0,3"}


def settings(app):
    return "/settings", "#settings", {"theme": "dark"}


def imports(app):
    return "/imports", "#import", {"file": TINY_RAWVF}


def replay(app):
    _, page = lost_game(app)
    return page["#banner a[href^='/replays/']"]["href"], "#repeat", {}


def private_link(app):
    return "/data", "#private-link", {}


def tap_twice(app, url, form, fields):
    visitor = Visitor(app)
    form = visitor.get(url)[form]
    taps = [with_same_cookie(visitor), visitor]
    for tap in taps:
        upload = {"file": (io.BytesIO(TINY_RAWVF), "a.rawvf")} if "file" in fields else {}
        answer = tap.submit(form, **fields | upload)
        assert answer.code in (200, 303), answer.response.text
    return taps


@pytest.mark.parametrize(
    "case",
    [new_room, join, challenge, daily, lesson, puzzle, settings, imports, replay, private_link],
)
def test_a_form_sent_twice_makes_one_player(app, db, case):
    form = case(app)
    before = player_ids(db)
    tap_twice(app, *form)
    assert len(player_ids(db) - before) == 1


def test_joining_twice_takes_one_place(app):
    party = Party(app)
    tap_twice(app, party.url, "#join", {"nickname": "Bo"})
    assert [*party.progress()] == ["Ann", "Bo"]


def test_looking_at_a_page_stores_no_player(db, player):
    player.get("/daily")
    assert player_ids(db) == set()


def test_a_deleted_players_other_device_becomes_one_new_player(db, player):
    player.get("/data")
    player.post("/data/link")
    deleted, other = player_ids(db), with_same_cookie(player)
    player.post("/data/delete", sure="on")
    other.get("/data")
    for tap in with_same_cookie(other), other:
        tap.post("/data/link")
    assert len(player_ids(db)) == 1
    assert player_ids(db) != deleted


def test_a_post_from_another_site_is_refused_and_sets_no_cookie(player):
    refused = player.post("/games", {"Sec-Fetch-Site": "cross-site"})
    assert (refused.code, cookie_of(player)) == (403, None)


def test_making_a_room_twice_makes_one(app):
    _, host = tap_twice(app, *new_room(app))
    assert len(host.get("/rooms").all("main a[href^='/rooms/']")) == 1
