"""Wording that templates share."""

import re

from flask import Flask
from jinja2 import pass_context

from minesweeper.play import clock
from minesweeper.rules.size import CUSTOM, Size
from minesweeper.web import visitor
from minesweeper.web.words.numbers import percent

MINE = re.compile(r"\b([Mm])ine(s?)\b")


def install(app: Flask) -> None:
    filters = seconds, counted, board_name, percent, clock.moment
    app.jinja_env.filters.update({function.__name__: function for function in filters})
    # Jinja runs a plain filter on a literal once, when compiling, and so in one player's theme.
    app.jinja_env.filters["themed"] = pass_context(lambda _context, text: themed(text))


def themed(text: str) -> str:
    """In the Space theme, mines are black holes."""
    if visitor.settings().theme != "space":
        return text
    return MINE.sub(lambda it: f"{'B' if it[1] == 'M' else 'b'}lack hole{it[2]}", text)


def seconds(milliseconds: int) -> str:
    """To the hundredth, cut rather than rounded, so that it agrees with the clock."""
    return f"{milliseconds // 1000}.{milliseconds % 1000 // 10:02}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def board_name(size: Size) -> str:
    if size.level == CUSTOM:
        return themed(f"{size.width}×{size.height}, {counted(size.mines, 'mine')}")
    return size.level.capitalize()
