"""The history page and its download."""

import csv
import io

from flask import Blueprint, render_template, request
from werkzeug import Response

from minesweeper.model.history import PastGame
from minesweeper.model.player import Player
from minesweeper.play import clock, history
from minesweeper.play.records import Stats
from minesweeper.web import heavy, visitor
from minesweeper.web.forms.history import CHOICES, HistoryForm
from minesweeper.web.present import charts
from minesweeper.web.services import database
from minesweeper.web.words.numbers import seconds

blueprint = Blueprint("history", __name__)

CSV_COLUMNS = [
    *("started_utc", "level", "width", "height", "mines", "no_guess", "origin", "result"),
    *("assisted", "seconds", "3bv", "3bv_solved", "3bv_per_second", "clicks", "efficiency"),
    "counts_for_records",
]
# Stands in for a stranger, who has no games.
NOBODY = Player("")


@blueprint.get("/history")
def page() -> str:
    form = HistoryForm(request.args)
    past = history.read(
        database(), visitor.known_player() or NOBODY, form.filter(), form.bookmark()
    )
    return render_template(
        "history.html",
        past=past,
        choices=CHOICES,
        chosen={name: it for name in CHOICES if (it := form[name].data)},
        chart=charts.times_chart(past.chart_wins) if past.chart_wins else None,
        stats_of=Stats.of_past,
    )


@blueprint.get("/history.csv")
def download() -> Response:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(CSV_COLUMNS)
    player, wanted = visitor.known_player() or NOBODY, HistoryForm(request.args).filter()
    with heavy.here(large=True):
        writer.writerows(map(_csv_row, history.everything(database(), player.id, wanted)))
    attachment = {"Content-Disposition": "attachment; filename=minesweeper-history.csv"}
    return Response(text.getvalue(), 200, attachment, "text/csv")


def _csv_row(game: PastGame) -> list[object]:
    """Numbers and our own words only, so no cell can be read as a formula."""
    stats = Stats.of_past(game)
    return [
        clock.moment(game.started_at).strftime("%Y-%m-%d %H:%M:%S"),
        *(game.level, game.width, game.height, game.mines, int(game.no_guess), game.mode.name),
        game.status if stats else "unfinished",
        int(game.assisted),
        *(seconds(game.clock), game.three_bv, game.solved),
        f"{stats.rate:.2f}" if stats and stats.rate is not None else None,
        game.clicks,
        stats.efficiency if stats else None,
        int(game.record_time is not None),
    ]
