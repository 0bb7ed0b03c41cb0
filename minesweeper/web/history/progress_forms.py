"""What Progress is asked to show."""

from typing import Any

from minesweeper.play.history.progress import Wanted
from minesweeper.web.fields import DeclaredForm, one_of
from minesweeper.web.history.forms import PLAIN
from minesweeper.web.history.words import CHOICES


class ProgressForm(DeclaredForm):
    """The query of the Progress page: a level, a kind of game, a span and which bests count."""

    level = one_of("level", CHOICES["level"])
    games = one_of("games", CHOICES["games"])
    span = one_of("span", CHOICES["span"])
    bests = one_of("bests", [PLAIN])

    def wanted(self) -> Wanted:
        """Return what the query asks for, or abort the request if a value is not valid."""
        self.check()
        return Wanted(self.level.data, self.games.data, self.span.data, bool(self.bests.data))

    def given(self) -> dict[str, Any]:
        """Return the query's fields that have a value, for links that keep them."""
        return {name: value for name, value in self.data.items() if value}
