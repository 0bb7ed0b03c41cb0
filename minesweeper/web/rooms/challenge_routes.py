"""A link to a board for friends, with a table of how each of them did."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.play.nicknames import NicknameError
from minesweeper.play.rooms import challenges
from minesweeper.web import live, visitor
from minesweeper.web.game import game_page
from minesweeper.web.services import database, services

blueprint = Blueprint("challenges", __name__)


@blueprint.post("/games/<token:game_id>/challenge")
def make(game_id: str) -> Response:
    """Make a challenge of the player's finished game, unless it has one, and redirect to it."""
    token = challenges.make(database(), visitor.require_player(), game_id)
    return redirect(url_for(".page", token=token), 303)


@blueprint.get("/challenges")
def own() -> str:
    """List the latest challenges that the visitor set or took up."""
    player = visitor.known_player()
    latest = challenges.latest(database(), player) if player else {}
    return render_template("rooms/own_challenges.html", challenges=latest)


@blueprint.get("/challenges/<token:token>")
def page(token: str) -> str:
    """Show a challenge's table of results, with a form to take it up or a link to share."""
    return _render(token)


@blueprint.get("/challenges/<token:token>/live")
def stream(token: str) -> Response:
    """Open an event stream that tells a challenge's page when its table changes."""
    return live.notifications_of(challenges.channel(token))


@blueprint.post("/challenges/<token:token>")
def take_up(token: str) -> Response | tuple[str, int]:
    """Start the player's one try at a challenge under the posted nickname, or rename their try.

    Redirect to the game, or to the challenge if the try is over or `renaming` is posted. A refused
    nickname shows the page again as a 422.
    """
    nickname = request.form.get("nickname", "")
    try:
        found = challenges.take_up(database(), visitor.player_for_new_game(), token, nickname)
    except NicknameError as error:
        return _render(token, nickname, error.message), 422
    services().notifications.send_soon(challenges.channel(token))
    if isinstance(found, Game):
        return game_page.redirect_to(found.id)
    # A second click on Start finds the try that the first one began.
    if found.replay is None and "renaming" not in request.form:
        return game_page.redirect_to(found.game_id)
    return redirect(url_for(".page", token=token), 303)


def _render(token: str, nickname: str | None = None, error: Message | str | None = None) -> str:
    player = visitor.known_player()
    challenge = challenges.read(database(), player, token)
    if nickname is None:
        nickname = (challenge.own and challenge.own.nickname) or (player and player.nickname) or ""
    return render_template(
        "rooms/challenge.html",
        token=token,
        size=challenge.first.size,
        options=challenge.first.options,
        attempts=challenge.attempts,
        own=challenge.own,
        nickname=nickname,
        error=error,
    )
