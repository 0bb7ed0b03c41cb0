"""The form that brings replay files or a data.zip."""

import io
from functools import cache
from typing import IO
from zoneinfo import ZoneInfo, available_timezones

from flask import request
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from minesweeper.formats.archive import MB, is_zip
from minesweeper.formats.replays import LARGEST_FILE
from minesweeper.web.guards.limits import LARGEST_IMPORT

MOST_FILES = 1000
# An upload's replay files are all held in memory, so their total size is limited.
LARGEST_REPLAYS = 16 * MB
LONGEST_NAME = 200

_zones = cache(available_timezones)


def posted_files() -> tuple[list[tuple[str, bytes]], list[tuple[str, IO[bytes]]]]:
    """Return the uploaded replay files as bytes, and the zip files as streams, each with its name.

    The caller closes the streams. Of an oversized replay file, just enough is read to refuse it.
    Raises `RequestEntityTooLarge` if the whole upload is past a limit.
    """
    # A form also sends the time zone, and a part for a field that was left empty.
    request.max_content_length, request.max_form_parts = LARGEST_IMPORT, MOST_FILES + 2
    replays, zips, length = [], [], 0
    for file in filter(None, request.files.getlist("file")):
        name, start = (file.filename or "")[-LONGEST_NAME:], file.read(4)
        if is_zip(start):
            zips.append((name, file))
        elif (length := length + file.seek(0, io.SEEK_END)) >= LARGEST_REPLAYS:
            raise RequestEntityTooLarge
        else:
            file.seek(0)
            replays.append((name, file.read(LARGEST_FILE + 1)))
    return replays, [(name, _taken_over(file)) for name, file in zips]


def _taken_over(file: FileStorage) -> IO[bytes]:
    """Take a file's stream from Flask, which would close it while a restore is still reading it."""
    stream, file.stream = file.stream, io.BytesIO()
    return stream


def posted_zone() -> ZoneInfo | None:
    """Return the time zone that the browser posted, or None if it is missing or unknown."""
    name = request.form.get("zone")
    return ZoneInfo(name) if name and name in _zones() else None
