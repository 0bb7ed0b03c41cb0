"""A player's data: downloading it, taking it to another device, and deleting it."""

from itertools import chain

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from werkzeug import Response

from minesweeper.messages import Message
from minesweeper.model.player import Player
from minesweeper.play.daily import daily, days
from minesweeper.play.history.archive.download import pieces
from minesweeper.play.players import linking, players
from minesweeper.runtime import clock
from minesweeper.web import daily_mark, visitor
from minesweeper.web.guards import request_queue
from minesweeper.web.players import one_address
from minesweeper.web.players.forms import THEMES
from minesweeper.web.services import database, services
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("data", __name__)
blueprint.before_app_request(one_address.redirect_other_names)


@blueprint.get("/data")
def page() -> str:
    """Show Devices and data, with the private link, the downloads and the form to delete.

    If this device shares its login with another, it is first given one of its own.
    """
    return _render()


@blueprint.get("/data.zip")
def download() -> Response:
    """Stream all of the player's data as a zip file to save."""
    player = visitor.player_or_stranger()
    zipped = pieces(database(), player, services().limits.import_share(player.id))
    # Make the first piece before the response starts, so that a refusal gets an error page.
    with request_queue.given_up():
        first = next(zipped)
    name = f"minesweeper-data-{clock.moment(clock.now()):%Y-%m-%d}.zip"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    response = Response(chain([first], zipped), 200, headers, "application/zip")
    response.call_on_close(zipped.close)
    return response


@blueprint.post("/data/link")
def replace_link() -> Response:
    """Make the player a new secret link for connecting devices, and redirect to its page.

    If it replaces an earlier link, their other devices are signed out.
    """
    player = visitor.ensure_player()
    linking.replace_link(database(), player, _own_key(player))
    if player.link:
        flash(say(Message("The link has been replaced, and your other devices are signed out.")))
    return redirect(url_for(".page"), 303)


@blueprint.post("/data/delete")
def delete() -> Response | tuple[str, int]:
    """Delete all of the player's data, sign them out and redirect, or answer 422 without `sure`.

    A cookie keeps which of today's daily boards they have tried, so that they get no second try.
    """
    if "sure" not in request.form:
        return _render(Message("Tick the box to confirm. Nothing has been deleted.")), 422
    response = redirect(url_for(".page"), 303)
    if player := visitor.known_player():
        today = days.today(database(), services().zone)
        daily_mark.add_levels(response, today, daily.tried_levels(database(), player, today.day))
        players.delete(database(), player)
        _begin_merge_or_deletion(player)
    visitor.log_out()
    flash(say(Message("All your games and settings have been deleted.")))
    return response


@blueprint.get("/link/<token:link>")
def link(link: str) -> str:
    """Ask whether to connect this device to a private link's player.

    This changes nothing, since a chat app may fetch the link for a preview.
    """
    return _ask(linking.owner_of(database(), link))


@blueprint.post("/link/<token:link>")
def follow_link(link: str) -> Response:
    """Connect this device to a private link's player, merging its own history into theirs."""
    _connect(linking.owner_of(database(), link))
    flash(say(Message("This device now shares that history.")))
    return redirect(url_for("history.page"), 303)


@blueprint.get("/link/<token>/merge")
def offer_merge(token: str) -> Response | str:
    """Ask whether to merge this browser's histories at `localhost` and at 127.0.0.1.

    If they are one already, redirect to the page first wanted. A bad or expired token is a 404.
    """
    owner, address, path = one_address.read_token(token)
    player = visitor.known_player()
    if player and player.id == owner.id:
        return redirect(path)
    return _ask(owner, address)


@blueprint.post("/link/<token>/merge")
def merge(token: str) -> Response:
    """Merge the two histories that `offer_merge` asked about, and go to the page first wanted."""
    owner, _, path = one_address.read_token(token)
    _connect(owner)
    return redirect(path, 303)


@blueprint.get("/data/stay")
def stay() -> Response:
    """Stop redirecting this browser from `localhost` to 127.0.0.1, and go to the game."""
    session["stays"] = True
    return redirect(url_for("games.home"))


def _ask(owner: Player, address: str | None = None) -> str:
    """Render the page that says what connecting to the owner's history would lose."""
    player = visitor.known_player()
    linked = player is not None and player.id == owner.id
    losses = None
    if player and not linked:
        losses = linking.losses(
            database(), player, owner, days.today(database(), services().zone).day
        )
    return render_template(
        "players/link.html",
        linked=linked,
        losses=losses,
        player=player,
        themes=THEMES,
        address=address,
    )


def _connect(owner: Player) -> None:
    """Sign this browser in as the owner, and merge any history that it had into theirs."""
    player = visitor.known_player()
    if player is None:
        linking.join(database(), key := visitor.new_key(), owner)
        visitor.log_in(owner, key)
    elif player.id != owner.id:
        linking.merge(database(), player, owner)
        _begin_merge_or_deletion(player)


def _own_key(player: Player) -> str:
    key = players.own_key(database(), player, visitor.login_key())
    visitor.log_in(player, key)
    return key


def _begin_merge_or_deletion(player: Player) -> None:
    with request_queue.given_up():
        services().merges_and_deletions.begin(player.id)


def _render(error: Message | None = None) -> str:
    player = visitor.known_player()
    if player:
        # Give the device its own login now. If that waited until the link is replaced, a lost
        # answer would sign this device out with the others.
        _own_key(player)
    return render_template("players/data.html", link=player and player.link, error=error)
