"""Rendering a game's page, for every view that shows or starts one."""

from typing import Any

from flask import make_response, redirect, render_template, session, url_for
from werkzeug import Response

from minesweeper.play import daily, games
from minesweeper.play.advice import advise
from minesweeper.store.games import SavedGame
from minesweeper.web import visitor
from minesweeper.web.new_game_form import NewGameForm
from minesweeper.web.present.board import Board
from minesweeper.web.services import database, from_htmx


def board_of(saved: SavedGame) -> Board:
    return Board.of(saved, advise(database(), saved, visitor.meter))


def banner_context(saved: SavedGame) -> dict[str, Any]:
    """What the face and the banner need to offer the next game."""
    player = visitor.owner()
    again = games.again_options(saved, player)
    own_try = daily.own_try(database(), player, saved) if saved.game.over else None
    return {
        "again": NewGameForm.of(again) if again else None,
        "day": saved.day,
        "layout_is_public": not games.is_todays_daily(saved),
        "own_try": own_try if own_try and own_try.game_id == saved.id else None,
        "nickname": player.nickname or "",
    }


def show(saved: SavedGame, form: NewGameForm | None = None, error: str = "") -> Response:
    """The whole page, or for htmx the part that holds the game."""
    options = visitor.owner().options
    # Without JavaScript each move loads a page, which goes on from the same cell and move.
    last_game, last_move, last_cell = session.get("last_move", ("", "", ""))
    html = render_template(
        "partials/game.html" if from_htmx() else "game.html",
        board=board_of(saved),
        options=options,
        form=form or NewGameForm.of(options),
        error=error,
        last_move=last_move if last_game == saved.id else "reveal",
        last_cell=last_cell if last_game == saved.id else "",
        **banner_context(saved),
    )
    response = make_response(html)
    response.headers["Game-Version"] = str(saved.attempt.version)
    response.vary.add("HX-Request")
    return response


def go_to(saved: SavedGame) -> Response:
    """Answer a post that started a game. htmx is spared the redirect's round trip."""
    return show(saved) if from_htmx() else redirect_to(saved.id)


def redirect_to(game_id: str) -> Response:
    return redirect(url_for("games.game", game_id=game_id), 303)
