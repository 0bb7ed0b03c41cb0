"""Each theme's contrast, reduced motion, forced colours, and the board's room on a desktop."""

from functools import cache

import pytest
from playwright.sync_api import expect

from tests.support.boards import NO_GUESS

# axe cannot judge pictures or a lone digit, so these pairs are measured here.
NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
TILES = ["tile", "safe", "mined", "guess", *(f"risk-{n}" for n in range(1, 6))]
CONTRASTS = [
    *((number, "open", 4.5) for number in NUMBERS),
    *(("ink", tile, 4.5) for tile in (*TILES, "clue", "outlined", "supposed")),
    *(("flag", tile, 3) for tile in TILES),
    *(("focus", ground, 3) for ground in ("open", "tile")),
    *(
        (text, ground, 4.5)
        for text in ("text", "muted", "accent", "good", "warn", "bad")
        for ground in ("page", "surface")
    ),
    ("ink", "blast", 3),
    ("segment", "display", 4.5),
    ("outline", "surface", 3),
]


def contrast(*colours):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", ["light", "dark", "space"])
def test_contrast_meets_wcag_aa(tab, theme):
    @cache
    def colour(name):
        read = """(it, name) => {
          it.style.color = `var(--${name})`;
          return getComputedStyle(it).color.match(/\\d+/g).map((channel) => channel / 255);
        }"""
        return tab["h1"].evaluate(read, name)

    tab.set(theme=theme).start()
    measured = {(a, b): (contrast(colour(a), colour(b)), least) for a, b, least in CONTRASTS}
    assert {pair: ratio for pair, (ratio, least) in measured.items() if ratio < least} == {}
    # One edge of the bevel is what tells a covered cell from an empty one.
    assert max(contrast(colour(edge), colour("open")) for edge in ("tile-light", "tile-dark")) >= 3


def test_reduced_motion_means_no_animation(open_tab):
    for preference, animated in ("reduce", False), ("no-preference", True):
        tab = open_tab(reduced_motion=preference).start()
        tab.click("0,0", "2,0")
        names = tab["#game *"].evaluate_all(
            "all => all.map((it) => getComputedStyle(it).animationName)"
        )
        assert (set(names) != {"none"}) is animated


def test_forced_colours_keep_covered_open_and_flagged_apart(open_tab):
    tab = open_tab(forced_colors="active", reduced_motion="reduce").start()
    tab.click("0,0")
    tab.flag("2,0")
    tab["#face"].focus()
    assert len({tab.cell(place).screenshot() for place in ("0,2", "2,0", "4,4", "1,1", "3,1")}) == 5


@pytest.mark.parametrize(("width", "height"), [(1366, 640), (1920, 1080), (1000, 900)])
def test_where_there_is_room_a_message_never_moves_or_covers_the_board(open_tab, width, height):
    tab = open_tab(viewport={"width": width, "height": height}).start(layout=NO_GUESS["expert"])
    tab.click("4,4")
    board = tab["#grid"].bounding_box()
    tab.press("h", "h")
    assert tab["#grid"].bounding_box() == board
    tab.reveal_all(tab.places(mined=True)[:1])
    tab.expect_status("lost")
    assert tab["#grid"].bounding_box() == board
    expect(tab[".well"]).to_have_attribute("data-continues", "")


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (1366, 625), (1280, 600), (900, 700)])
def test_expert_fits_a_laptop_window(open_tab, width, height):
    tab = open_tab(viewport={"width": width, "height": height}).start(level="expert")
    expect(tab[".well"]).to_have_attribute("data-continues", "")
    expect(tab["#hint"]).to_be_in_viewport(ratio=1)
