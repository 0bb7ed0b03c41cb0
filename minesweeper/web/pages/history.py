"""The history page and its download."""

import csv
import io
import re
from collections.abc import Mapping

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from minesweeper.model.history import Bookmark, Filter, PastGame
from minesweeper.model.player import Player
from minesweeper.play import clock, history
from minesweeper.play.records import Stats
from minesweeper.rules.size import CUSTOM, LEVELS
from minesweeper.web import visitor
from minesweeper.web.present import charts
from minesweeper.web.present.words import seconds
from minesweeper.web.services import database

blueprint = Blueprint("history", __name__)

# Each filter's query field, and what its values mean to the store.
LEVEL = {level: level for level in (*LEVELS, CUSTOM)}
RESULT = {"won": "won", "lost": "lost", "unfinished": "playing"}
BOARDS = {"ordinary": False, "no-guess": True}
FILTERS: dict[str, Mapping[str, object]] = {"level": LEVEL, "result": RESULT, "boards": BOARDS}
BOOKMARK = re.compile(r"([0-9]{1,15})\.([A-Za-z0-9_-]{1,64})")
CSV_COLUMNS = [
    *("started_utc", "level", "width", "height", "mines", "no_guess", "origin", "result"),
    *("assisted", "seconds", "3bv", "3bv_solved", "3bv_per_second", "clicks", "efficiency"),
    "counts_for_records",
]
# Stands in for a stranger, who has no games.
NOBODY = Player("")


@blueprint.get("/history")
def page() -> str:
    past = history.read(database(), visitor.known_player() or NOBODY, _filter(), _bookmark())
    return render_template(
        "history.html",
        past=past,
        choices=FILTERS,
        chosen={name: it for name in FILTERS if (it := request.args.get(name))},
        chart=charts.times_chart(past.chart_wins) if past.chart_wins else None,
        stats_of=Stats.of_past,
    )


@blueprint.get("/history.csv")
def download() -> Response:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(CSV_COLUMNS)
    player = visitor.known_player() or NOBODY
    with visitor.meter():
        writer.writerows(map(_csv_row, history.everything(database(), player, _filter())))
    attachment = {"Content-Disposition": "attachment; filename=minesweeper-history.csv"}
    return Response(text.getvalue(), 200, attachment, "text/csv")


def _filter() -> Filter:
    for name, allowed in FILTERS.items():
        if request.args.get(name, "") not in ("", *allowed):
            abort(400, f"The filter “{name}” is one of: {', '.join(allowed)}.")
    level, result, boards = (request.args.get(name, "") for name in FILTERS)
    return Filter(LEVEL.get(level), RESULT.get(result), BOARDS.get(boards))


def _bookmark() -> Bookmark | None:
    if "before" not in request.args:
        return None
    found = BOOKMARK.fullmatch(request.args["before"])
    if not found:
        abort(400, "This link to older games is broken. Open the history from its first page.")
    return Bookmark(int(found[1]), found[2])


def _csv_row(game: PastGame) -> list[object]:
    """Numbers and our own words only, so no cell can be read as a formula."""
    stats = Stats.of_past(game)
    return [
        clock.moment(game.started_at).strftime("%Y-%m-%d %H:%M:%S"),
        *(game.level, game.width, game.height, game.mines, int(game.no_guess), game.origin),
        game.status if stats else "unfinished",
        int(game.assisted),
        *(seconds(game.clock), game.three_bv, game.solved),
        f"{stats.rate:.2f}" if stats and stats.rate is not None else None,
        game.clicks,
        stats.efficiency if stats else None,
        int(game.record_time is not None),
    ]
