"""The settings page."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.model.player import Settings
from minesweeper.play import players
from minesweeper.web import visitor
from minesweeper.web.services import database

blueprint = Blueprint("settings", __name__)

THEMES = {
    "classic": "Classic, as your system",
    "light": "Classic light",
    "dark": "Classic dark",
    "space": "Space",
}
CELL_SIZES = {"fit": "Fit the window", "small": "Small", "medium": "Medium", "large": "Large"}
HOLD_TIMES = range(100, 1001)


@blueprint.get("/settings")
def page() -> str:
    visitor.known_player()
    return _render(visitor.settings())


@blueprint.post("/settings")
def save() -> Response | tuple[str, int]:
    player, form = visitor.ensure_player(), request.form
    wanted = Settings(
        theme=form.get("theme", player.settings.theme),
        cell_size=form.get("cell_size", player.settings.cell_size),
        click_chords="click_chords" in form,
        hold_time=form.get("hold_time", 0, type=int)
        if "hold_time" in form
        else player.settings.hold_time,
        question_marks="question_marks" in form,
    )
    if error := _fault(wanted):
        return _render(wanted, error), 422
    players.save_settings(database(), player, wanted)
    flash("Settings saved.")
    return redirect(url_for(".page"), 303)


def _fault(wanted: Settings) -> str:
    if wanted.theme not in THEMES:
        return f"The theme is one of: {', '.join(THEMES)}."
    if wanted.cell_size not in CELL_SIZES:
        return f"The cell size is one of: {', '.join(CELL_SIZES)}."
    if wanted.hold_time not in HOLD_TIMES:
        return f"The hold time is a whole number from {HOLD_TIMES[0]} to {HOLD_TIMES[-1]} ms."
    return ""


def _render(shown: Settings, error: str = "") -> str:
    choices = {"themes": THEMES, "cell_sizes": CELL_SIZES, "hold_times": HOLD_TIMES}
    return render_template("settings.html", shown=shown, error=error, **choices)
