"""Replays and their reviews, open to whoever has the link."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from minesweeper.model.game import Game
from minesweeper.play.game import practice, secrecy
from minesweeper.play.replays import replays
from minesweeper.play.replays.review import Review
from minesweeper.runtime import jobs
from minesweeper.web import charts, metered, visitor
from minesweeper.web.board import cells, team
from minesweeper.web.game import game_page
from minesweeper.web.replays.recording_view import ShownRecording
from minesweeper.web.replays.view import Replay, noted_note
from minesweeper.web.services import database

blueprint = Blueprint("replays", __name__)


@blueprint.get("/replays/<token:token>")
def replay(token: str) -> str:
    """Show a finished game's replay and review, at the step that the address asks for."""
    game, shown = _find(token)
    board = shown.draw()
    with metered.in_request(large=jobs.has_large_review(game)):
        badges = team.badges(game.seats) if game.team else {}
        if badges:
            board.credit(shown.team(), badges)
        return render_template(
            "replays/page.html",
            token=token,
            status=game.status.value,
            options=game.options,
            assisted=game.assisted,
            stats=game.stats,
            may_play=not secrecy.is_secret_for_the_day(database(), game),
            recording=ShownRecording.of(database(), game, visitor.known_player()),
            review=shown.review,
            replay=shown,
            board=board,
            badges=badges,
            bars=charts.thought_bars(shown.review.thoughts),
            palette=cells.PLAIN.values(),
            noted_note=noted_note,
            places=cells.places,
            player=None if game.team or not game.round_id else game.seats[0].nickname,
        )


@blueprint.get("/replays/<token:token>/study")
def study(token: str) -> str:
    """Return the advice at one step of a replay, and the cells it marks, as an HTML fragment."""
    game, shown = _find(token)
    board = shown.draw()
    with metered.in_request(large=jobs.has_large_review(game)):
        return render_template("replays/study.html", replay=shown, board=board)


@blueprint.post("/replays/<token:token>/play")
def play(token: str) -> Response:
    """Start a practice game on a replay's board, from the start or after the posted `step`."""
    original = replays.find(database(), visitor.known_player(), token)
    moves = request.form.get("step", 0, type=int)
    if moves <= 0:
        return game_page.go_to(practice.repeat(database(), visitor.player_for_new_game(), original))
    with metered.in_request(large=jobs.has_large_review(original)):
        started = practice.play_from(database(), visitor.player_for_new_game(), original, moves)
    return game_page.go_to(started)


def _find(token: str) -> tuple[Game, Replay]:
    """Return a token's game and its replay, without the mines if its board is still secret."""
    game = replays.find(database(), visitor.known_player(), token)
    packed = replays.packed_review(database(), game, metered.solve)
    with metered.in_request(large=jobs.has_large_review(game)):
        review = Review.unpack(game.size, packed)
        is_secret = secrecy.is_secret_for_the_day(database(), game)
        return game, Replay(token, review.without_mines() if is_secret else review)
