"""How each cell looks and is named, from the player's view alone."""

import math
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from minesweeper.messages import Message, Plural
from minesweeper.play.judging import ShownOdds
from minesweeper.rules.size import Cell, Size
from minesweeper.rules.view import View
from minesweeper.web.words.advice import Mark, Note
from minesweeper.web.words.catalogue import catalogue, say
from minesweeper.web.words.names import ESTIMATED_RISK, LABEL, MARKS, RISK, STATES
from minesweeper.web.words.numbers import percent

MOST_PLACES_SPOKEN = 8


class Look(NamedTuple):
    id: str
    place: str  # ROW,COL
    state: str
    label: str
    text: str
    mark: Mark | None
    shade: int | None


def looks(
    size: Size,
    cells: Iterable[tuple[Cell, int]],
    marks: Mapping[Cell, Mark],
    shown: ShownOdds | None = None,
) -> list[Look]:
    """A look for each pair of cell and state."""
    # A board has up to 10,000 cells, so each pattern is looked up once.
    words, odds = catalogue(), shown and shown.odds
    states, label = _states(words), LABEL.pattern(words)
    risk = (RISK if odds.exact else ESTIMATED_RISK).pattern(words) if odds else ""
    found = []
    for cell, number in cells:
        state, name, text = states[number]
        mark, shade = marks.get(cell), None
        if mark:
            name = MARKS[mark][0].pattern(words) % {"cell": name}
        if shown and (chance := shown.odds.chances.get(cell)) is not None:
            figure, its_shade = _figure(chance)
            name = risk % {"cell": name, "percent": figure}
            if shown.far_chance is None or cell in shown.frontier:
                text, shade = figure, its_shade
        row, col = size.locate(cell)
        name = label % {"cell": name, "row": row + 1, "column": col + 1}
        found.append(Look(f"cell-{row}-{col}", f"{row},{col}", state, name, text, mark, shade))
    return found


def fingerprints(view: View, marks: Mapping[Cell, Mark], shown: ShownOdds | None) -> list[int]:
    """For each cell, a number that differs whenever its look does. Far quicker than `looks`."""
    found = list(view.cells)
    if shown:
        exact, frontier = shown.odds.exact, shown.frontier
        by_chance = {it: hash((_figure(it), exact)) for it in set(shown.odds.chances.values())}
        all_drawn = shown.far_chance is None
        for cell, chance in shown.odds.chances.items():
            found[cell] = hash((found[cell], by_chance[chance], all_drawn or cell in frontier))
    for cell, mark in marks.items():
        found[cell] = hash((found[cell], mark))
    return found


def palette() -> list[Look]:
    """A cell in each state, with no place, for the replay's script to copy from."""
    return [
        Look(f"state-{number}", "", state, name, text, None, None)
        for number, (state, name, text) in _states(catalogue()).items()
    ]


def places(note: Note, size: Size) -> str:
    """Where a note's marks are, for a player who cannot see them."""
    sentences = []
    for mark, (_, sentence) in MARKS.items():
        cells = [size.locate(cell) for cell, its_mark in note.marks.items() if its_mark is mark]
        spoken = [
            Message("row %(row)s, column %(column)s", row=row + 1, column=col + 1)
            for row, col in cells[:MOST_PLACES_SPOKEN]
        ]
        if more := len(cells) - len(spoken):
            spoken.append(Plural("and %(num)s more", "and %(num)s more", more))
        if spoken:
            sentences.append(
                sentence.pattern(catalogue()) % {"places": "; ".join(map(say, spoken))}
            )
    return " ".join(sentences)


@cache
def _states(words: NullTranslations) -> dict[int, tuple[str, str, str]]:
    """For each state: its `data-state`, its spoken name, and its visible text."""
    return {
        state: (key, name, name) if isinstance(name, str) else (key, name.translated(words), "")
        for state, (key, name) in STATES.items()
    }


@lru_cache(maxsize=1024)
def _figure(chance: float) -> tuple[str, int]:
    """With its shade: 0 is certainly safe, 6 certainly a mine, and 1 to 5 the fifths between."""
    return percent(chance).removesuffix("%"), 6 if chance == 1 else math.ceil(chance * 5)
