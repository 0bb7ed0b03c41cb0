"""A cookie that lists the daily boards which a browser had tried when its data was deleted.

Without it, "Delete all my data" would give a second ranked try. It names no player, the server
keeps no copy, and it expires when the day ends.
"""

import math
from collections.abc import Iterable
from datetime import date

from flask import current_app, request
from werkzeug import Response

from minesweeper.messages import Message
from minesweeper.model.daily import Day
from minesweeper.runtime import clock

ALREADY_TRIED = Message("This browser has had its try at this board. New boards come at midnight.")


def tried_levels(day: date) -> set[str]:
    """Return the levels that this browser's cookie says it has already tried on a day."""
    marked_day, *levels = request.cookies.get(_name(), "").split(".")
    return set(levels) if marked_day == day.isoformat() else set()


def add_levels(response: Response, today: Day, levels: Iterable[str]) -> None:
    """Add levels to the cookie of those tried today, which expires with the day. Skip if none."""
    if tried := tried_levels(today.day).union(levels):
        response.set_cookie(
            _name(),
            ".".join([today.day.isoformat(), *sorted(tried)]),
            max_age=math.ceil((today.ends_at - clock.now()) / 1000),
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )


def _name() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}-tried"
