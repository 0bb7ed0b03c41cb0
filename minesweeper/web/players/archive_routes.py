"""Downloading all of a player's data. The import page takes it back."""

from itertools import chain

from flask import Blueprint
from werkzeug import Response

from minesweeper.play.history.archive.download import pieces
from minesweeper.runtime import clock
from minesweeper.web import visitor
from minesweeper.web.guards import request_queue
from minesweeper.web.services import database, services

blueprint = Blueprint("archive", __name__)


@blueprint.get("/data.zip")
def download() -> Response:
    """Stream all of the player's data as a zip file to save."""
    player = visitor.reader()
    zipped = pieces(database(), player, services().limits.import_share(player.id))
    # Make the first piece before the response starts, so that a refusal gets an error page.
    with request_queue.given_up():
        first = next(zipped)
    name = f"minesweeper-data-{clock.moment(clock.now()):%Y-%m-%d}.zip"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    response = Response(chain([first], zipped), 200, headers, "application/zip")
    response.call_on_close(zipped.close)
    return response
