"""The two ways to send moves: the plain form, and the numbered batches of the page's script."""

import re
import threading

from flask import abort, request
from wtforms import IntegerField, StringField

from minesweeper.messages import Message
from minesweeper.play.game.batch import ACTIONS_PER_BATCH, Action, Batch, Presence
from minesweeper.rules.events import Control
from minesweeper.rules.minefield import Move
from minesweeper.web.fields import Allowed, DeclaredForm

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


def _number(name: str, values: range, *, required: bool = False) -> IntegerField:
    fault = Message(
        "The field “%(name)s” must be a whole number from %(least)s.", name=name, least=values[0]
    )
    return IntegerField(validators=[Allowed(values, fault, required=required)])


class PlainMoveForm(DeclaredForm):
    """One move, as a page without JavaScript or a simple program posts it."""

    move = StringField()
    cell = StringField()
    version = _number("version", range(10**9))
    shown = _number("shown", range(10**15))  # When a page without JavaScript was rendered.
    seen = _number("seen", range(10**9))  # The version that it showed, if the board is shared.

    def batch(self) -> Batch:
        """Return the move as a batch, after a note of when its page was shown, if that is given."""
        actions = [
            _action(self.move.data or "", self.cell.data or "")._replace(seen=self.seen.data)
        ]
        if self.shown.data is not None:
            actions.insert(0, Action(Presence.BACK, at=self.shown.data))
        return Batch(actions, version=self.version.data)


class BatchForm(DeclaredForm):
    """A numbered run of actions, as the page's script posts it."""

    moves = StringField()
    page = StringField()
    first = _number("first", range(1, 10**9), required=True)
    version = _number("version", range(10**9))
    at = _number("at", range(10**15))
    awaits = StringField()

    def batch(self) -> Batch:
        """Parse the actions into a batch. Abort with a 400 if one, or the page's id, is bad."""
        page = self.page.data or ""
        if not PAGE.fullmatch(page):
            abort(400, Message("The field “page” must be up to 32 letters and digits."))
        # One over the limit is enough to be refused for it.
        words = (self.moves.data or "").split()[: ACTIONS_PER_BATCH + 1]
        actions = [_read_word(word) for word in words]
        first, awaits = self.first.data or 0, bool(self.awaits.data)
        return Batch(actions, page, first, self.version.data, self.at.data, awaits)


class _Forms(threading.local):
    """One of each form for each thread to reuse, since making one is 8% of a move's work."""

    def __init__(self) -> None:
        self.batch, self.plain = BatchForm(), PlainMoveForm()


_forms = _Forms()


def posted_batch() -> Batch:
    """Return the moves that the request posts, in either form. Abort with a 400 if malformed."""
    fields = request.form
    form = _forms.batch if "moves" in fields else _forms.plain
    form.process(fields)
    form.check()
    return form.batch()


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
