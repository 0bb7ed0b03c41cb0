"""Accessibility of the pages, and the contrast of each theme."""

from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.boards import NO_GUESS
from tests.support.needs import sample
from tests.support.replay_files import avf

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


LEARNING = "/learn", "/learn/1-2?why=1", "/puzzles?pattern=corner", "/rush", "/analyse"


def every_page(tab):
    """Visits each page and state in turn."""
    page = tab.page
    tab.start()
    yield "ready"
    tab["#more > summary"].click()
    tab["#new-game [name=width]"].fill("0")
    tab.press("Enter")
    yield "refused form"
    tab["#load summary"].click()
    tab["#load-board .primary"].click()
    expect(tab["#load [role=alert]"]).to_be_visible()
    yield "load"
    tab.press("Escape")
    tab.click("0,0")
    tab.flag("3,0")
    tab.press("o", "h", "h")
    yield "hint and odds"
    tab.press("p", "?")
    yield "keys"
    tab.press("Escape")
    yield "paused"
    tab.press("p")
    tab.reveal_all(["2,1"])
    yield "lost"
    for summary in "#rest > summary", "#export summary":
        tab[summary].focus()
        tab.press("Enter")
    yield "export"
    page.goto(tab["a.button[href*=replays]"].get_attribute("href") + "?step=2")
    yield "replay"
    tab.start(level="beginner", flag_win="on").reveal_all(["4,4"])
    tab.win()
    yield "won"
    page.goto("/daily")
    tab["#beginner button"].click()
    tab.expect_status("playing")
    tab.win()
    yield "daily won"
    tab["[name=nickname]"].fill(tab.game_id)
    tab.keyboard.press("Enter")
    expect(tab[".ranking"].first).to_be_visible()
    yield "daily"
    page.request.post("/data/link")
    for url in "/history", "/progress", "/settings", "/help", "/nowhere", *LEARNING, "/data":
        page.goto(url)
        yield url
    link = tab["input[readonly]"].input_value()
    page.goto(link)
    yield "link"
    yield from importing(tab)
    yield from playing_together(tab)


def importing(tab):
    tab.page.goto("/imports")
    files = [{"name": "game", "mimeType": "", "buffer": it} for it in (avf(), b"PK\3\4")]
    tab["#files"].set_input_files(files)
    tab["#report summary"].click()
    tab.page.evaluate("scrollTo(0, 0)")  # Or the masthead may half cover a button.
    yield "imports"


def playing_together(tab):
    tab.start().click("2,0")
    tab.page.goto(tab.page.request.post(tab["#challenge"].get_attribute("action")).url)
    yield "challenge"
    tab.page.goto("/challenges")
    yield "challenges"
    tab.page.goto("/rooms")
    yield "rooms"
    tab["[value=coop]"].check()
    tab["text=Make the room"].click()
    tab["#start-round > button"].click()
    tab["html[data-ready]"].wait_for()
    tab["#board [data-state=hidden]"].first.focus()
    tab.press("f")
    yield "co-op"
    tab["#room-menu summary"].click()
    tab.page.once("dialog", lambda question: question.accept())
    tab["text=End the round"].click()
    tab["summary >> text=Options"].click()
    yield "results"


# A theme changes only colours and words, so the others are held to the rule about colours.
AXE = """async ([tags, others]) => {
  if (!window.axe) loadAxe();
  const found = [];
  const root = document.documentElement;
  const own = root.dataset.theme;
  // Of cells that differ only in their place, one stands for all.
  const looks = new Set();
  const exclude = [...document.querySelectorAll("[role=gridcell]")].filter((cell) => {
    const look = cell.outerHTML.replace(/\\d+[-,]\\d+|(row|column) \\d+/g, "");
    return looks.has(look) || !looks.add(look);
  });
  for (const theme of new Set([own, ...others])) {
    root.dataset.theme = theme;
    const runOnly = theme === own ? tags : ["color-contrast", "link-in-text-block"];
    const options = { runOnly, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run({ exclude }, options);
    found.push(...violations.flatMap(({ id, nodes }) => `${theme}: ${id}: ${nodes[0].html}`));
  }
  root.dataset.theme = own;
  return found;
}"""


@pytest.mark.parametrize(("theme", "phone"), [("light", False), ("space", True)])
def test_axe_passes_light_and_space_pages_and_the_colours_of_dark_ones(open_tab, theme, phone):
    # A thorough run checks the colours of all three themes on both devices.
    others = sample([] if phone else ["dark"], thorough=["light", "dark", "space"])
    tab = open_tab(phone=phone, reduced_motion="reduce").set(theme=theme, click_chords="on")
    tab.page.add_init_script(f"window.loadAxe = () => {{ {Axe().axe_script} }};")
    found = {}
    for name in every_page(tab):
        if faults := tab.page.evaluate(AXE, [TAGS, others]):
            found[name] = faults
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    assert found == {}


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
