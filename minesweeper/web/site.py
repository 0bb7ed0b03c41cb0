"""Help, the health check, and what a browser needs to install the game."""

from flask import Blueprint, jsonify, redirect, render_template, url_for
from werkzeug import Response

from minesweeper.messages import Message
from minesweeper.web import visitor
from minesweeper.web.board import pictures
from minesweeper.web.services import database
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("site", __name__)


@blueprint.get("/help")
def help_page() -> str:
    """Show the page that explains how to play."""
    visitor.known_player()
    return render_template("help.html", pictures=pictures)


@blueprint.get("/healthz")
def health() -> Response:
    """Answer 200 if the database can store a move now, and 503 if not."""
    database().check()
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/favicon.ico")
def favicon() -> Response:
    """Redirect to the game's icon."""
    return redirect(url_for("static", filename="images/icon-192.png"))


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    """Return the web app manifest, with which a browser can install the game."""
    icons = [
        {
            "src": url_for("static", filename=f"images/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for side in (192, 512)
    ]
    name = say(Message("Minesweeper"))
    response = jsonify(
        name=name,
        short_name=name,
        start_url=url_for("games.home"),
        scope=url_for("games.home"),
        display="standalone",
        background_color="#fbf2e0",
        theme_color="#fbf2e0",
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response
