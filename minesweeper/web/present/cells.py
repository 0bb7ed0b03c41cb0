"""How each cell looks and is named, from the player's view alone."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from minesweeper.rules import view as states
from minesweeper.rules.size import Cell, Size
from minesweeper.solver import Odds
from minesweeper.web.present.words import themed
from minesweeper.web.words.advice import Mark, Note
from minesweeper.web.words.numbers import percent

# For each state: its `data-state`, its spoken name, and its visible text.
STATES = {
    0: ("0", "Empty", ""),
    **{count: (str(count),) * 3 for count in range(1, 9)},
    states.HIDDEN: ("hidden", "Covered", ""),
    states.FLAG: ("flag", "Flag", ""),
    states.QUESTION: ("question", "Question mark", ""),
    states.MINE: ("mine", "Mine", ""),
    states.EXPLODED: ("exploded", "Mine that you hit", ""),
    states.WRONG_FLAG: ("wrong-flag", "Wrong flag", ""),
}
MARKS = {
    Mark.CLUE: "highlighted",
    Mark.SAFE: "safe",
    Mark.MINE: "a mine",
    Mark.KNOWN_MINE: "a mine that other numbers prove",
    Mark.GUESS: "best guess",
    Mark.WRONG_FLAG: "wrong",
    Mark.PLAYED: "played next",
    Mark.START: "start here",
}
MOST_PLACES_SPOKEN = 8


class Look(NamedTuple):
    row: int
    col: int
    state: str
    name: str
    text: str
    mark: Mark | None
    shade: int | None


def looks(
    size: Size,
    cells: Iterable[tuple[Cell, int]],
    marks: Mapping[Cell, Mark],
    odds: Odds | None = None,
) -> list[Look]:
    """A look for each pair of cell and state."""
    found = []
    for cell, number in cells:
        state, name, text = STATES[number]
        mark, shade = marks.get(cell), None
        if number in (states.MINE, states.EXPLODED):
            name = themed(name)
        if mark:
            name += f", {themed(MARKS[mark])}"
        if odds and (chance := odds.chances.get(cell)) is not None:
            text, shade = percent(chance).removesuffix("%"), _shade(chance)
            name += f", {'' if odds.exact else 'about '}{text}% risk"
        found.append(Look(*size.locate(cell), state, name, text, mark, shade))
    return found


def places(note: Note, size: Size) -> str:
    """Where a note's marks are, for a player who cannot see them."""
    sentences = []
    for mark, name in MARKS.items():
        cells = [cell for cell, its_mark in note.marks.items() if its_mark is mark]
        spoken = [size.place(cell) for cell in cells[:MOST_PLACES_SPOKEN]]
        if len(cells) > len(spoken):
            spoken.append(f"and {len(cells) - len(spoken)} more")
        if spoken:
            sentences.append(f"{name.capitalize()}: {'; '.join(spoken)}.")
    return themed(" ".join(sentences))


def _shade(chance: float) -> int:
    """0 is certainly safe, 6 certainly a mine, and 1 to 5 are the fifths between."""
    return 6 if chance == 1 else math.ceil(chance * 5)
