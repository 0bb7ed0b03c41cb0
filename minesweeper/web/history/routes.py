"""The history page and its downloads."""

from itertools import chain

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from minesweeper.model.history import DATE, PastGame
from minesweeper.model.progress import IMPORTED, QUICK_RESET
from minesweeper.model.puzzle import Puzzle
from minesweeper.play.game import records
from minesweeper.play.history import history
from minesweeper.rules.options import DEFAULTS
from minesweeper.runtime import clock
from minesweeper.web import metered, visitor
from minesweeper.web.downloads import csv_file
from minesweeper.web.history import forms
from minesweeper.web.history.forms import BOARDS, CHOICES, KINDS, ORDERS
from minesweeper.web.services import database
from minesweeper.web.words.numbers import hundredths

blueprint = Blueprint("history", __name__)

# These options' columns come last, so that adding an option moves no other column.
LATER_OPTIONS = [name for name in DEFAULTS if name != "no_guess"]
CSV_COLUMNS = [
    *("started_utc", "level", "width", "height", "mines", "no_guess", "origin", "result"),
    *("assisted", "seconds", "3bv", "3bv_solved", "3bv_per_second", "clicks", "efficiency"),
    "counts_for_records",
    *("estimated_seconds", "won_by_flags", "paused", "accuracy", "lost_by"),
    *LATER_OPTIONS,
]
LEARNING_COLUMNS = [
    "kind", "name", "pattern", "mistake", "answered_utc", "solved", "seconds", "due_utc",
]  # fmt: skip


@blueprint.get("/history")
def page() -> str:
    """Show the History page, filtered, sorted and paged as the query asks."""
    chosen = forms.query(**CHOICES, boards=BOARDS)
    shown = forms.query(sort=ORDERS, bests=forms.BESTS)
    wanted, order = forms.filter_of(chosen), ORDERS[shown.get("sort", DATE)]
    player, after = visitor.player_or_stranger(), forms.bookmark(order)
    past = history.read(database(), player, wanted, order, after, plain_only="bests" in shown)
    boards = [name for name, kind in KINDS.items() if kind in past.kinds]
    boards += [IMPORTED] if past.has_imports else []
    kept = {name: value for name, value in (chosen | shown).items() if name != "boards"}
    return render_template(
        "history/page.html",
        past=past,
        choices=CHOICES,
        chosen=chosen,
        kind_urls={KINDS.get(it, it): url_for(".page", boards=it, **kept) for it in boards},
        shown=shown,
        order=order,
        further=past.older and forms.bookmark_text(past.older),
        quick_reset=QUICK_RESET // 1000,
    )


@blueprint.get("/history.csv")
def download() -> Response:
    """Download the player's games that pass the query's filter, as a CSV file."""
    player = visitor.player_or_stranger()
    wanted = forms.filter_of(forms.query(**CHOICES, boards=BOARDS))
    with metered.in_request(large=True):
        games = records.all_games(database(), player.id, wanted)
        return csv_file("history", CSV_COLUMNS, map(_csv_row, games))


@blueprint.get("/learning.csv")
def download_learning() -> Response:
    """Download the player's finished lessons and their puzzles, as a CSV file."""
    with metered.in_request(large=True):
        lessons, puzzles = history.learning(database(), visitor.player_or_stranger().id)
        rows = [["lesson", it, *[None] * (len(LEARNING_COLUMNS) - 2)] for it in lessons]
        return csv_file("learning", LEARNING_COLUMNS, chain(rows, map(_puzzle_row, puzzles)))


def _utc(at: int | None) -> str | None:
    return None if at is None else clock.moment(at).strftime("%Y-%m-%d %H:%M:%S")


def _puzzle_row(it: Puzzle) -> list[object]:
    return [
        *("puzzle", it.position, it.pattern, it.grade, _utc(it.answered_at)),
        None if it.solved is None else int(it.solved),
        None if it.took is None else hundredths(it.took),
        _utc(it.due_at),
    ]


def _csv_row(game: PastGame) -> list[object]:
    """Return a game's row. It has only numbers and our own words, so no cell can be a formula."""
    stats, options, size = game.stats, game.options, game.options.size
    later = [getattr(options, name) for name in LATER_OPTIONS]
    return [
        _utc(game.started_at),
        *(size.level, size.width, size.height, size.mines, int(options.no_guess), game.mode.name),
        game.status if stats else "unfinished",
        int(game.assisted),
        *(hundredths(game.clock), game.three_bv, game.solved),
        f"{stats.rate:.2f}" if stats and stats.rate is not None else None,
        game.clicks,
        stats.efficiency if stats else None,
        int(game.counts_for_records),
        hundredths(stats.estimate) if stats and stats.estimate and game.status == "lost" else None,
        int(game.won_by_flags),
        None if game.was_paused is None else int(game.was_paused),
        f"{100 * (game.accurate or 0) / game.graded:.1f}" if game.graded else None,
        game.ending,
        *(int(it) if isinstance(it, bool) else it for it in later),
    ]
