"""Receiving a finished game's cursor path, and sending its replay files."""

import re

from flask import Blueprint, abort, request
from werkzeug import Response

from minesweeper.errors import TooManyError
from minesweeper.messages import Message
from minesweeper.model.cursor import MOST_POINTS
from minesweeper.play.game import games
from minesweeper.play.replays import cursor, exports
from minesweeper.runtime import clock, jobs
from minesweeper.web import metered, visitor
from minesweeper.web.services import database
from minesweeper.web.words.numbers import hundredths

blueprint = Blueprint("recordings", __name__)

# A path of more bytes than this, or about two minutes of movement, counts as heavy work.
LARGE_PATH = 60_000
MIMETYPES = {"evf": "application/octet-stream", "rawvf": "text/plain"}
_POINT = re.compile(r"(\d{1,15}),(\d{1,4}),(\d{1,4})", re.ASCII)


@blueprint.post("/games/<token:game_id>/path")
def keep_path(game_id: str) -> Response:
    """Store the cursor's path that the page of a finished game has posted."""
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
