"""The two ways to send moves: the plain form, and the numbered batches of the page's script."""

import re
from urllib.parse import parse_qsl

from flask import abort

from minesweeper.messages import Message
from minesweeper.play.game.batch import ACTIONS_PER_BATCH, Action, Batch, Presence
from minesweeper.rules.events import Control
from minesweeper.rules.minefield import Move
from minesweeper.web import current
from minesweeper.web.services import from_htmx

ON_A_CELL = {move.value: move for move in (Move.REVEAL, Move.FLAG, Move.CHORD)}
# Only the server logs these, so a request may not send them.
SERVERS_OWN = Control.TAKE_BACK, Control.TIME_UP, Control.AGREE
CONTROLS: dict[str, Control | Presence] = {
    kind.value: kind for kind in (*Control, *Presence) if kind not in SERVERS_OWN
}
CELL = re.compile(r" *([0-9]{1,4}) *, *([0-9]{1,4}) *")
PAGE = re.compile(r"[A-Za-z0-9_-]{1,32}")
# A move, then perhaps its cell, its stamp, and the version that the player saw.
WORD = re.compile(r"([^:@]*):?([^@]*)(?:@([0-9]{1,15})(?:/([0-9]{1,9}))?)?")
VERSIONS, STAMPS = range(10**9), range(10**15)


def posted_batch() -> Batch:
    """Return the posted actions: a numbered run in the field `moves`, or else one `move`.

    Abort with a 400 if a field is malformed.
    """
    request = current.request()
    if request.mimetype == "application/x-www-form-urlencoded":
        # Werkzeug's parser, which also takes files, would add about 4% to a move's work.
        form = dict(reversed(parse_qsl(request.get_data(as_text=True), keep_blank_values=True)))
    else:
        form = request.form.to_dict()
    return _numbered_batch(form) if "moves" in form else _plain_move(form)


def _plain_move(form: dict[str, str]) -> Batch:
    """Read one move, as a page without JavaScript or a simple program posts it."""
    version = _number(form, "version", VERSIONS)
    shown = _number(form, "shown", STAMPS)  # When a page without JavaScript was rendered.
    seen = _number(form, "seen", VERSIONS)  # The version that it showed, if the board is shared.
    move = _action(form.get("move", ""), form.get("cell", ""))._replace(seen=seen)
    actions = [move] if shown is None else [Action(Presence.BACK, at=shown), move]
    # A browser follows the redirect to the board. Of a program that is not known.
    shows_board = version is None and (from_htmx() or seen is not None)
    return Batch(actions, version=version, shows_board=shows_board)


def _numbered_batch(form: dict[str, str]) -> Batch:
    """Read a numbered run of actions, as the page's script posts it."""
    first = _number(form, "first", range(1, 10**9), required=True) or 0
    version, at = _number(form, "version", VERSIONS), _number(form, "at", STAMPS)
    page = form.get("page", "")
    if not PAGE.fullmatch(page):
        abort(400, Message("The field “page” must be up to 32 letters and digits."))
    # One over the limit is enough to be refused for it.
    words = form["moves"].split()[: ACTIONS_PER_BATCH + 1]
    actions = [_read_word(word) for word in words]
    awaits_advice, shows_board = bool(form.get("awaits")), version is None and from_htmx()
    return Batch(actions, page, first, version, at, awaits_advice, shows_board)


def _number(
    form: dict[str, str], name: str, allowed: range, *, required: bool = False
) -> int | None:
    """Return a posted number, or None if it is left out. Abort with a 400 if it is not allowed."""
    if name not in form and not required:
        return None
    try:
        if (value := int(form[name])) in allowed:
            return value
    except (KeyError, ValueError):
        pass
    fault = Message(
        "The field “%(name)s” must be a whole number from %(least)s.", name=name, least=allowed[0]
    )
    return abort(400, fault)


def _read_word(word: str) -> Action:
    found = WORD.fullmatch(word)
    if not found:
        abort(400, Message("A move’s stamp is @ and a whole number of milliseconds."))
    return _action(*found.groups())


def _action(move: str, cell: str, stamp: str | None = None, seen: str | None = None) -> Action:
    at = int(stamp) if stamp else None
    if move in CONTROLS:
        return Action(CONTROLS[move], at=at)
    if move not in ON_A_CELL:
        abort(400, Message("A move is reveal, flag or chord."))
    found = CELL.fullmatch(cell)
    if not found:
        abort(400, Message("A cell is written ROW,COL, both counted from 0."))
    return Action(ON_A_CELL[move], int(found[1]), int(found[2]), at, int(seen) if seen else None)
