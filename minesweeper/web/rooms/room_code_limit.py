"""Limiting the wrong room codes that a browser may try.

There is no limit by address: a script could use it up, and a class behind that address would be
shut out. A script that makes new cookies is held off by the number of codes instead.
"""

from flask import session

from minesweeper.web import visitor
from minesweeper.web.guards.limits import Share
from minesweeper.web.services import services


def wrong_codes() -> Share:
    """Return this browser's allowance of wrong room codes, for the caller to check and spend."""
    return services().limits.wrong_codes(visitor.login_key() or session.get("promised_id", ""))
