"""The text pages: their masthead, how they fit a phone, and settings that save themselves."""

import pytest
from playwright.sync_api import expect

from minesweeper.play.nicknames import LONGEST
from minesweeper.store import Database
from tests.support.boards import places
from tests.support.server import wait_for
from tests.support.visitor import HTMX

SET_TEXT = "size => { document.documentElement.style.fontSize = `${size}px`; }"
# What sticks out of the window, or out of its card.
STICKING_OUT = """() => [...document.querySelectorAll(".masthead nav, .page, .page .card")]
  .filter((it) => it.scrollWidth > it.clientWidth + 1
    || it.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((it) => it.outerHTML.slice(0, 120))"""
SMALL_TARGETS = """() => [...document.querySelectorAll(
    ":is(.masthead, .page) :is(a, button, select, input)")]
  .filter((it) => it.checkVisibility() && !it.closest("[inert]"))
  .filter((it) => !it.matches("p:not([class]) > a:not(.button)"))
  .map((it) => it.closest(".choice") ?? it)
  .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
  .map((it) => it.outerHTML)"""


def play(request, server, url, *, win=True, **fields):
    """Start a game and end it, without a page."""
    game = request.post(url, form=fields, max_redirects=0).headers["location"]

    def send(first, cells):
        moves = " ".join(f"reveal:{cell}" for cell in cells)
        batch = {"moves": moves, "page": "test", "first": first}
        assert request.post(f"{game}/moves", form=batch, headers=HTMX).ok

    if url == "/games":
        send(1, ["4,4"])
    db = Database(server.database)
    try:
        send(2 if url == "/games" else 1, places(db, game.rpartition("/")[2], mined=not win))
    finally:
        db.close()


def fill(browser, server):
    """Give the pages real content. Returns a player's cookies, and the addresses to visit."""
    for nickname in "Ada", "Grace Hopper", "Zoë", "W" * LONGEST:
        context = browser.new_context(base_url=server.url)
        request, page = context.request, context.new_page()
        page.goto("/daily")
        day = page.locator(".days time").get_attribute("datetime")
        play(request, server, f"/daily/{day}/beginner")
        request.post(f"/daily/{day}/beginner/ranking", form={"nickname": nickname})
        if len(nickname) < LONGEST:
            context.close()
    play(request, server, f"/daily/{day}/intermediate")
    for level in "beginner", "beginner", "beginner":
        play(request, server, "/games", level=level)
    play(request, server, "/games", level="intermediate", no_guess="on")
    play(request, server, "/games", level="expert", win=False)
    request.post("/data/link")
    page.goto("/data")
    link = page.locator("input[readonly]").input_value()
    page.goto("/history")
    replay = page.locator("#games a[href*=replays]").first.get_attribute("href")
    cookies = context.storage_state()
    context.close()
    pages = ["/history", f"/daily/{day}", "/settings", "/help", "/data", "/challenges", "/nowhere"]
    return cookies, [*pages, link, replay]


@pytest.fixture(scope="module")
def filled(browser, new_server, tmp_path_factory):
    # A server of its own, so that other tests' rankings start empty.
    server = new_server(tmp_path_factory.mktemp("pages") / "games.db")
    try:
        yield server, *fill(browser, server)
    finally:
        server.kill()


@pytest.mark.parametrize("width", [320, 600])
def test_pages_fit_a_phone_and_its_fingers_at_any_text_size(open_tab, filled, width):
    server, cookies, urls = filled
    viewport = {"width": width, "height": 568}
    page = open_tab(server, phone=True, viewport=viewport, storage_state=cookies).page
    content = {urls[0]: "#records", urls[1]: ".nickname >> nth=3", urls[-1]: "#marks a >> nth=0"}
    for url in urls:
        page.goto(url)
        expect(page.locator(content.get(url, "h1"))).to_be_visible()
        headings = []
        for size in 16, 32:
            page.evaluate(SET_TEXT, size)
            assert page.evaluate(STICKING_OUT) == [], (url, size)
            assert page.evaluate(SMALL_TARGETS) == [], (url, size)
            # The board above a review has tests of its own.
            if url != urls[-1]:
                assert page.evaluate("document.documentElement.scrollWidth") <= width, (url, size)
            heading = page.locator(".page :is(h1, h2)").first
            headings.append(heading.evaluate("it => parseFloat(getComputedStyle(it).fontSize)"))
        assert headings[1] >= 1.5 * headings[0], url


def test_the_masthead_is_one_row_that_stays_in_reach(tab):
    tab.page.goto("/help")
    for width, height, tall in (320, 568, 44), (844, 390, 44), (900, 700, 56), (1200, 640, 56):
        tab.page.set_viewport_size({"width": width, "height": height})
        for size in 16, 32:
            tab.page.evaluate(SET_TEXT, size)
            tab.page.evaluate("scrollTo(0, 500)")
            box = tab[".masthead"].bounding_box()
            assert (box["y"], box["height"]) == (0, tall)
            declared = "it => getComputedStyle(it).getPropertyValue('--masthead')"
            assert tab["html"].evaluate(declared) == f"{tall}px"
            for name in "Play", "Daily", "Together", "Puzzles", "Learn", "You":
                link = tab[".masthead"].get_by_role("link", name=name, exact=True)
                expect(link).to_be_in_viewport(ratio=1)
                box = link.bounding_box()
                assert min(box["width"], box["height"]) >= 44


@pytest.fixture
def settings(tab):
    tab.set(click_chords="on").page.goto("/settings")
    return tab


def stored(tab):
    """The settings as another page gets them."""
    other = tab.page.context.new_page()
    other.goto("/settings")
    fields = other.evaluate("Object.fromEntries(new FormData(document.forms.settings))")
    other.close()
    return fields


def hold_saves(tab):
    held = []
    tab.page.route(
        "**/settings", lambda it: held.append(it) if it.request.method == "POST" else it.fallback()
    )

    def take():
        while not held:
            tab.page.evaluate("new Promise(requestAnimationFrame)")
        assert len(held) == 1, "Saves that overlap could overtake each other."
        return held.pop()

    return take


def test_a_change_is_saved_and_other_tabs_hear_of_it(settings):
    other = settings.twin()
    other.page.evaluate(
        """() => {
          window.channel = new BroadcastChannel("minesweeper settings");
          channel.onmessage = () => { document.title = "heard"; };
        }"""
    )
    expect(settings.page.get_by_role("button", name="Save")).to_have_count(0)
    settings[".preview [data-theme=space]"].click()
    expect(settings["#saved"]).to_have_text("Saved")
    expect(settings["html"]).to_have_attribute("data-theme", "space")
    expect(other.page).to_have_title("heard")
    assert stored(settings)["theme"] == "space"


def test_quick_changes_end_with_the_last_and_a_link_waits_for_it(settings):
    take = hold_saves(settings)
    for value in "dark", "space", "large", "light":
        settings[f"[value={value}]"].check()
    settings[".masthead a[href$=learn]"].click()
    take().continue_()
    last = take()
    expect(settings["#saved"]).to_be_empty()
    last.continue_()
    expect(settings["h1"]).to_have_text("Learn")
    expect(settings["html"]).to_have_attribute("data-theme", "light")
    expect(settings["html"]).to_have_attribute("data-cell-size", "large")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "was not saved"),
        ({"status": 200, "body": "Sign in to this network"}, "was not saved"),
        ({"status": 503, "body": "No database.", "headers": {"Game-Problem": "1"}}, "No database."),
    ],
)
def test_a_change_that_was_not_saved_is_undone(settings, answer, words):
    take = hold_saves(settings)
    settings["[value=space]"].check()
    settings["[name=click_chords]"].uncheck()
    for _ in range(2):
        take().fulfill(**answer) if answer else take().abort()
    expect(settings["#unsaved"]).to_contain_text(words)
    expect(settings["#unsaved"]).to_be_in_viewport(ratio=1)
    expect(settings["#saved"]).to_be_empty()
    expect(settings["html"]).to_have_attribute("data-theme", "classic")
    expect(settings["[value=classic]"]).to_be_checked()
    expect(settings["[name=click_chords]"]).to_be_checked()
    settings["[value=space]"].check()
    take().continue_()
    expect(settings["#saved"]).to_have_text("Saved")
    expect(settings["#unsaved"]).to_be_empty()


def test_a_refused_hold_time_says_why_and_other_settings_are_still_saved(settings):
    before = stored(settings)
    settings["[name=hold_time]"].fill("5")
    settings.keyboard.press("Enter")
    expect(settings["#refused"]).to_contain_text("from 100 to 1000")
    expect(settings["#refused"]).to_be_in_viewport(ratio=1)
    expect(settings["#saved"]).to_be_empty()
    settings["[value=dark]"].check()
    expect(settings["#saved"]).to_have_text("Saved")
    assert stored(settings) == before | {"theme": "dark"}
    settings["[name=hold_time]"].fill("450")
    settings.keyboard.press("Enter")
    expect(settings["#refused"]).to_be_empty()
    expect(settings["#saved"]).to_have_text("Saved")
    assert stored(settings)["hold_time"] == "450"


def test_a_value_still_being_typed_is_saved_on_leaving(settings):
    settings["[name=hold_time]"].fill("640")
    settings.page.goto("/help")
    wait_for(lambda: stored(settings)["hold_time"] == "640", seconds=20)


def test_previews_keep_their_own_colours_in_any_theme(settings):
    read = """all => all.map((it) => [
      getComputedStyle(it).backgroundColor, getComputedStyle(it, "::before").backgroundImage,
    ].join())"""
    mines = settings[".preview [data-sign='*']"]
    before = mines.evaluate_all(read)
    settings["[value=space]"].check()
    assert mines.evaluate_all(read) == before
    assert len(set(before)) == 3


def test_without_javascript_a_button_saves_the_settings(open_tab):
    page = open_tab(java_script_enabled=False).page
    page.goto("/settings")
    page.locator("[value=dark]").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".success")).to_have_text("Settings saved.")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_arrow_keys_go_through_the_languages(settings):
    settings["[name=language]:checked"].focus()
    for language in "de", "en":
        settings.keyboard.press("ArrowDown")
        expect(settings["html"]).to_have_attribute("lang", language)
        expect(settings[f"[name=language][value={language}][checked]"]).to_be_focused()
