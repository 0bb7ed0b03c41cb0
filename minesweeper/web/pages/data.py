"""A player's data: taking it to another device, and deleting it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.play import players
from minesweeper.web import visitor
from minesweeper.web.services import database

blueprint = Blueprint("data", __name__)


@blueprint.get("/data")
def page() -> str:
    return _render()


@blueprint.post("/data/link")
def replace_link() -> Response:
    players.replace_link(database(), visitor.ensure_player())
    return redirect(url_for(".page"), 303)


@blueprint.post("/data/delete")
def delete() -> Response | tuple[str, int]:
    if "sure" not in request.form:
        return _render("Tick the box to confirm. Nothing has been deleted."), 422
    if player := visitor.known_player():
        players.delete(database(), player)
    visitor.forget()
    flash("All your games and settings have been deleted.")
    return redirect(url_for(".page"), 303)


@blueprint.get("/link/<token:link>")
def link(link: str) -> str:
    """Only asks: a chat app's preview of the link must change nothing."""
    player = visitor.known_player()
    owner = players.owner_of_link(database(), link)
    return render_template("link.html", linked=player is not None and player.id == owner.id)


@blueprint.post("/link/<token:link>")
def follow_link(link: str) -> Response:
    visitor.become(players.follow_link(database(), visitor.known_player(), link))
    flash("This device now shares that history.")
    return redirect(url_for("history.page"), 303)


def _render(error: str = "") -> str:
    player = visitor.known_player()
    return render_template("data.html", link=player and player.link, error=error)
