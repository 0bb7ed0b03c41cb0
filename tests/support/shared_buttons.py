"""Reading an answer in which cells that look alike share one button."""

import json
import re

SHARED = re.compile(
    r'<button (data-state="[\w-]+") data-places="(.+?)" aria-label="(.+?)">(\d?)<.*?>'
)


def one_for_each_cell(html):
    """Return the HTML with a button for each cell, labelled in English, as the page draws them."""

    def buttons(shared):
        state, places, name, text = shared.groups()
        return "".join(
            f'<button id="cell-{row}-{col}" name="cell" value="{row},{col}" {state} '
            f'aria-label="{name}, row {row + 1}, column {col + 1}">{text}</button>'
            for row, *columns in json.loads(places)
            for col in columns
        )

    return SHARED.sub(buttons, html)
