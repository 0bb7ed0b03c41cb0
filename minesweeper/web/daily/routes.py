"""The daily challenge and its rankings."""

from datetime import date

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.errors import RefusedError
from minesweeper.messages import Message
from minesweeper.play.daily import daily, days
from minesweeper.play.game import forfeits
from minesweeper.play.nicknames import NicknameError
from minesweeper.runtime import clock
from minesweeper.web import daily_mark, live, visitor
from minesweeper.web.game import game_page
from minesweeper.web.services import database, services
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("daily", __name__)

BOARD = "/daily/<day>/<any(beginner, intermediate, expert):level>"


@blueprint.get("/daily")
@blueprint.get("/daily/<day>")
def page(day: str | None = None) -> str:
    """Show the daily boards and rankings of a day, by default today."""
    return _render(_date(day) if day else None)


@blueprint.get("/daily/<day>/live")
def stream(day: str) -> Response:
    """Open an event stream that tells the page when a day's tries or rankings change."""
    return live.notifications_of(daily.channel(_date(day)))


@blueprint.post(BOARD)
def start(day: str, level: str) -> Response:
    """Start or resume the ranked try at a daily board, or practise a past one, and redirect to it.

    With the query `ranked`, a past day is not practised: it leads to an unfinished try, or else to
    today's boards. Raises `RefusedError` if this browser had its try before deleting its data.
    """
    db, player, asked = database(), visitor.player_for_new_game(), _date(day)
    today = days.today(db, services().zone)
    if "ranked" not in request.args and asked != today.day:
        return game_page.redirect_to(daily.practise(db, player, asked, level, today))
    is_spent = asked == today.day and level in daily_mark.tried_levels(asked)
    if is_spent and level not in daily.tried_levels(db, player, asked):
        raise RefusedError(daily_mark.ALREADY_TRIED)
    if game_id := daily.start(db, player, asked, level, today):
        services().notifications.send_soon(daily.channel(asked))
        return game_page.redirect_to(game_id)
    flash(say(Message("That day is over. Here are today’s boards.")))
    return redirect(url_for(".page"), 303)


@blueprint.post(BOARD + "/ranking")
def enter_ranking(day: str, level: str) -> Response | tuple[str, int]:
    """Put the player's win into a ranking under the posted nickname, or show why it is refused."""
    nickname = request.form.get("nickname", "")
    try:
        daily.enter_ranking(database(), visitor.require_player(), _date(day), level, nickname)
    except NicknameError as error:
        return _render(_date(day), {level: (nickname, error.message)}), 422
    services().notifications.send_soon(daily.channel(_date(day)))
    return redirect(url_for(".page", day=day, _anchor=level), 303)


@blueprint.get(BOARD + "/ranking")
def ranking(day: str, level: str) -> Response:
    """Redirect to the day's page. A browser asks for this address after a refused nickname."""
    return redirect(url_for(".page", day=_date(day), _anchor=level), 303)


def _render(day: date | None, refused: dict[str, tuple[str, Message | str]] | None = None) -> str:
    player, today = visitor.known_player(), days.today(database(), services().zone)
    spent = daily_mark.tried_levels(today.day) if day in (None, today.day) else ()
    return render_template(
        "daily/page.html",
        overview=daily.overview(database(), player, day or today.day, today),
        now=clock.now(),
        overtime=forfeits.OVERTIME,
        nickname=player and player.nickname,
        player_id=player and player.id,
        refused=refused or {},
        spent=spent,
        next_level=daily.next_level(database(), visitor.player_or_stranger(), today.day, spent),
        ALREADY_TRIED=daily_mark.ALREADY_TRIED,
    )


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        abort(404)
