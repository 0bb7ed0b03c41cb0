"""Taking moves, from the page's script or from the plain form."""

from collections.abc import Iterable
from typing import cast
from wsgiref.types import WSGIEnvironment

import flask
from flask import Blueprint, flash, get_template_attribute, redirect, session, url_for
from werkzeug import Response

from minesweeper import waiting
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.play.daily import daily
from minesweeper.play.game import moves, secrecy
from minesweeper.play.game.advice import NO_ADVICE, advise
from minesweeper.play.game.batch import Batch
from minesweeper.play.game.moves import Outcome
from minesweeper.play.rooms import challenges
from minesweeper.rules.minefield import Move
from minesweeper.runtime import jobs
from minesweeper.web import metered, visitor
from minesweeper.web.game import game_json, game_page
from minesweeper.web.game.announcements import announcement, too_early
from minesweeper.web.game.move_forms import posted_batch
from minesweeper.web.game.view import ShownGame
from minesweeper.web.guards import request_queue
from minesweeper.web.services import database, from_htmx, services, wants_json
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("moves", __name__)


class _Fragment(flask.Response):
    """HTML for htmx, which is sent as it is."""

    def get_wsgi_response(
        self, environ: WSGIEnvironment
    ) -> tuple[Iterable[bytes], str, list[tuple[str, str]]]:
        # Werkzeug's own copies and checks each header again, to mend redirects and empty answers.
        return cast(list[bytes], self.response), self.status, self.headers.to_wsgi_list()


@blueprint.post("/games/<token:game_id>/moves")
def post(game_id: str) -> Response:
    """Apply the posted moves, and pass the game's end on to its round, challenge or daily board.

    Answer htmx with what changed, and a request for JSON with the whole game. Redirect a plain form
    to the game, or to its room during a round.
    """
    batch = posted_batch()
    outcome = moves.send(database(), visitor.login_key(), game_id, batch, metered.solve)
    visitor.recognise(outcome.player)
    game = outcome.game
    for_htmx = from_htmx()
    code = None if for_htmx else secrecy.room_playing(database(), game)
    if outcome.applied and game.over:
        _note_finish(game)
    problem = outcome.problem or too_early(game.status, batch.actions)
    if for_htmx:
        if jobs.has_large_review(game) and (outcome.redraw.advice or outcome.redraw.cells is None):
            return request_queue.finish_large_move(lambda: _fragment(outcome, batch, problem))
        return _fragment(outcome, batch, problem)
    if wants_json():
        return game_json.answer(game, outcome.seat, problem)
    if problem:
        flash(say(problem))
    if batch.actions and isinstance((last := batch.actions[-1]).kind, Move):
        session["last_move"] = game_id, last.kind.value, f"{last.row},{last.col}"
    return (
        redirect(url_for("rooms.page", code=code), 303) if code else game_page.redirect_to(game_id)
    )


def _note_finish(game: Game) -> None:
    """Let a game's end take effect in its round, or notify the pages of its challenge or day."""
    if game.round_id:
        # That reads every racer's board, and may end them all.
        waiting.in_thread(lambda: services().referee.note_finish(game))
    elif game.challenge:
        services().notifications.send_soon(challenges.channel(game.challenge))
    elif game.day:
        services().notifications.send_soon(daily.channel(game.day))


def _fragment(outcome: Outcome, batch: Batch, problem: Message | str | None) -> Response:
    """Return the answer for htmx: what has changed since the version on screen."""
    game, seat, redraw = outcome.game, outcome.seat, outcome.redraw
    advice = advise(database(), game, seat, metered.solve) if redraw.advice else NO_ADVICE
    shown = ShownGame(game, seat, advice, outcome.at)
    if redraw.advice:
        on_screen = None if batch.awaits_advice and not shown.later else batch.version
        changed = game_page.changed_cells(shown, seat, outcome.before, on_screen)
        if redraw.cells is None:
            redraw = redraw._replace(cells=changed)
    # A request that names no version is taken to know of everything but its own moves.
    known = outcome.before if batch.version is None else batch.version
    html = get_template_attribute("game/answer.html", "answer")(
        game=shown,
        redraw=redraw,
        whole=batch.version is None,
        awaited=batch.awaits_advice,
        said=announcement(shown, outcome.applied, batch, known),
        problem=problem,
        offers=game_page.Offers(game, in_round=game.mode.in_round) if game.over else None,
    )
    response = _Fragment(html, content_type="text/html; charset=utf-8")
    response.headers.add("Game-Version", game.version)
    response.headers.add("Game-Time", shown.now)
    response.headers.add("Page-Version", game_page.page_version())
    if game.over and known < game.version:
        response.headers.add("HX-Trigger", f"game-{game.status}")
    return response
