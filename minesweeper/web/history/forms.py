"""The history's filters, and the place in its list."""

import re

from flask import abort
from wtforms import StringField

from minesweeper.messages import Message
from minesweeper.model.history import DATE, SORTS, Bookmark, Filter, Order
from minesweeper.model.progress import DEALT, IMPORTED
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import LONGEST_SIDE
from minesweeper.web.fields import DeclaredForm, one_of
from minesweeper.web.words.names import LEVEL_NAMES, RESULT_NAMES

# What each filter's values mean to the store.
RESULTS = {"won": Status.WON.value, "lost": Status.LOST.value, "unfinished": Status.PLAYING.value}
NO_GUESS = {"ordinary": False, "no-guess": True}
MODES = {DEALT: Message("Dealt here"), IMPORTED: Message("Imported")}
# Each filter's values, and their names.
CHOICES = {
    "level": LEVEL_NAMES,
    "result": {value: RESULT_NAMES[status] for value, status in RESULTS.items()},
    "boards": {"ordinary": Message("Ordinary"), "no-guess": Message("No guessing")} | MODES,
}
BOOKMARK = re.compile(r"(u?)([0-9]{1,15}(?:\.[0-9]{1,25})?(?:e-[0-9]{2})?)\.([A-Za-z0-9_-]{1,64})")
# By itself, a column's name puts its best or newest games first.
ORDERS = {by: Order(by, descending) for by, descending in SORTS.items()}
ORDERS |= {f"{by}-reversed": Order(by, not descending) for by, descending in SORTS.items()}
PLAIN = "plain"


class HistoryForm(DeclaredForm):
    """The query of the History page. Each method aborts the request if a value is not valid."""

    level = one_of("level", LEVEL_NAMES)
    result = one_of("result", RESULTS)
    boards = one_of("boards", CHOICES["boards"])
    sort = one_of("sort", ORDERS)
    bests = one_of("bests", [PLAIN])
    before = StringField()

    def ordered(self) -> Order:
        """Return the order that the query asks for, by default the newest game first."""
        self.check()
        return ORDERS[self.sort.data or DATE]

    def filter(self) -> Filter:
        """Return the filter on level, result and kind of board that the query asks for."""
        self.check()
        result, boards = self.result.data or "", self.boards.data or ""
        mode = boards if boards in MODES else None
        return Filter(self.level.data or None, RESULTS.get(result), NO_GUESS.get(boards), mode)

    def bookmark(self) -> Bookmark | None:
        """Return the place in the list after which the page starts, or None for the first page."""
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
        value = float(found[2])
        if self.ordered().by == "3bv" and not found[1]:
            value = min(value, LONGEST_SIDE**2)  # PostgreSQL refuses what its column cannot hold.
        return Bookmark(value, found[3], in_unfinished=bool(found[1]) and self.ordered().by != DATE)


def bookmark_text(bookmark: Bookmark) -> str:
    """Write a place in the list as the value of the query's `before` field."""
    return f"{'u' * bookmark.in_unfinished}{bookmark.value}.{bookmark.id}"
