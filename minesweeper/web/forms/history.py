"""The history's filters, and the place in its list."""

import re
from collections.abc import Iterable

from flask import abort
from wtforms import StringField

from minesweeper.messages import Message
from minesweeper.model.history import Bookmark, Filter
from minesweeper.rules.minefield import Status
from minesweeper.web.forms.fields import Allowed, DeclaredForm
from minesweeper.web.words.names import LEVEL_NAMES, RESULT_NAMES

# What each filter's values mean to the store.
RESULTS = {"won": Status.WON.value, "lost": Status.LOST.value, "unfinished": Status.PLAYING.value}
NO_GUESS = {"ordinary": False, "no-guess": True}
# Each filter's values, and their names.
CHOICES = {
    "level": LEVEL_NAMES,
    "result": {value: RESULT_NAMES[status] for value, status in RESULTS.items()},
    "boards": {"ordinary": Message("Ordinary"), "no-guess": Message("No guessing")},
}
BOOKMARK = re.compile(r"([0-9]{1,15})\.([A-Za-z0-9_-]{1,64})")


def _filter(name: str, values: Iterable[str]) -> StringField:
    fault = Message(
        "The filter “%(name)s” is one of: %(values)s.", name=name, values=", ".join(values)
    )
    return StringField(validators=[Allowed(("", *values), fault)])


class HistoryForm(DeclaredForm):
    level = _filter("level", LEVEL_NAMES)
    result = _filter("result", RESULTS)
    boards = _filter("boards", NO_GUESS)
    before = StringField()

    def filter(self) -> Filter:
        self.check()
        result, boards = self.result.data or "", self.boards.data or ""
        return Filter(self.level.data or None, RESULTS.get(result), NO_GUESS.get(boards))

    def bookmark(self) -> Bookmark | None:
        if self.before.data is None:
            return None
        found = BOOKMARK.fullmatch(self.before.data)
        if not found:
            abort(
                400,
                Message(
                    "This link to older games is broken. Open the history from its first page."
                ),
            )
        return Bookmark(int(found[1]), found[2])
