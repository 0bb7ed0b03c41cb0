"""Limiting wrong room codes, without one guesser shutting out the others at their address.

A browser is counted by a mark in its cookie, and is stopped long before its address is. Requests
with no mark have a count of their own, so a program that sends none cannot use up the browsers'.
"""

from flask import g, session

from minesweeper.play.tokens import new_token
from minesweeper.web import visitor
from minesweeper.web.guards.limits import Share
from minesweeper.web.services import services


def wrong_codes() -> Share:
    mark = visitor.player_id() or session.get("guest", "")
    if not mark:
        # If it is refused as one of the unmarked, its page asks again by itself.
        session["guest"], g.is_newly_marked = new_token(), True
    return services().limits.wrong_codes(mark)
