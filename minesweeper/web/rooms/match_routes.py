"""Race now: one click into a rated race."""

import time
from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.errors import RetryLaterError
from minesweeper.messages import Message
from minesweeper.play.nicknames import NicknameError
from minesweeper.play.rooms import matches
from minesweeper.rules.size import LEVELS, BoardError
from minesweeper.web import metered, visitor
from minesweeper.web.game.forms import not_among
from minesweeper.web.guards import request_queue
from minesweeper.web.services import database, services
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("matches", __name__, url_prefix="/matches")


@blueprint.post("")
def enter() -> Response | tuple[str, int]:
    """Put the visitor into a match at the posted level, or beginner, and redirect to its room.

    Without a posted nickname they race under their saved one, or else as a numbered guest. A bad
    level or nickname shows the form with the error, as a 422.
    """
    level = request.form.get("level", "").strip().lower() or "beginner"
    typed = request.form.get("nickname", "")
    try:
        if level not in LEVELS:
            raise not_among("level", LEVELS)
        player = visitor.player_for_new_game()
        nickname = matches.choose_nickname(database(), player, typed)
    except (BoardError, NicknameError) as error:
        return _form(level, typed, error.message), 422
    services().limits.count_round(player)
    # Beside "Bot 1850", a bare number would pass for a rating.
    guest = Message("Guest %(number)s", number=f"#{matches.guest_number(player)}")
    entry = matches.enter(database(), player, level, nickname or say(guest), _sleep)
    services().referee.watch()
    if entry.made_it:
        # If the solver is busy, the room's page tries again.
        with suppress(RetryLaterError):
            matches.start(database(), entry.room, metered.solve)
    elif entry.is_back:
        flash(say(Message("You are still in this race. Finish it, or leave it from its menu.")))
    return redirect(url_for("rooms.page", code=entry.room.code), 303)


@blueprint.get("")
def form() -> str:
    """Show the form for a match, at the level in the address or else the player's usual one."""
    player = visitor.player_or_stranger()
    return _form(request.args.get("level", player.options.size.level), player.nickname or "")


def _form(level: str, nickname: str, error: Message | str | None = None) -> str:
    level = level if level in LEVELS else "beginner"
    return render_template("rooms/new_match.html", level=level, nickname=nickname, error=error)


def _sleep(seconds: float) -> None:
    with request_queue.given_up():
        time.sleep(seconds)
