"""Rendering a game's page, for every view that shows or starts one."""

from dataclasses import dataclass
from datetime import date

from flask import make_response, redirect, render_template, session, url_for
from werkzeug import Response

from minesweeper.model.daily import Entry
from minesweeper.play import daily, games
from minesweeper.play.advice import advise
from minesweeper.store.games import SavedGame
from minesweeper.web import visitor
from minesweeper.web.new_game_form import NewGameForm
from minesweeper.web.present.board import Board
from minesweeper.web.services import database, from_htmx


def board_of(saved: SavedGame) -> Board:
    return Board.of(saved, advise(database(), saved, visitor.meter))


@dataclass(frozen=True)
class Offers:
    """What the face and the banner offer to do next."""

    again: NewGameForm | None  # None means the same layout once more.
    layout_is_public: bool
    day: date | None
    own_try: Entry | None
    nickname: str | None


def offers_for(saved: SavedGame) -> Offers:
    player = visitor.owner()
    again = games.again_options(saved, player)
    own_try = daily.own_try(database(), player, saved) if saved.game.over else None
    return Offers(
        again=NewGameForm.of(again) if again else None,
        layout_is_public=not games.is_todays_daily(saved),
        day=saved.day,
        own_try=own_try if own_try and own_try.game_id == saved.id else None,
        nickname=player.nickname,
    )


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
        offers=offers_for(saved),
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
