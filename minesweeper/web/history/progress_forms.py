"""What Progress is asked to show."""

from typing import Any

from minesweeper.play.history.progress import Wanted
from minesweeper.web.fields import DeclaredForm, one_of
from minesweeper.web.history.forms import PLAIN
from minesweeper.web.history.words import CHOICES


class ProgressForm(DeclaredForm):
    level = one_of("level", CHOICES["level"])
    games = one_of("games", CHOICES["games"])
    span = one_of("span", CHOICES["span"])
    bests = one_of("bests", [PLAIN])

    def wanted(self) -> Wanted:
        self.check()
        return Wanted(self.level.data, self.games.data, self.span.data, bool(self.bests.data))

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self.data.items() if value}
