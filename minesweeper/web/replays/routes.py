"""Replays and their reviews, open to whoever has the link, and a player's own replay files."""

import re

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.errors import TooManyError
from minesweeper.formats.position_code import write_code
from minesweeper.messages import Message
from minesweeper.model.cursor import MOST_POINTS
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.play.daily import daily
from minesweeper.play.game import games, hardest, practice, secrecy
from minesweeper.play.replays import cursor, exports, ghosts, replays
from minesweeper.play.replays.review import Review
from minesweeper.play.rooms import bots
from minesweeper.rules.modes import CHALLENGE
from minesweeper.runtime import clock, jobs
from minesweeper.web import metered, visitor
from minesweeper.web.board import cells, team
from minesweeper.web.game import game_page
from minesweeper.web.replays import words
from minesweeper.web.replays.time_map import TimeMap
from minesweeper.web.replays.view import Replay, ShownRecording, noted_note, thought_bars
from minesweeper.web.services import database
from minesweeper.web.words.catalogue import say
from minesweeper.web.words.names import racer_name
from minesweeper.web.words.numbers import hundredths

blueprint = Blueprint("replays", __name__)

# A path of more bytes than this, or about two minutes of movement, counts as heavy work.
LARGE_PATH = 60_000
MIMETYPES = {"evf": "application/octet-stream", "rawvf": "text/plain"}
_POINT = re.compile(r"(\d{1,15}),(\d{1,4}),(\d{1,4})", re.ASCII)


@blueprint.get("/replays/<token:token>")
def replay(token: str) -> str:
    """Show a finished game's replay and review, at the step that the address asks for."""
    game, shown = _find(token)
    board, pattern = shown.draw(), hardest.of_game(database(), game, metered.solve)
    with metered.in_request(large=jobs.has_large_review(game)):
        badges = team.badges(game.seats) if game.team else {}
        if badges:
            board.credit(shown.team(), badges)
        recording = ShownRecording(database(), game, visitor.known_player())
        return render_template(
            "replays/page.html",
            token=token,
            status=game.status.value,
            was_stopped=game.was_stopped,
            options=game.options,
            assisted=game.assisted,
            stats=game.stats,
            hardest=pattern,
            may_play=not secrecy.is_secret_for_the_day(database(), game),
            recording=recording,
            tips=words.best_tips(shown.review, with_mouse=bool(recording.path.clocks)),
            remark_groups=words.REMARK_GROUPS,
            time_map=TimeMap(shown.review),
            review=shown.review,
            replay=shown,
            board=board,
            badges=badges,
            bars=thought_bars(shown.review.thoughts),
            palette=cells.PLAIN.values(),
            noted_note=noted_note,
            places=cells.places,
            player=_racer(game),
        )


@blueprint.get("/replays/<token:token>/study")
def study(token: str) -> str:
    """Return an HTML fragment with the verdict, hint or odds at the query's `step` of a replay."""
    game, shown = _find(token)
    board = shown.draw()
    with metered.in_request(large=jobs.has_large_review(game)):
        return render_template("replays/study.html", replay=shown, board=board)


@blueprint.get("/replays/<token:token>/analyse")
def analyse(token: str) -> Response:
    """Redirect to the analysis board, with the position at the query's `step` of a replay."""
    _, shown = _find(token)
    return redirect(url_for("analysis.page", position=write_code(shown.position())), 303)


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


@blueprint.post("/replays/<token:token>/race")
def race(token: str) -> Response:
    """Start a practice game on a replay's board, with that game's progress as a bar to beat."""
    original = replays.find(database(), visitor.known_player(), token)
    with metered.in_request(large=jobs.has_large_review(original)):
        started = ghosts.race(database(), visitor.player_for_new_game(), original)
    return game_page.go_to(started)


@blueprint.post("/games/<token:game_id>/path")
def keep_path(game_id: str) -> Response:
    """Store the posted mouse path of the player's finished game, unless it has one. Answer 204."""
    game = games.find(database(), visitor.require_player(), game_id)
    is_long = (request.content_length or 0) > LARGE_PATH
    with metered.in_request(large=is_long or jobs.has_large_review(game)):
        cursor.keep(database(), game, _posted_path())
    # The page sends the path until it sees this header, which a proxy's answer lacks.
    return Response(status=204, headers={"Game-Version": str(game.version)})


@blueprint.get("/games/<token:game_id>/replay.<any(evf, rawvf):extension>")
def download(game_id: str, extension: str) -> Response:
    """Send one of the player's finished games as an EVF or RAWVF file to save."""
    game = games.find(database(), visitor.require_player(), game_id)
    with metered.in_request(large=True):
        content = exports.replay_file(database(), game, extension)
    began = clock.moment(game.started_at or 0).strftime("%Y%m%d-%H%M%S")
    name = f"{game.size.level}-{game.status}-{hundredths(game.clock)}s-{began}.{extension}"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(content, 200, headers, MIMETYPES[extension])


def _racer(game: Game) -> str | None:
    """Return the name under which a game stands in a race, a challenge or a daily's ranking."""
    is_named = game.mode.in_round or game.challenge or game.mode.name == CHALLENGE.name
    nickname = game.seats[0].nickname if is_named else None
    entry = daily.own_entry(database(), Player(game.player_id), game)
    if entry and entry.game_id == game.id:
        nickname = nickname or entry.nickname
    # A challenge or a data.zip takes a nickname that a room would refuse as a bot's.
    if not nickname or game.team or (not game.bot and bots.passes_for_a_bot(nickname)):
        return None
    return say(racer_name(nickname, game.bot))


def _posted_path() -> list[cursor.Point]:
    """Return the cursor's (time, x, y) points from the request. Refuse a malformed or huge path.

    Each is sent as "WAIT,X,Y", with the milliseconds since the point before, or for the first since
    1970.
    """
    words = request.form.get("path", "").split()
    if len(words) > MOST_POINTS:
        raise TooManyError(Message("A path holds at most %(most)s points.", most=MOST_POINTS))
    points, stamp = [], 0
    for word in words:
        if not (found := _POINT.fullmatch(word)):
            abort(400, Message("Each point of a path is three numbers with commas between them."))
        stamp += int(found[1])
        points.append((stamp, int(found[2]), int(found[3])))
    return points


def _find(token: str) -> tuple[Game, Replay]:
    """Return a token's game and its replay, without the mines if its board is still secret."""
    game = replays.find(database(), visitor.known_player(), token)
    packed = replays.packed_review(database(), game, metered.solve)
    with metered.in_request(large=jobs.has_large_review(game)):
        review = Review.unpack(game.size, packed)
        is_secret = secrecy.is_secret_for_the_day(database(), game)
        return game, Replay(token, review.without_mines() if is_secret else review, game)
