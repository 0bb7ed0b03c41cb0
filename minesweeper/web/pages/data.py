"""A player's data: taking it to another device, and deleting it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.messages import Message
from minesweeper.model.player import Player
from minesweeper.play import linking, players
from minesweeper.web import visitor
from minesweeper.web.forms.settings import THEMES
from minesweeper.web.guards import turns
from minesweeper.web.services import database, services
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("data", __name__)


@blueprint.get("/data")
def page() -> str:
    return _render()


@blueprint.post("/data/link")
def replace_link() -> Response:
    player = visitor.ensure_player()
    linking.replace_link(database(), player, _own_key(player))
    if player.link:
        flash(say(Message("The link has been replaced, and your other devices are signed out.")))
    return redirect(url_for(".page"), 303)


@blueprint.post("/data/delete")
def delete() -> Response | tuple[str, int]:
    if "sure" not in request.form:
        return _render(Message("Tick the box to confirm. Nothing has been deleted.")), 422
    if player := visitor.known_player():
        services().rooms.announce(players.delete(database(), player))
        _begin_chore(player)
    visitor.forget()
    flash(say(Message("All your games and settings have been deleted.")))
    return redirect(url_for(".page"), 303)


@blueprint.get("/link/<token:link>")
def link(link: str) -> str:
    """Only asks: a chat app's preview of the link must change nothing."""
    player = visitor.known_player()
    owner = linking.owner_of(database(), link)
    linked = player is not None and player.id == owner.id
    losses = None
    if player and not linked:
        losses = linking.losses(database(), player, owner, services().zone)
    return render_template("link.html", linked=linked, losses=losses, player=player, themes=THEMES)


@blueprint.post("/link/<token:link>")
def follow_link(link: str) -> Response:
    player, owner = visitor.known_player(), linking.owner_of(database(), link)
    if player is None:
        linking.join(database(), key := visitor.new_key(), owner)
        visitor.become(owner, key)
    elif player.id != owner.id:
        services().rooms.announce(linking.merge(database(), player, owner))
        _begin_chore(player)
    flash(say(Message("This device now shares that history.")))
    return redirect(url_for("history.page"), 303)


def _own_key(player: Player) -> str:
    """See that this device's login is its own, so that the others can be signed out."""
    key = players.own_key(database(), player, visitor.player_id())
    visitor.become(player, key)
    return key


def _begin_chore(player: Player) -> None:
    with turns.given_up():
        services().chores.begin(player.id)


def _render(error: Message | None = None) -> str:
    player = visitor.known_player()
    if player:
        # Now rather than when the link is replaced, since that answer could be lost.
        _own_key(player)
    return render_template("data.html", link=player and player.link, error=error)
