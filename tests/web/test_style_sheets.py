"""The style sheets take their colours and sizes from the two files that name them."""

import re

import pytest

from minesweeper.web.app import ROOT

SHEETS = {
    path.name: re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
    for path in (ROOT / "static/css").glob("*.css")
}


@pytest.mark.parametrize(
    ("home", "raw"),
    [
        ("themes.css", r"(?:#[0-9a-f]{3,8}\b|\b(?:rgb|hsl|hwb|(?:ok)?l(?:ab|ch))a?\()[^;{]*;"),
        # A named size may have a limit in pixels, and a size in em follows the text around it.
        ("scale.css", r"\bfont(?:-size)?:(?![^;]*var\()[^;]*\d(?:px|pt|rem)\b"),
        ("scale.css", r"@(?:custom-)?media[^{;]*(?:width|height)[^{;]*"),
    ],
    ids=["colour", "font size", "screen size"],
)
def test_raw_values_stand_only_in_the_sheet_that_names_them(home, raw):
    found = {name: re.findall(raw, text) for name, text in SHEETS.items() if name != home}
    assert {name: values for name, values in found.items() if values} == {}
