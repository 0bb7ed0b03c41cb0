"""The counter, the cells in question and the words about them are on screen together."""

import pytest
from playwright.sync_api import expect

from minesweeper.explaining.names import PATTERN_NAMES
from minesweeper.rules.size import LEVELS
from tests.support.boards import NO_GUESS
from tests.support.needs import sample

SIZES = [(320, 568), (375, 553), (390, 720), (750, 340), (1366, 640)]
SCREENS = sample(
    [
        (320, 568, "expert"),
        (375, 553, "beginner"),
        (750, 340, "intermediate"),
        (1366, 640, "expert"),
    ],
    thorough=[(*size, level) for size in SIZES for level in LEVELS],
)
# Those of the elements that are not wholly on screen, inside every box that clips them, and on top.
OUT_OF_VIEW = """selector => [...document.querySelectorAll(selector)].filter((it) => {
  const box = it.getBoundingClientRect();
  const clips = [...document.querySelectorAll("#board, .sheet")].filter((one) => one.contains(it));
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const holds = (outer) => box.left >= outer.left - 1 && box.right <= outer.right + 1
    && box.top >= outer.top - 1 && box.bottom <= outer.bottom + 1;
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const onTop = it.contains(top) || top?.contains(it);
  const outers = [screen, ...clips.map((one) => one.getBoundingClientRect())];
  return !(onTop && box.width && outers.every(holds));
}).map((it) => it.id || it.outerHTML.slice(0, 60))"""
# Links within a line of text cannot be as tall as a finger.
SMALL_TARGETS = """() => [
  ...document.querySelectorAll("a, button, summary, select, input, textarea")]
  .filter((it) => !it.closest("#board, svg, #review, #verdict, .pattern") && it.checkVisibility())
  .map((it) => (it.matches("[type=radio], [type=checkbox]") ? it.closest("label") : it))
  .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
  .map((it) => it.id || it.outerHTML.slice(0, 60))"""
PLACES = "all => all.map((it) => JSON.stringify(it.getBoundingClientRect()))"
CONTROLS = "#face, #switch label:visible, #tools button"
# What earlier steps of a proof marked may be far away.
MARKS = "[data-mark]:not([data-mark^=earlier])"
ALWAYS = "#mines-left, #face, .masthead nav a"


def assert_in_view(tab, selector, scrolls=False):
    expect(tab[selector.split(",")[0]].first).to_be_visible()
    assert tab.page.evaluate(OUT_OF_VIEW, f"{ALWAYS}, {selector}") == []
    root = tab["html"].evaluate(
        "it => [it.scrollWidth - innerWidth, it.scrollHeight - innerHeight]"
    )
    assert root[0] <= 0
    assert scrolls or root[1] <= 0


def open_screen(open_tab, width, height):
    viewport = {"width": width, "height": height}
    return open_tab(phone=width < 1000, viewport=viewport, reduced_motion="reduce")


@pytest.mark.parametrize(("width", "height", "level"), SCREENS)
def test_hints_and_results_are_in_view_at_each_screen_size(open_tab, width, height, level):
    tab = open_screen(open_tab, width, height)
    tab.start(layout=NO_GUESS[level])
    on_phone = width < 1000
    assert tab.cell("0,0").bounding_box()["width"] >= (22 if on_phone else 24)
    controls = tab[CONTROLS].evaluate_all(PLACES)
    tab.reveal_all(["4,4"])
    for _ in range(3):
        for _ in range(2):
            tab.press("h")
            assert_in_view(tab, f"#advice, {MARKS}, #tools button")
            assert tab[CONTROLS].evaluate_all(PLACES) == controls
        tab.reveal_all(tab["[data-mark=safe]"].evaluate_all("all => all.map((it) => it.value)"))
    assert not on_phone or tab.page.evaluate(SMALL_TARGETS) == []

    tab.reveal_all(tab.places(mined=True)[:1])
    result = "#banner :is(h2, .button, [data-stat]):not(#rest > :not(summary) *)"
    assert_in_view(tab, f"#verdict, {MARKS}, [data-state=exploded], {result}")
    assert not on_phone or tab.page.evaluate(SMALL_TARGETS) == []
    tab.page.goto(tab["a.button[href*=replays]"].get_attribute("href"))
    tab.press("End", "ArrowLeft")
    assert_in_view(tab, f"#advice, #board {MARKS}, .transport > *", scrolls=True)
    expect(tab["#review .card"].first).to_be_in_viewport()
    assert not on_phone or tab.page.evaluate(SMALL_TARGETS) == []

    tab.page.goto("/daily")
    tab[f"#{level} .start button"].click()
    tab.expect_status("playing")
    tab.win()
    assert_in_view(tab, f"[name=nickname], {result}")


@pytest.mark.parametrize(("width", "height"), [*SIZES[:-1], (640, 330)])
def test_the_menus_open_within_the_screen(open_tab, width, height):
    tab = open_screen(open_tab, width, height).start(level="expert")
    assert_in_view(tab, "#levels > button, .levels > * > summary")
    for menu, form in ("#kind", "choose-kind"), ("#more", "new-game"), ("#load", "load-board"):
        tab[f"{menu} > summary"].tap()
        expect(tab[".levels > [open] > .card"]).to_be_in_viewport(ratio=1)
        assert tab.page.evaluate(OUT_OF_VIEW, f"#{form} .primary") == []
        assert tab.page.evaluate(SMALL_TARGETS) == []


@pytest.mark.parametrize("language", ["en", "de", "es", "ru", "zh"])
def test_the_navigation_and_the_levels_fit_a_phone_in_each_language(open_tab, language):
    tab = open_tab(has_touch=True).set(language=language)
    entries = ".masthead nav a, #levels > button, .levels > * > summary"
    cut_off = "all => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.innerText)"
    for kind in "no-guess", "fair":
        tab.start(level="beginner", kind=kind)
        # The last is a phone at 200% zoom, where the bars may wrap.
        for width, height, bars in (320, 568, 92), (667, 331, 44), (160, 284, None):
            tab.page.set_viewport_size({"width": width, "height": height})
            assert tab.page.evaluate(OUT_OF_VIEW, entries) == [], (kind, width)
            assert tab[entries].evaluate_all(cut_off) == [], (kind, width)
            assert tab["html"].evaluate("it => it.scrollWidth") <= width
            assert bars in (None, tab[".stage"].bounding_box()["y"]), (kind, width)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (1366, 640)])
def test_nothing_scrolls_sideways_with_text_at_200_percent(open_tab, width, height):
    tab = open_screen(open_tab, width, height).start(level="expert")
    tab["html"].evaluate("it => { it.style.fontSize = '32px'; }")
    sideways = """() => [...document.querySelectorAll("html, dialog, .sheet, .levels .card")]
      .filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.outerHTML.slice(0, 40))"""
    tab.reveal_all(["8,8"])
    tab.press("h", "h", "?")
    assert tab.page.evaluate(sideways) == []
    tab.press("Escape")
    tab.reveal_all(tab.places(mined=True)[:1])
    for menu in "#more", "#load":
        tab[f"{menu} > summary"].click()
        assert tab.page.evaluate(sideways) == []
    tab.press("Escape")
    assert tab["html"].evaluate("it => it.scrollWidth") <= width


def test_a_large_board_keeps_its_place_over_a_reload(phone):
    phone.start(level="custom", width="100", height="100", mines="1500")
    phone["#board"].evaluate("it => it.scrollTo(300, 2000)")
    phone.page.reload()
    assert phone["#board"].evaluate("it => [it.scrollLeft, it.scrollTop]") == [300, 2000]


def test_the_cell_last_played_stays_in_view_when_the_phone_is_turned(open_tab):
    tab = open_screen(open_tab, 390, 720).set(hold_time="1000").start(level="expert")
    tab.cell("12,27").scroll_into_view_if_needed()
    tab.cell("12,27").tap()
    tab.expect_status("playing")
    for width, height in (750, 340), (390, 720):
        tab.page.set_viewport_size({"width": width, "height": height})
        expect(tab.cell("12,27")).to_be_in_viewport(ratio=1)


def test_a_verdict_shows_the_fatal_mine_and_its_marks_from_opposite_corners(open_tab):
    tab = open_screen(open_tab, 375, 553).start(layout=NO_GUESS["expert"])
    tab.reveal_all(["4,4"])
    tab.reveal_all(tab.places(mined=True)[-1:])
    assert_in_view(tab, f"#verdict, {MARKS}, [data-state=exploded]")


def test_every_patterns_name_fits_the_result_with_text_at_200_percent(open_tab):
    tab = open_screen(open_tab, 1366, 640).start(layout=NO_GUESS["expert"])
    tab["html"].evaluate("it => { it.style.fontSize = '32px'; }")
    tab.reveal_all(["4,4", *tab.places(mined=True)[:1]])
    tab["#rest > summary"].press("Enter")
    for name in PATTERN_NAMES.values():
        tab["#hardest a"].evaluate("(it, name) => { it.textContent = name; }", str(name))
        assert tab[".sheet"].evaluate("it => it.scrollWidth <= it.clientWidth"), name


def test_a_newcomers_welcome_fits_the_column_beside_the_board(open_tab):
    tab = open_screen(open_tab, 1100, 600)
    tab.page.goto("/")
    assert_in_view(tab, "#welcome a, #race-now button")
