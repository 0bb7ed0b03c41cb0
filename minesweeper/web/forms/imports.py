"""The form that brings replay files, and the one that brings a cursor's path."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import abort, request

from minesweeper.formats.replays import LARGEST_FILE
from minesweeper.messages import Message
from minesweeper.model.cursor import MOST_POINTS
from minesweeper.play.cursor import Point
from minesweeper.play.errors import TooManyError
from minesweeper.web.forms.uploads import AnyNameParser
from minesweeper.web.guards.limits import LARGEST_IMPORT

MOST_FILES = 1000
LONGEST_NAME = 200
_POINT = re.compile(r"(\d{1,15}),(\d{1,4}),(\d{1,4})", re.ASCII)

_zones = cache(available_timezones)


def posted_files() -> list[tuple[str, bytes]]:
    """The name and content of each, with just enough of an oversized one to refuse it."""
    # A form also sends the time zone, and a part for a field that was left empty.
    request.max_content_length, request.max_form_parts = LARGEST_IMPORT, MOST_FILES + 2
    request.form_data_parser_class = AnyNameParser
    return [
        (file.filename[-LONGEST_NAME:], file.read(LARGEST_FILE + 1))
        for file in request.files.getlist("file")
        if file.filename
    ]


def posted_zone() -> ZoneInfo | None:
    """The browser's own, unless it is one that we do not know."""
    name = request.form.get("zone")
    return ZoneInfo(name) if name and name in _zones() else None


def posted_path() -> list[Point]:
    """Each point is "WAIT,X,Y". The first wait is since 1970, as in a move's stamp."""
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
