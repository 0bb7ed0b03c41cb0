"""The real server, with the routes that the benchmarks compare it against.

The other benchmarks start this themselves: python -m benchmarks.bench_server DATABASE
"""

import re
import socket
import sys
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, request

from minesweeper.config import Config
from minesweeper.play.game import games, moves
from minesweeper.play.game.advice import NO_ADVICE
from minesweeper.play.game.batch import Action, Batch
from minesweeper.rules.minefield import Move
from minesweeper.web import create_app, visitor
from minesweeper.web.game import game_page
from minesweeper.web.game.view import ShownGame
from minesweeper.web.guards.access_log import log_to_stderr
from minesweeper.web.server import serve
from minesweeper.web.services import database

STATIC_PAGE_AGENT = "static page"
# The usual htmx design: every cell posts for itself, and the whole grid is replaced.
GRID = """<div id="grid" class="grid" role="grid">
{% set posts = 'hx-target="#grid" hx-swap="outerHTML" hx-post="/baseline/' ~ board.id ~ '?cell=' %}
{% for row in board.drawing.rows() %}
<div role="row">{{ row.replace('name="cell" value="' | safe, posts | safe) }}</div>
{% endfor %}</div>"""
PAGE = (
    """{% extends "base.html" %}{% from "board/cells.html" import shape %}
{% set sheets = ["sizes", "frame", "cells", "game"] %}
{% block head %}
<script src="{{ url_for('static', filename='vendor/htmx/htmx.min.js') }}"></script>
{% endblock %}
{% block main %}<div class="game" {{ shape(board.view.size) }}>
<div class="frame"><div id="board">"""
    + GRID
    + "</div></div></div>{% endblock %}"
)


def add_baseline(app: Flask) -> None:
    """Add routes that play a game in the usual htmx design, for comparison."""
    page, grid = app.jinja_env.from_string(PAGE), app.jinja_env.from_string(GRID)

    @app.get("/baseline/<game_id>")
    def baseline_page(game_id: str) -> str:
        game = games.find(database(), visitor.require_player(), game_id)
        return page.render(board=game_page.shown(game), request=request)

    @app.post("/baseline/<game_id>")
    def baseline_move(game_id: str) -> str:
        reveal = Action(Move.REVEAL, *map(int, request.args["cell"].split(",")))
        player = visitor.login_key()
        outcome = moves.send(database(), player, game_id, Batch([reveal]), None)
        return grid.render(board=ShownGame(outcome.game, outcome.seat, NO_ADVICE))


def add_empty_routes(app: Flask) -> None:
    """Add /empty, which passes the game's guards and log, and /bare, which is plain Flask."""
    bare = Flask("bare")
    for flask_app, path in (app, "/empty"), (bare, "/<path:_any>"):
        flask_app.add_url_rule(path, "empty", lambda **_: "", methods=["GET", "POST"])
    game = app.wsgi_app

    def either(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (bare if environ["PATH_INFO"].startswith("/bare") else game)(environ, start_response)

    app.wsgi_app = either


def add_write_count(app: Flask) -> None:
    """Add /writes, which says how many write transactions this process has begun."""
    db, begun = app.extensions["minesweeper"].db, []
    write = db.write
    db.write = lambda **options: begun.append(None) or write(**options)
    app.add_url_rule("/writes", "writes", lambda: str(len(begun)))


def add_static_pages(app: Flask) -> None:
    """Leave the scripts out of every page for a browser that calls itself `STATIC_PAGE_AGENT`."""

    @app.after_request
    def drop_scripts(response: Response) -> Response:
        if request.user_agent.string == STATIC_PAGE_AGENT and response.mimetype == "text/html":
            response.set_data(re.sub(rb"<script .*?</script>", b"", response.get_data()))
        return response


def command(location: str) -> list[str]:
    """Return the command line that starts this server on the given database."""
    return [sys.executable, "-m", "benchmarks.bench_server", location]


if __name__ == "__main__":
    served = create_app(Config(database=sys.argv[1]))
    add_baseline(served)
    add_empty_routes(served)
    add_write_count(served)
    add_static_pages(served)
    log_to_stderr()
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    serve(served, listener)
