"""How each cell looks and is named, from the player's view alone."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from flask import get_template_attribute
from markupsafe import Markup

from minesweeper.explaining import cell_names
from minesweeper.explaining.cell_names import MARKS, STATES
from minesweeper.explaining.notes import NO_NOTE, Mark, Note
from minesweeper.messages import Message, Plural, bare_percent
from minesweeper.model.game import Team
from minesweeper.play.game.solver_tasks import ShownOdds
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import FLAG, HIDDEN, QUESTION, STATE_NAMES, WRONG_FLAG, View
from minesweeper.web.board.team import Badge
from minesweeper.web.words.catalogue import catalogue, say
from minesweeper.web.words.joining import SEMICOLON, Listed, in_a_row

MOST_PLACES_SPOKEN = 8
# Past this many changed cells, an answer has one button for all that look alike.
MOST_SENT_SINGLY = 50


class Look(NamedTuple):
    """Everything that decides a cell's HTML except its place. A board has few different looks."""

    state: int
    mark: Mark | None = None
    risk: str = ""  # Its chance of a mine, in percent.
    exact: bool = True  # False if the risk is an estimate.
    shade: int | None = None  # Set if the risk is written on the cell, besides being in its name.
    focused: bool = False
    by: Badge | None = None  # On a shared board: whose flag it is, or whose latest move.
    latest: bool = False  # It is that player's latest move.
    letter: str = ""  # The letter by which a note refers to it.

    @property
    def data_state(self) -> str:
        """The value of the cell's `data-state` attribute."""
        return STATE_NAMES[self.state]

    @property
    def name(self) -> str:
        """What a screen reader calls the cell's state, in the player's language."""
        return say(STATES[self.state])

    @property
    def text(self) -> str:
        """The text on the cell: its risk if it has a `shade`, else its number 1 to 8, or ""."""
        if self.shade is not None:
            return self.risk
        return str(self.state) if 1 <= self.state <= 8 else ""


PLAIN = {state: Look(state) for state in STATES}


class Drawing:
    """A position with a note's marks and the odds on it, which renders its cells as HTML.

    For speed, the `cell` macro runs once for each look, and each cell's place is filled in after.
    """

    def __init__(self, view: View, note: Note = NO_NOTE, odds: ShownOdds | None = None) -> None:
        self.view, self.note, self.size = view, note, view.size
        # Most cells look as their state says. Those with a mark, odds or a badge are special.
        self._by_state, self._special = PLAIN, {}
        if odds:
            self._special = {
                cell: _look_with_risk(view.cells[cell], chance, odds.exact, True)
                for cell, chance in odds.frontier.items()
            }
        if odds and odds.far is not None:
            self._by_state = PLAIN | {
                state: _look_with_risk(state, odds.far, odds.exact, odds.far_is_drawn)
                for state in (HIDDEN, FLAG, QUESTION)
            }
        for cell, mark in note.marks.items():
            letter = note.letters.get(cell, "")
            self._special[cell] = self._look(cell)._replace(mark=mark, letter=letter)

    @property
    def places(self) -> str:
        """Sentences that tell a screen reader where the note's marks are."""
        return places(self.note, self.size)

    def credit(self, team: Team, badges: Mapping[int, Badge]) -> None:
        """Put each player's badge on their flags and on their latest move, on a shared board."""
        for seat, cell in team.last.items():
            self._special[cell] = self._look(cell)._replace(by=badges.get(seat), latest=True)
        for cell, seat in team.flags.items():
            latest = team.last.get(seat) == cell
            self._special[cell] = self._look(cell)._replace(by=badges.get(seat), latest=latest)

    def looks(self) -> list[Look]:
        """Return the look of every cell, in reading order."""
        found = list(map(self._by_state.__getitem__, self.view.cells))
        for cell, look in self._special.items():
            found[cell] = look
        return found

    def cells(self, wanted: Iterable[Cell] | None = None) -> Markup:
        """Return the HTML buttons of the `wanted` cells, or of all cells."""
        if wanted is None:
            return Markup("".join(self._buttons(enumerate(self.looks()))))
        looks = [(cell, self._look(cell)) for cell in wanted]
        return Markup("".join(self._buttons(looks)))

    def changes(self, wanted: Sequence[Cell] | None) -> Markup:
        """Return the HTML from which the game's script redraws the `wanted` cells, or all cells.

        That is their buttons. If there are many, those with no mark, odds or badge share one button
        for each state. Its `data-runs` is a JSON list of [row, first column, last column].
        """
        wanted = range(self.size.cells) if wanted is None else wanted
        if len(wanted) <= MOST_SENT_SINGLY:
            return self.cells(wanted)
        single, runs_of = [], defaultdict[int, list[list[int]]](list)
        for cell in wanted:
            if (look := self._look(cell)) is not PLAIN[look.state]:
                single.append(cell)
                continue
            runs, (row, col) = runs_of[look.state], self.size.locate(cell)
            if runs and runs[-1][0] == row and runs[-1][2] == col - 1:
                runs[-1][2] = col
            else:
                runs.append([row, col, col])
        macro = get_template_attribute("board/cells.html", "cell")
        shared = [
            macro(PLAIN[state], PLAIN[state].name, runs=json.dumps(runs, separators=(",", ":")))
            for state, runs in runs_of.items()
        ]
        return Markup().join([*shared, self.cells(single)])

    def special_cells(self) -> Markup:
        """Return the HTML buttons of the cells with a note's mark, odds or a player's badge."""
        return self.cells(cell for cell, it in enumerate(self.looks()) if it != PLAIN[it.state])

    def rows(self, focus: str = "") -> list[Markup]:
        """Return the HTML of each row of the grid. The cell at `focus`, ROW,COL, gets autofocus."""
        looks, width = self.looks(), self.size.width
        if focus:
            cell = self.size.cell(*map(int, focus.split(",")))
            looks[cell] = looks[cell]._replace(focused=True)
        buttons = self._buttons(enumerate(looks), in_grid=True)
        return [Markup("".join(buttons[at : at + width])) for at in range(0, len(looks), width)]

    def picture(self) -> list[Markup]:
        """Return the HTML of every cell for an illustration, with no ids or values."""
        cell = get_template_attribute("board/cells.html", "cell")
        return [cell(look, look.name) for look in self.looks()]

    def _look(self, cell: Cell) -> Look:
        return self._special.get(cell) or self._by_state[self.view.cells[cell]]

    def _buttons(self, looks: Iterable[tuple[Cell, Look]], *, in_grid: bool = False) -> list[str]:
        width, words, found = self.size.width, catalogue(), []
        for cell, look in looks:
            row, col = divmod(cell, width)
            found.append(_html_format(words, look, in_grid).format(row, col, row + 1, col + 1))
        return found


def places(note: Note, size: Size) -> str:
    """Return sentences for screen readers that give the rows and columns of a note's marked cells.

    Each kind of mark gets a sentence, with up to eight cells and a count of the rest. Marks left
    from earlier steps of a proof get none.
    """
    sentences = []
    for mark in filter(set(note.marks.values()).__contains__, MARKS):
        cells = sorted(cell for cell, its_mark in note.marks.items() if its_mark is mark)
        spoken = [_place(note, size, cell) for cell in cells[:MOST_PLACES_SPOKEN]]
        if more := len(cells) - len(spoken):
            spoken.append(Plural("and %(num)s more", "and %(num)s more", more))
        if sentence := MARKS[mark][1]:
            sentences.append(say(sentence.having(places=Listed(spoken, SEMICOLON))))
    return in_a_row(sentences)


def _place(note: Note, size: Size, cell: Cell) -> Message:
    (row, col), letter = size.locate(cell), note.letters.get(cell, "")
    if letter.isalpha():
        return Message(
            "%(letter)s at row %(row)s, column %(column)s",
            letter=letter,
            row=row + 1,
            column=col + 1,
        )
    return Message("row %(row)s, column %(column)s", row=row + 1, column=col + 1)


@lru_cache(maxsize=1024)
def _look_with_risk(state: int, chance: float, exact: bool, drawn: bool) -> Look:
    # 0 is certainly safe, 6 certainly a mine, and 1 to 5 are the fifths between.
    shade = 6 if chance == 1 else math.ceil(chance * 5)
    return _shared_look(state, None, bare_percent(chance), exact, shade if drawn else None)


# Chances that round alike get one object, so that `sent_cells` need not compare them.
_shared_look = cache(Look)


@lru_cache(maxsize=4096)
def _html_format(words: NullTranslations, look: Look, in_grid: bool) -> str:
    """Return a cell's HTML as a format string that takes row and column from 0, then from 1."""
    name = look.name
    if look.letter.isalpha():
        name = cell_names.LETTERED.pattern(words) % {"cell": name, "letter": look.letter}
    if look.mark:
        name = MARKS[look.mark][0].pattern(words) % {"cell": name}
    if look.risk:
        risk = cell_names.RISK if look.exact else cell_names.ESTIMATED_RISK
        name = risk.pattern(words) % {"cell": name, "percent": look.risk}
    if look.by:
        whose = cell_names.BY if look.state in (FLAG, WRONG_FLAG) else cell_names.LATEST
        name = whose.pattern(words) % {"cell": name, "nickname": look.by.nickname}
        # Braces in a nickname must not be taken for fields by `str.format`.
        name = name.replace("{", "{{").replace("}", "}}")
    label = cell_names.LABEL.pattern(words) % {"cell": name, "row": "{2}", "column": "{3}"}
    macro = get_template_attribute("board/cells.html", "cell")
    return str(macro(look, label, "cell-{0}-{1}", "{0},{1}", in_grid))
