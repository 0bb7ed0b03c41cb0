"""The Progress page, and reviewing the games on it that have no review yet."""

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from minesweeper.model.history import QUICK_RESET
from minesweeper.play.history import progress
from minesweeper.web import metered, visitor
from minesweeper.web.board.words.patterns import practice_url
from minesweeper.web.history import forms, trends
from minesweeper.web.history.words import CHOICES, endings
from minesweeper.web.services import database

blueprint = Blueprint("progress", __name__)

# How many seconds a request spends on reviews. The page's script asks again for the rest.
BEFORE_SHOWING = 0.4
WHEN_ASKED = 2


@blueprint.get("/progress")
def page() -> str:
    """Show the Progress page, after a moment spent on reviewing the latest games."""
    player, query = visitor.player_or_stranger(), forms.query(**CHOICES, bests=forms.BESTS)
    wanted = progress.Wanted(**query)
    track = progress.choose_track(database(), player.id, wanted)
    progress.review_latest(database(), player.id, track, metered.solve, BEFORE_SHOWING)
    shown = progress.read(database(), player.id, track, wanted)
    return render_template(
        "history/progress.html",
        progress=shown,
        choices=CHOICES,
        query=query | {"level": track.level, "games": track.source},
        trends=trends.trends(shown),
        window=trends.window(shown),
        endings=endings(shown.endings),
        practice_url=practice_url,
        quick_reset=QUICK_RESET // 1000,
    )


@blueprint.post("/progress/reviews")
def review() -> Response:
    """Review more of the track's games for a few seconds, and redirect back to Progress."""
    player, query = visitor.player_or_stranger(), forms.query(**CHOICES, bests=forms.BESTS)
    track = progress.choose_track(database(), player.id, progress.Wanted(**query))
    progress.review_older(database(), player.id, track, metered.solve, WHEN_ASKED)
    return redirect(url_for(".page", **query), 303)
