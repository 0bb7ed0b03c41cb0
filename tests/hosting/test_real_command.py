"""Every feature once, as users run it: the `minesweeper` command, over HTTP, with its workers."""

import http.client
from contextlib import closing

import psutil
from flask import request
from werkzeug import Request, Response

from minesweeper.config import Config
from minesweeper.web import create_app
from minesweeper.web.blueprints import BLUEPRINTS
from tests.support.replay_files import bring, evf
from tests.support.room import Party, Racer, clear
from tests.support.server import wait_for
from tests.support.visitor import Visitor, connect


def front_for(server, visited):
    """An app that passes each request on to the server, and notes which feature it is for."""
    app = create_app(Config(database=server.database))

    def pass_on(environ, start_response):
        asked = Request(environ)
        with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as link:
            link.request(asked.method, environ["RAW_URI"], asked.get_data(), dict(asked.headers))
            answer = link.getresponse()
            response = Response(answer.read(), answer.status, answer.getheaders())
        with app.request_context(environ):
            visited.add(request.blueprint)
        return response(environ, start_response)

    app.wsgi_app = pass_on
    return app


def once_shown(look, selector):
    """On a busy machine the server may put work off. This asks again, as a page would."""
    return wait_for(lambda: (page := look()).all(selector) and page)


def get_help_and_lose(player):
    # So large that its hints and odds are never solved in place.
    game = player.deal("custom", width=40, height=30, mines=200)
    # Where a guess is needed, only the second press marks a cell.
    game.send("reveal:15,20", "show-odds", "hint", "hint")
    assert once_shown(game.look, "[data-odds]").marks
    game.lose()
    once_shown(game.look, "#verdict .words")
    wait_for(lambda: not game.look().all("[data-later]"))


def win_and_share(player, friend):
    game = player.deal("intermediate", no_guess="on")
    wait_for(lambda: game.send("reveal:4,4").code == 200)
    won = game.win()
    replay = won["#banner a.button[href*=replays]"]["href"]
    once_shown(lambda: friend.get(replay), "#board")
    once_shown(lambda: friend.get(f"{replay}/solution"), "#compared")
    assert player.get(f"{game.url}/replay.evf").code == 200
    challenge = player.submit(won["form#challenge"]).response.location
    assert friend.enter(friend.post(challenge, nickname="Bo")).win().status == "won"


def learn(player):
    assert player.get("/learn").code == 200
    once_shown(lambda: player.get("/puzzles?pattern=1-1", follow_redirects=True), "#give-up")
    player.post("/rush")
    once_shown(lambda: player.get("/rush"), "#stop")
    once_shown(lambda: player.get("/analyse"), "#board")


def play_together(app, player):
    daily = player.enter(player.submit(player.get("/daily")["#beginner form.start"]))
    daily.look()
    assert daily.win().status == "won"
    party = Party(app, "Bo", mode="coop")
    wait_for(lambda: party.post("rounds").code == 303)
    wait_for(lambda: party.look().status == "playing")
    clear(party.board(party.host))
    assert len(party.results()) == 2


def leave_a_match(app):
    racer = Racer(app).press()
    once_shown(racer.look, "#standings [data-bot]")
    racer.post(f"{racer.url}/role", role="left")
    assert racer.look().number("rating", "data-gain") < 0


def keep_records(player, other_device):
    once_shown(lambda: bring(player, evf()), "li[data-outcome=added]")
    assert player.post("/settings", theme="dark").code == 303
    assert (player.get("/progress").code, player.get("/healthz").code) == (200, 200)
    connect(other_device, player)
    assert len(other_device.get("/history.csv").response.text.splitlines()) == 1 + 4
    archive = player.get("/data.zip").response.data
    restored = Visitor(player.app)
    assert bring(restored, archive).code == 200
    assert len(restored.get("/history.csv").response.text.splitlines()) == 1 + 4


def test_every_feature_works_through_the_real_command(serve, new_location):
    server, visited = serve(new_location(), whole=True), set()
    app = front_for(server, visited)
    with closing(app.extensions["minesweeper"].db):
        player = Visitor(app)
        get_help_and_lose(player)
        win_and_share(player, Visitor(app))
        learn(player)
        play_together(app, player)
        leave_a_match(app)
        keep_records(player, Visitor(app))
    assert {it.name for it in BLUEPRINTS} - visited == set(), "add it to this tour"
    children = psutil.Process(server.process.pid).children()
    assert any("LokyProcess" in " ".join(it.cmdline()) for it in children)
    assert "Traceback" not in server.output
