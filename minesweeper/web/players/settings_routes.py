"""The settings page."""

from dataclasses import asdict, replace
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.messages import Message
from minesweeper.model.keys import COMMANDS, CONFLICT, KeyConflictError, Keys
from minesweeper.play.players import players
from minesweeper.web import visitor
from minesweeper.web.players import forms
from minesweeper.web.players.forms import KEY_FIELDS, SettingsForm, field_values
from minesweeper.web.services import database, from_htmx
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("settings", __name__)


@blueprint.get("/settings")
def page() -> str:
    """Show the Settings page, filled in with the player's settings."""
    visitor.known_player()  # Loads their settings.
    return _render(SettingsForm(data=field_values(visitor.settings())))


@blueprint.post("/settings")
def save() -> Response | tuple[str, int]:
    """Save only the settings that the player changed, since the page may be out of date.

    htmx sends just the changed fields, and gets a 204. A plain form sends every field and what they
    were when it was shown, and gets a redirect. A bad value, or one key for two commands, is a
    422, and nothing is saved.
    """
    player = visitor.ensure_player()
    form = SettingsForm(request.form, data=field_values(player.settings))
    if resets := "reset_keys" in request.form:
        for name, command in KEY_FIELDS.items():
            form[name].data = getattr(Keys(), command)
    if fault := form.fault():
        return _refuse(form, fault)
    if from_htmx():
        changes = {name: value for name, value in form.data.items() if name in request.form}
    else:
        before = dict(parse_qsl(_shown(), keep_blank_values=True))
        changes = {name: it for name, it in form.data.items() if str(it) != before.get(name)}
    keys = {command: changes.pop(name) for name, command in KEY_FIELDS.items() if name in changes}
    try:
        saved = players.change_settings(
            database(), player, asdict(Keys()) if resets else keys, **changes
        )
    except KeyConflictError as conflict:
        return _refuse(form, conflict.message)
    visitor.recognise(replace(player, settings=saved))
    if from_htmx():
        return Response(status=204)
    flash(say(Message("Settings saved.")))
    return redirect(url_for(".page"), 303)


def _refuse(form: SettingsForm, fault: Message | str) -> tuple[str, int]:
    if from_htmx():
        abort(422, fault)
    return _render(form, fault), 422


def _shown() -> str:
    """Return the settings as they were when the form was first shown, as a query string."""
    return request.form.get("shown") or urlencode(field_values(visitor.settings()))


def _render(form: SettingsForm, error: Message | str | None = None) -> str:
    return render_template(
        "players/settings.html",
        form=form,
        choices=forms,
        shown=_shown(),
        error=error,
        commands=COMMANDS,
        default_keys=Keys(),
        conflict=CONFLICT.having(first="{first}", second="{second}"),
    )
