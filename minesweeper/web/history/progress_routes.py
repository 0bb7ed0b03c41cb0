"""The Progress page, and reviewing the games on it that have no review yet."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from minesweeper.messages import Message, Plural
from minesweeper.model.player import Player
from minesweeper.model.progress import IMPORTED, QUICK_RESET, SOURCE_OF, SOURCES, TRACKS, Track
from minesweeper.play.history import history, progress, ratings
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
_KIND_OF = {source: kind for kind, source in SOURCE_OF.items()}
_TRACKS = {str(track): track for track in TRACKS}


@blueprint.get("/progress")
def page() -> str:
    """Show the Progress page, after a moment spent on reviewing the latest games."""
    player, query = visitor.player_or_stranger(), _query()
    wanted = progress.Wanted(**query)
    track = progress.choose_track(database(), player.id, wanted)
    progress.review_latest(database(), player.id, track, metered.solve, BEFORE_SHOWING)
    shown = progress.read(database(), player.id, track, wanted)
    query |= {"level": track.level, "games": track.source}
    played = progress.tracks_played(database(), player.id)
    return render_template(
        "history/progress.html",
        progress=shown,
        choices=CHOICES,
        query=query,
        kind=_KIND_OF.get(track.source, track.source),
        kind_urls=_kind_urls(played, track, query),
        levels=[it.level for it in played if it.source == track.source],
        has_other_games=_has_only_uncharted(player, played, track),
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


@blueprint.get("/progress/today")
def today() -> str:
    """Return a line that sums up the games on the query's `track`, or all, started `since`."""
    track = _TRACKS.get(forms.query(track=_TRACKS).get("track", ""))
    summary = progress.since(database(), visitor.player_or_stranger().id, track, forms.since())
    return render_template(
        "history/today.html", summary=summary, level=track and CHOICES["level"][track.level]
    )


def _has_only_uncharted(player: Player, played: list[Track], shown: Track) -> bool:
    """Return whether the player has games, or imports if those are shown, but none on any track."""
    if shown.source == IMPORTED and history.has_imports(database(), player):
        return all(it.source != IMPORTED for it in played)
    return not played and history.has_games(database(), player, 1)


def _kind_urls(played: list[Track], shown: Track, query: dict[str, Any]) -> dict[str, str]:
    """Return this page's address for each kind of board played, at the same level if it can."""
    urls = {}
    for source in SOURCES:
        if levels := [it.level for it in played if it.source == source]:
            level = shown.level if shown.level in levels else None
            asked: dict[str, Any] = query | {"games": source, "level": level}
            urls[_KIND_OF.get(source, source)] = url_for(".page", **asked)
    return urls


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
