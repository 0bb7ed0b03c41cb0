"""Receiving a finished game's cursor path, and sending its replay files."""

from flask import Blueprint, request
from werkzeug import Response

from minesweeper.play.game import games
from minesweeper.play.replays import cursor, exports
from minesweeper.runtime import clock, jobs
from minesweeper.web import metered, visitor
from minesweeper.web.replays.forms import posted_path
from minesweeper.web.services import database
from minesweeper.web.words.numbers import hundredths

blueprint = Blueprint("recordings", __name__)

# A path of more bytes than this, or about two minutes of movement, counts as heavy work.
LARGE_PATH = 60_000
FORMATS = {"evf": (exports.evf, "application/octet-stream"), "rawvf": (exports.rawvf, "text/plain")}


@blueprint.post("/games/<token:game_id>/path")
def keep_path(game_id: str) -> Response:
    """Store the cursor's path that the page of a finished game has posted."""
    game = games.find(database(), visitor.owner(), game_id)
    is_long = (request.content_length or 0) > LARGE_PATH
    with metered.in_request(large=is_long or jobs.has_large_review(game)):
        cursor.keep(database(), game, posted_path())
    # The page sends the path until it sees this header, which a proxy's answer lacks.
    return Response(status=204, headers={"Game-Version": str(game.version)})


@blueprint.get("/games/<token:game_id>/replay.<any(evf, rawvf):extension>")
def download(game_id: str, extension: str) -> Response:
    """Send one of the player's finished games as an EVF or RAWVF file to save."""
    game = games.find(database(), visitor.owner(), game_id)
    write, mimetype = FORMATS[extension]
    with metered.in_request(large=True):
        content = write(database(), game)
    began = clock.moment(game.started_at or 0).strftime("%Y%m%d-%H%M%S")
    name = f"{game.size.level}-{game.status}-{hundredths(game.clock)}s-{began}.{extension}"
    return Response(content, 200, {"Content-Disposition": f"attachment; filename={name}"}, mimetype)
