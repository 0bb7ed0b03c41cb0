"""Showing and starting games, and exporting their layouts."""

from dataclasses import replace

from flask import Blueprint, abort, flash, get_template_attribute, redirect, session, url_for
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from minesweeper import formats
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.play.game import games, hardest, moves, practice, secrecy
from minesweeper.play.replays import exports
from minesweeper.rules.size import BoardError
from minesweeper.runtime import jobs
from minesweeper.web import metered, visitor
from minesweeper.web.game import game_page
from minesweeper.web.game.forms import NewGameForm
from minesweeper.web.game.game_page import Refusal
from minesweeper.web.services import database, from_htmx, wants_json
from minesweeper.web.words.catalogue import say
from minesweeper.web.words.names import BOARD_TOO_LARGE

blueprint = Blueprint("games", __name__)

# Longer than any format's way to write an expert board.
LARGE_SOURCE = 10_000


@blueprint.get("/")
def home() -> Response:
    """Show the visitor's current game. Create the player and deal a game if there is none."""
    is_first_visit = visitor.known_player() is None
    current = _current_or_fresh()
    if is_first_visit:
        session["first_game"] = current.id
    return game_page.show(current)


@blueprint.post("/games")
def start() -> Response:
    """Start a game from the posted board, or else the posted size and options, and go to it.

    htmx gets the game itself, and a plain form a redirect. A bad form is shown again with its
    error, as a 422, or a 413 if it is too large.
    """
    try:
        form = NewGameForm.posted(visitor.player_or_stranger().options)
    except RequestEntityTooLarge:
        response = _refuse(NewGameForm(), "load", BOARD_TOO_LARGE, 413)
        response.headers["Retry-After"] = "1"
        return response
    menu = "load"
    try:
        source = form.given_board()
        if source is None:
            menu = "more"
            options = form.options()
            started = games.deal(database(), visitor.player_for_new_game(), options)
            visitor.recognise(replace(visitor.require_player(), options=options))
        else:
            with metered.in_request(large=len(source) > LARGE_SOURCE):
                board = formats.read_board(source)
            started = games.start_given(
                database(), visitor.player_for_new_game(), board, form.unsized_options()
            )
            game_page.note_reading(started, board)
            if form.pasted and isinstance(source, bytes):
                flash(say(Message("This board is from the file. The pasted text was not used.")))
    except BoardError as error:
        return _refuse(form, menu, error.message, 422)
    return game_page.go_to(started)


@blueprint.post("/options")
def choose() -> Response:
    """Save the posted switches and choices for the next games, and answer 204."""
    chosen = NewGameForm.posted_options()
    games.choose_options(database(), visitor.ensure_player(), **chosen)
    return Response(status=204)


@blueprint.get("/games/<token:game_id>")
def game(game_id: str) -> Response:
    """Show one of the player's games, or redirect to its room while its round is under way.

    An unfinished game that is not a room's becomes their current one. Anyone else's game is a 404.
    JSON is given during a round too.
    """
    found = games.visit(database(), visitor.require_player(), game_id)
    if code := secrecy.room_playing(database(), found):
        if not wants_json():
            return redirect(url_for("rooms.page", code=code), 303)
        found = moves.look(database(), visitor.login_key(), game_id)
    return game_page.show(found)


@blueprint.get("/games/<token:game_id>/hardest-pattern")
def hardest_pattern(game_id: str) -> str:
    """Answer with the line of a game's result that names its board's hardest pattern, if any."""
    found = games.find(database(), visitor.require_player(), game_id)
    line = get_template_attribute("game/hardest.html", "hardest_line")
    return str(line(hardest.of_game(database(), found, metered.solve), found.id))


@blueprint.post("/games/<token:game_id>/repeat")
def repeat(game_id: str) -> Response:
    """Start a new game on the layout of one of the player's games, and show or redirect to it.

    It keeps that game's options, unless `remembered` is posted: then it takes the player's saved
    switches, overridden by any that are posted.
    """
    original = games.find(database(), visitor.require_player(), game_id)
    form = NewGameForm.posted(visitor.require_player().options)
    # "Restart this board" takes the saved switches. "Practise this board" keeps the game's.
    if form.remembered.data:
        original.minefield.options = form.unsized_options().for_given_board(original.size)
    return game_page.go_to(practice.repeat(database(), visitor.player_for_new_game(), original))


@blueprint.post("/games/<token:game_id>/take-back")
def take_back(game_id: str) -> Response:
    """Start a practice game from the position just before a lost game's fatal move."""
    lost = games.find(database(), visitor.require_player(), game_id)
    with metered.in_request(large=jobs.has_large_review(lost)):
        started = practice.take_back(database(), visitor.player_for_new_game(), lost)
    return game_page.go_to(started)


@blueprint.get("/games/<token:game_id>/layout.<any(txt, mbf, tatham):kind>")
def layout(game_id: str, kind: str) -> Response:
    """Download a game's layout as a text grid, an MBF file or a Tatham ID, unless it is secret."""
    board = exports.board(database(), games.find(database(), visitor.require_player(), game_id))
    download = {"Content-Disposition": f"attachment; filename=layout.{kind}"}
    if kind == "mbf":
        return Response(formats.write_mbf(board.layout), 200, download, "application/octet-stream")
    layout, start = board.layout, board.start
    text = formats.write_grid(layout) if kind == "txt" else formats.write_tatham(layout, start)
    return Response(text, 200, download, "text/plain")


def _current_or_fresh() -> Game:
    player = visitor.ensure_player()
    current = games.current(database(), player)
    return current or games.deal(database(), visitor.player_for_new_game(), player.options)


def _refuse(form: NewGameForm, menu: str, error: Message | str, status: int) -> Response:
    """Hand a form back as it was filled in, with its menu open."""
    if wants_json():
        abort(status, error)
    if from_htmx():
        visitor.known_player()
        macro = get_template_attribute("game/menus.html", menu)
        response = Response(macro(form, error), mimetype="text/html")
        response.headers["HX-Retarget"] = f"#{menu}"
    else:
        response = game_page.show(_current_or_fresh(), Refusal(menu, form, error))
    response.status_code = status
    return response
