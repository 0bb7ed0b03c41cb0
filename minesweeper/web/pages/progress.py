"""The Progress page, and reviewing the games that it still lacks a review of."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.model.history import QUICK_RESET
from minesweeper.play import progress
from minesweeper.web import heavy, visitor
from minesweeper.web.forms.progress import ProgressForm
from minesweeper.web.present import trends
from minesweeper.web.present.study import practice_url
from minesweeper.web.services import database
from minesweeper.web.words.patterns import PATTERN_NAMES
from minesweeper.web.words.progress import CHOICES, endings

blueprint = Blueprint("progress", __name__)

# How many seconds a request spends on reviews. The page's script asks again for the rest.
BEFORE_SHOWING = 0.4
WHEN_ASKED = 2


@blueprint.get("/progress")
def page() -> str:
    form, player = ProgressForm(request.args), visitor.reader()
    wanted = form.wanted()
    track = progress.choose_track(database(), player.id, wanted)
    progress.review_latest(database(), player.id, track, heavy.solve, BEFORE_SHOWING)
    shown = progress.read(database(), player.id, track, wanted)
    return render_template(
        "progress.html",
        progress=shown,
        choices=CHOICES,
        query=form.given() | {"level": track.level, "games": track.source},
        trends=trends.trends(shown),
        window=trends.window(shown),
        endings=endings(shown.endings),
        pattern_names=PATTERN_NAMES,
        practice_url=practice_url,
        quick_reset=QUICK_RESET // 1000,
    )


@blueprint.post("/progress/reviews")
def review() -> Response:
    form, player = ProgressForm(request.args), visitor.reader()
    track = progress.choose_track(database(), player.id, form.wanted())
    progress.review_older(database(), player.id, track, heavy.solve, WHEN_ASKED)
    return redirect(url_for(".page", **form.given()), 303)
