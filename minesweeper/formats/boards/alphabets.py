"""The signs that people draw grids with, and how each becomes `*`, `.` or a digit."""

import re

from minesweeper.formats.text import NO_SEPARATORS

# A grid uses one entry of each tuple. A sign from another entry is refused as a typing mistake.
MINES = ("*xX", "💣💥", "9")
# Replays write 0 in every safe cell, so only the other digits say anything about mines.
SAFE = (".0", "_", "-", "\u2010\u2011\u2012\u2013\u2014\u2212", "·•∙⋅・", "␣", "⬜◻▫□0", "🟦0")
CLUES = "12345678"

_DIGIT_NAMES = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight"
CHAT_NAMES = {name: str(count) for count, name in enumerate(_DIGIT_NAMES)} | {
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "white_large_square": "⬜",
    "blue_square": "🟦",
}
# Matches an emoji's name, a spoiler's bars, a backslash escape, or what makes a digit a keycap.
CHAT = re.compile(rf":({'|'.join(CHAT_NAMES)}):|\|\|`(?!`)|`?\|\||\\(?=[*_])|[\ufe0e\ufe0f\u20e3]")

ANY_CELL = "".join((*MINES, *SAFE, CLUES))
# A 9 is left out, since hex and titles have those too.
SURE_MINE = re.compile(f"[{''.join(MINES).replace('9', '')}]")


def without_chat(text: str) -> str:
    """Return text without spoiler bars, escapes or keycap marks, and with emoji names as signs.

    >>> without_chat("||:zero:||||:one:||||:bomb:||")
    '01💣'
    """
    return CHAT.sub(lambda found: CHAT_NAMES.get(found[1], ""), text)


def all_cells(text: str, cells: str = ANY_CELL) -> bool:
    """Return whether text has at least one of the signs in `cells`, and else only separators."""
    characters = text.translate(NO_SEPARATORS)
    return bool(characters) and not characters.strip(cells)


class Alphabet:
    """The signs for mines and safe cells that a grid uses most, chosen from its text.

    >>> Alphabet("_19_11").plain("_ 1 9")
    '. 1 *'
    """

    def __init__(self, drawn: str) -> None:
        mines, safe = (
            max(table, key=lambda signs: sum(map(drawn.count, signs))) for table in (MINES, SAFE)
        )
        self.cells = mines + safe + CLUES
        self._plain = str.maketrans(mines + safe, "*" * len(mines) + "." * len(safe))

    def plain(self, text: str) -> str:
        """Return text with this alphabet's mines written as `*`, and its safe signs as `.`."""
        return text.translate(self._plain)
