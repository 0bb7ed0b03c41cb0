"""The daily challenge and its rankings."""

from datetime import date

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.messages import Message
from minesweeper.play import clock, daily
from minesweeper.web import game_page, visitor
from minesweeper.web.services import database
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("daily", __name__)

BOARD = "/daily/<day>/<any(beginner, intermediate, expert):level>"


@blueprint.get("/daily")
@blueprint.get("/daily/<day>")
def page(day: str | None = None) -> str:
    return _render(_date(day) if day else clock.today())


@blueprint.post(BOARD)
def start(day: str, level: str) -> Response:
    """The query `ranked` tells Start from Practise, on a page that was left open over midnight."""
    db, player, asked = database(), visitor.starter(), _date(day)
    if "ranked" not in request.args and asked != clock.today():
        return game_page.redirect_to(daily.practise(db, player, asked, level))
    if game_id := daily.start(db, player, asked, level):
        return game_page.redirect_to(game_id)
    flash(say(Message("That day is over. Here are today’s boards.")))
    return redirect(url_for(".page"), 303)


@blueprint.post(BOARD + "/ranking")
def enter_ranking(day: str, level: str) -> Response | tuple[str, int]:
    nickname = request.form.get("nickname", "")
    try:
        daily.enter_ranking(database(), visitor.owner(), _date(day), level, nickname)
    except daily.NicknameError as error:
        return _render(_date(day), {level: (nickname, error.message)}), 422
    return redirect(url_for(".page", day=day, _anchor=level), 303)


@blueprint.get(BOARD + "/ranking")
def ranking(day: str, level: str) -> Response:
    """Where the address bar is left after a refused nickname."""
    return redirect(url_for(".page", day=_date(day), _anchor=level), 303)


def _render(day: date, refused: dict[str, tuple[str, Message | str]] | None = None) -> str:
    player = visitor.known_player()
    return render_template(
        "daily.html",
        overview=daily.overview(database(), player, day),
        nickname=player and player.nickname,
        refused=refused or {},
    )


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        abort(404)
