"""The form with which a page sends the cursor's path."""

import re

from flask import abort, request

from minesweeper.errors import TooManyError
from minesweeper.messages import Message
from minesweeper.model.cursor import MOST_POINTS
from minesweeper.play.replays.cursor import Point

_POINT = re.compile(r"(\d{1,15}),(\d{1,4}),(\d{1,4})", re.ASCII)


def posted_path() -> list[Point]:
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
