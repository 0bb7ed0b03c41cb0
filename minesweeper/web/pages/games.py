"""Showing and starting games, and exporting their layouts."""

from dataclasses import replace

from flask import Blueprint, render_template
from werkzeug import Response

from minesweeper import formats
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.play import games
from minesweeper.rules.size import BoardError
from minesweeper.web import game_page, visitor
from minesweeper.web.forms.new_game import NewGameForm
from minesweeper.web.services import database, from_htmx

blueprint = Blueprint("games", __name__)


@blueprint.get("/")
def home() -> Response:
    return game_page.show(_current_or_fresh())


@blueprint.post("/games")
def start() -> Response:
    form = NewGameForm.posted()
    try:
        source = form.given_board()
        if source is None:
            options = form.options()
            started = games.deal(database(), visitor.starter(), options)
            visitor.recognise(replace(visitor.owner(), options=options))
        else:
            with visitor.meter():
                board = formats.read_board(source)
            started = games.start_given(
                database(), visitor.starter(), board, flag_win=form.flag_win.data
            )
    except BoardError as error:
        return _refuse(form, error.message)
    return game_page.go_to(started)


@blueprint.get("/games/<token:game_id>")
def game(game_id: str) -> Response:
    return game_page.show(games.visit(database(), visitor.owner(), game_id))


@blueprint.post("/games/<token:game_id>/repeat")
def repeat(game_id: str) -> Response:
    original = games.find(database(), visitor.owner(), game_id)
    return game_page.go_to(games.repeat(database(), visitor.starter(), original))


@blueprint.post("/games/<token:game_id>/take-back")
def take_back(game_id: str) -> Response:
    lost = games.find(database(), visitor.owner(), game_id)
    with visitor.meter():
        started = games.take_back(database(), visitor.starter(), lost)
    return game_page.go_to(started)


@blueprint.get("/games/<token:game_id>/layout.<any(txt, mbf, tatham):kind>")
def layout(game_id: str, kind: str) -> Response:
    board = games.export(database(), games.find(database(), visitor.owner(), game_id))
    if kind == "txt":
        return Response(formats.write_grid(board.layout), mimetype="text/plain")
    if kind == "tatham":
        return Response(formats.write_tatham(board.layout, board.start), mimetype="text/plain")
    download = {"Content-Disposition": "attachment; filename=layout.mbf"}
    return Response(formats.write_mbf(board.layout), 200, download, "application/octet-stream")


def _current_or_fresh() -> Game:
    player = visitor.ensure_player()
    return games.current(database(), player) or games.deal(
        database(), visitor.starter(), player.options
    )


def _refuse(form: NewGameForm, error: Message | str) -> Response:
    if from_htmx():
        visitor.known_player()
        response = Response(
            render_template("partials/new_game.html", form=form, error=error), mimetype="text/html"
        )
        response.headers["HX-Retarget"] = "#more"
    else:
        response = game_page.show(_current_or_fresh(), form, error)
    response.status_code = 422
    return response
