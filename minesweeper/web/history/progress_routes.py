"""The Progress page, and reviewing the games on it that have no review yet."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from minesweeper.messages import Message, Plural
from minesweeper.model.history import QUICK_RESET
from minesweeper.model.progress import SOURCE_OF, SOURCES
from minesweeper.play.history import progress, ratings
from minesweeper.play.replays import replays
from minesweeper.rules.size import LEVELS
from minesweeper.web import metered, visitor
from minesweeper.web.board.words.patterns import practice_url
from minesweeper.web.history import forms, trends
from minesweeper.web.services import database
from minesweeper.web.words.names import LEVEL_NAMES

blueprint = Blueprint("progress", __name__)

# How many seconds a request spends on reviews. The page's script asks again for the rest.
BEFORE_SHOWING = 0.4
WHEN_ASKED = 2
# The names of each choice on the page.
CHOICES = {
    "level": {"8x8": Message("8×8")} | {level: LEVEL_NAMES[level] for level in LEVELS},
    "span": {
        "games": Message("Latest games"),
        "month": Message("Month"),
        "year": Message("Year"),
        "all": Message("All time"),
    },
}


@blueprint.get("/progress")
def page() -> str:
    """Show the Progress page, after a moment spent on reviewing the latest games."""
    player, query = visitor.player_or_stranger(), _query()
    wanted = progress.Wanted(**query)
    track = progress.choose_track(database(), player.id, wanted)
    progress.review_latest(database(), player.id, track, metered.solve, BEFORE_SHOWING)
    shown = progress.read(database(), player.id, track, wanted)
    query |= {"level": track.level, "games": track.source}
    return render_template(
        "history/progress.html",
        progress=shown,
        choices=CHOICES,
        query=query,
        kind=next((it for it in SOURCE_OF if SOURCE_OF[it] == track.source), track.source),
        kind_urls=forms.kind_urls(player, SOURCE_OF, "games", query),
        trends=trends.trends(shown),
        ratings=[
            (trends.rating_trend(subject, changes), changes[-1].rating)
            for subject, changes in ratings.latest(database(), player.id).items()
        ],
        endings=[(it, count, _ending(it, count)) for it, count in shown.endings.most_common()],
        practice_url=practice_url,
        quick_reset=QUICK_RESET // 1000,
    )


@blueprint.post("/progress/reviews")
def review() -> Response:
    """Grade unreviewed games of the query's level and kind for 2 s, and redirect to Progress."""
    player, query = visitor.player_or_stranger(), _query()
    track = progress.choose_track(database(), player.id, progress.Wanted(**query))
    replays.catch_up(database(), player.id, metered.solve, WHEN_ASKED, track)
    return redirect(url_for(".page", **query), 303)


def _query() -> dict[str, Any]:
    return forms.query(**CHOICES, games=SOURCES, bests=forms.BESTS)


def _ending(ending: str, count: int) -> Message:
    match ending:
        case "blunder":
            return Plural("%(num)s blunder", "%(num)s blunders", count)
        case "needless":
            return Plural("%(num)s needless guess", "%(num)s needless guesses", count)
        case "forced":
            return Plural("%(num)s forced guess", "%(num)s forced guesses", count)
        case "chord":
            return Plural("%(num)s chord on a wrong flag", "%(num)s chords on a wrong flag", count)
    return Plural("%(num)s that could not be graded", "%(num)s that could not be graded", count)
