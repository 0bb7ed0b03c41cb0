"""No page links to an error."""

from collections import deque
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

import pytest
from flask import template_rendered
from lxml import etree

from minesweeper.config import Config
from minesweeper.play.history.progress import Progress
from minesweeper.solver import Pattern
from minesweeper.web import create_app
from scripts.catalogues import TOP
from tests.support.replay_files import bring, played_with_path
from tests.support.room import Party, Racer, clear, hit
from tests.support.visitor import Visitor

LINKS = "//a/@href | //link/@href | //script/@src | //img/@src | //form[not(@method)]/@action"
SITE = "http://localhost/"


@pytest.fixture
def app(tmp_path, jobs_done):
    """On one kind of database, since links are the same on both."""
    app = create_app(Config(database=str(tmp_path / "games.db")))
    yield app
    services = app.extensions["minesweeper"]
    services.referee.close()
    for part in services.merges_and_deletions, services.notifications, services.db:
        part.close()


def kind_of(url):
    """Pages of one kind differ only in the values of their query, or in the puzzle shown."""
    _, _, path, query, _ = urlsplit(url)
    return "a puzzle" if path.startswith("/puzzles/") else path, *sorted(parse_qs(query))


def broken_links(visitor, *starts):
    """Follow every link, and go on from one page of each kind, since there is no end to them."""
    queue = deque((urljoin(SITE, url), "the start") for url in starts)
    asked, read, broken = set(), set(), []
    while queue:
        url, source = queue.popleft()
        if url in asked or not url.startswith(SITE):
            continue
        asked.add(url)
        answer = visitor.client.get(url, follow_redirects=True)
        if answer.status_code != 200:
            broken.append(f"{answer.status_code} for {url}, from {source}")
        elif answer.mimetype == "text/html" and kind_of(url) not in read:
            read.add(kind_of(url))
            links = etree.HTML(answer.text).xpath(LINKS)
            queue += [(urldefrag(urljoin(answer.request.url, it)).url, url) for it in links]
    return broken


def use_every_feature(app, time):
    """Returns the player, and the pages that only a form or a shared address leads to."""
    player = Visitor(app)
    for day in "2027-01-15", "2027-01-16":
        player.enter(player.post(f"/daily/{day}/beginner")).win()
        player.post(f"/daily/{day}/beginner/ranking", nickname="Ann")
        player.enter(player.post(f"/daily/{day}/intermediate")).lose()
        player.post(f"/daily/{day}/expert")
        time.advance(days=day == "2027-01-15")
    party = Party(app, level="beginner")
    party.guests.append(player)
    player.post(f"{party.url}/join", nickname="Bob")
    for mode in "race", "coop":
        theirs, mine = party.start(time, mode=mode, level="beginner")
        hit(theirs)
        time.advance(30)
        clear(mine)
        party.post("end")
    for end, fields in ("win", {"no_guess": "on"}), ("lose", {}), ("win", {}), ("look", {}):
        game = player.deal("intermediate", **fields)
        game.send("reveal:4,4")
        time.advance(9)
        getattr(game, end)()
    game.send("hint", "hint")
    traced = played_with_path(player, time)
    bring(player, exported(app, time))
    challenge = player.submit(traced.look()["#challenge"]).response.location
    missed = player.submit(player.get("/puzzles")["#board"], give_up="on").response.location
    player.post("/rush")
    player.post("/rush", stop="on")
    player.post("/data/link")
    link = player.get("/data")["input[readonly]"]["value"]
    return player, [party.url, challenge, missed, link, "/learn/corner?task=1&made=f12"]


def exported(app, time):
    other = Visitor(app)
    return other.get(f"{played_with_path(other, time).url}/replay.evf").response.data


def test_every_link_works_for_a_newcomer(player, time):
    assert broken_links(player, "/") == []


def test_every_link_works_for_a_player_who_has_used_every_feature(app, time, monkeypatch):
    monkeypatch.setattr(Progress, "costly_patterns", [(it.value, 1000) for it in Pattern])
    player, starts = use_every_feature(app, time)
    assert len(player.get("/progress").all("#patterns a")) == len(Pattern)
    shown = set()
    with template_rendered.connected_to(lambda _, template, **__: shown.add(template.name)):
        assert broken_links(player, "/", *starts) == []
        party = Party(app, "Cy", level="beginner")
        party.start(time)
        for visitor in party.host, Visitor(app):
            assert broken_links(visitor, party.url) == []
        racer = Racer(app).press()
        time.advance(5)
        clear(racer.board())
        assert broken_links(racer, racer.url) == []
    folder = TOP / "templates"
    pages = (it for it in folder.rglob("*.html") if "{% extends" in it.read_text(encoding="utf-8"))
    names = {path.relative_to(folder).as_posix() for path in pages}
    assert names - shown == {"page.html", "coach/study.html", "error.html"}
