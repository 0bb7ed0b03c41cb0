"""What History and Progress are asked to show, and the files that the Import page sends."""

import io
import re
from collections.abc import Collection
from functools import cache
from typing import IO, Any
from zoneinfo import ZoneInfo, available_timezones

from flask import abort, request
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from minesweeper.formats.archive import MB, is_zip
from minesweeper.formats.replays import LARGEST_FILE
from minesweeper.messages import Message
from minesweeper.model.history import DATE, SORTS, Bookmark, Filter, Order
from minesweeper.model.progress import DEALT, IMPORTED
from minesweeper.rules.minefield import Status
from minesweeper.rules.options import BoardKind
from minesweeper.rules.size import LONGEST_SIDE
from minesweeper.runtime import clock
from minesweeper.web.guards.limits import LARGEST_IMPORT
from minesweeper.web.words.joining import Listed
from minesweeper.web.words.names import LEVEL_NAMES, RESULT_NAMES

# What each filter's values mean to the store.
RESULTS = {"won": Status.WON.value, "lost": Status.LOST.value, "unfinished": Status.PLAYING.value}
KINDS = {"ordinary": BoardKind.CLASSIC, "fair": BoardKind.FAIR, "no-guess": BoardKind.NO_GUESS}
MODES = DEALT, IMPORTED
BOARDS = [*KINDS, *MODES]
# The values of the filters that are chosen from lists, and their names.
CHOICES = {
    "level": LEVEL_NAMES,
    "result": {value: RESULT_NAMES[status] for value, status in RESULTS.items()},
}
BOOKMARK = re.compile(r"(u?)([0-9]{1,15}(?:\.[0-9]{1,25})?(?:e-[0-9]{2})?)\.([A-Za-z0-9_-]{1,64})")
# By itself, a column's name puts its best or newest games first.
ORDERS = {by: Order(by, descending) for by, descending in SORTS.items()}
ORDERS |= {f"{by}-reversed": Order(by, not descending) for by, descending in SORTS.items()}
BESTS = ["plain"]

MOST_FILES = 1000
# An upload's replay files are all held in memory, so their total size is limited.
LARGEST_REPLAYS = 16 * MB
LONGEST_NAME = 200

_zones = cache(available_timezones)


def query(**choices: Collection[str]) -> dict[str, Any]:
    """Return the named query fields that are given. Abort with 400 for one not in its choices."""
    given = {name: value for name in choices if (value := request.args.get(name))}
    for name, value in given.items():
        if value not in choices[name]:
            values = Listed(choices[name])
            abort(
                400,
                Message("The filter “%(name)s” is one of: %(values)s.", name=name, values=values),
            )
    return given


def since() -> int:
    """Return the query's `since`, where the player's day began. Abort with 400 unless it is valid.

    A browser whose clock is far behind gets the last two days, so that few games are ever read.
    """
    text = request.args.get("since", "")
    if not re.fullmatch(r"[0-9]{1,15}", text):
        abort(400, Message("“since” is a time in milliseconds since 1970."))
    return max(int(text), clock.now() - 2 * clock.DAY)


def filter_of(chosen: dict[str, str]) -> Filter:
    """Return the filter for a query's level, result and kind of board."""
    result, boards = chosen.get("result", ""), chosen.get("boards", "")
    mode = boards if boards in MODES else None
    return Filter(chosen.get("level"), RESULTS.get(result), KINDS.get(boards), mode)


def bookmark(order: Order) -> Bookmark | None:
    """Return the place in History in the query's `before`, or None. Abort with 400 if malformed."""
    if "before" not in request.args:
        return None
    found = BOOKMARK.fullmatch(request.args["before"])
    if not found:
        fault = Message("This link to older games is broken. Open the history from its first page.")
        abort(400, fault)
    value = float(found[2])
    if order.by == "3bv" and not found[1]:
        value = min(value, LONGEST_SIDE**2)  # PostgreSQL refuses what its column cannot hold.
    return Bookmark(value, found[3], in_unfinished=bool(found[1]) and order.by != DATE)


def bookmark_text(place: Bookmark) -> str:
    """Write a place in History as "VALUE.ID" for a query, with "u" first if `in_unfinished`."""
    return f"{'u' * place.in_unfinished}{place.value}.{place.id}"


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
