"""Reading an answer in which cells that look alike share one button."""

import json
import re

from minesweeper.explaining.cell_names import LABEL
from minesweeper.web.words import catalogue

SHARED = re.compile(
    r'<button (data-state="[\w-]+") data-runs="(.+?)" aria-label="(.+?)">(\d?)<.*?>'
)


def one_for_each_cell(html):
    """Return the HTML with a button for each cell, labelled in English, as the page draws them."""

    def buttons(shared):
        state, runs, name, text = shared.groups()
        return "".join(
            f'<button id="cell-{row}-{col}" name="cell" value="{row},{col}" {state} '
            f'aria-label="{_label(name, row, col)}">{text}</button>'
            for row, first, last in json.loads(runs)
            for col in range(first, last + 1)
        )

    return SHARED.sub(buttons, html)


def _label(name, row, col):
    return LABEL.having(cell=name, row=row + 1, column=col + 1).translated(catalogue.ENGLISH)
