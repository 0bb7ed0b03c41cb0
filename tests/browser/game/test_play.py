import pytest
from playwright.sync_api import expect

from tests.support.boards import WALL

OPENED = "00000 11011 .101. .212. ....."
RECORD_EVENTS = """() => {
  window.heard = [];
  for (const name of ["game-won", "game-lost"])
    document.addEventListener(name, (event) => window.heard.push(`${name} ${event.target.id}`));
}"""

# The text of each cell, and the attributes that belong to the server.
PATCHED_AND_FRESH = """async () => {
  const html = await (await fetch(location, { headers: { "X-Requested-With": "test" } })).text();
  const cells = (page) => [...page.querySelectorAll("#grid button")].map((cell) => [
    cell.id, cell.ariaLabel, cell.textContent, Object.entries(cell.dataset).sort()]);
  return [document, new DOMParser().parseFromString(html, "text/html")].map(cells);
}"""


@pytest.fixture
def motion():
    return "no-preference"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_large_changes_leave_the_board_as_a_fresh_page_draws_it(tab, language):
    tab.set(language=language).start(layout=WALL)
    steps = [
        lambda: tab.click("0,0"),
        *(tab[f"#{it}"].click for it in ("odds", "hint", "pause", "resume", "odds")),
        lambda: tab.click("3,10"),
    ]
    for step in steps:
        step()
        tab.settle()
        patched, fresh = tab.page.evaluate(PATCHED_AND_FRESH)
        assert (len(patched), patched) == (96, fresh)
    tab.expect_status("lost")


def test_win_lose_and_play_again_without_a_page_load(tab):
    requested = []
    tab.page.on("request", lambda request: requested.append(request.url))
    tab.page.goto("/")
    tab.page.evaluate(RECORD_EVENTS)
    tab["#levels >> text=Intermediate"].click()
    expect(tab["#mines-left"]).to_have_text("40")
    tab.click("8,8")
    tab.click(tab.places(mined=True)[0])
    expect(tab["#banner h2"]).to_have_text("Game Over")
    tab["#play-again button"].click()
    tab.expect_status("ready")
    tab.click("8,8")
    tab.flag(*tab.places(mined=True))
    expect(tab["#banner h2"]).to_have_text("You won!")
    assert tab.page.evaluate("heard") == ["game-lost grid", "game-won grid"]
    assert tab.page.url.endswith(tab.game_id)
    tab["#face"].click()
    tab.expect_status("ready")
    assert all(url.startswith(tab.server.url) for url in requested)


def test_flags_and_chords_work_and_a_loss_does_not_move_or_cover_the_board(tab):
    tab.start()
    box = tab["#board"].bounding_box()
    tab.flag("0,0", "0,1", "0,2", "0,3", "3,0")
    assert (tab["#mines-left"].inner_text(), tab["#clock"].inner_text()) == ("-2", "0")
    tab.click("0,0")
    tab.expect_status("ready")
    tab.flag("0,0", "0,1", "0,2", "0,3")
    tab.click("0,0", "1,4")
    assert tab.picture == "00000 11011 .101. F212. ....."
    tab.click("2,1")
    assert tab.picture == "00000 11011 X101* W212. ..*.."
    tab.click("4,4")
    tab.flag("4,4")
    assert tab.log[-1] == "chord:2,1"
    assert tab["#board"].bounding_box() == box
    assert tab["#banner"].bounding_box()["x"] > box["x"] + box["width"]
    shape = "(cell, part) => getComputedStyle(cell, part).maskImage"
    assert "flag.svg" in tab.cell("3,0").evaluate(shape, "::before")
    assert "cross.svg" in tab.cell("3,0").evaluate(shape, "::after")


def test_the_clock_ticks_and_stops(tab):
    tab.start().click("0,0")
    expect(tab["#clock"]).not_to_have_text("0")
    tab.click("2,0")
    tab.page.wait_for_timeout(1100)
    assert tab["#clock"].inner_text() == tab["[data-stat=time]"].inner_text().partition(".")[0]


def test_the_new_game_form_refuses_a_bad_size_and_starts_once_it_is_corrected(tab):
    tab.start().click("0,0")
    tab["#more > summary"].click()
    for name, value in ("width", "5"), ("height", "5"), ("mines", "24"):
        tab[f"#new-game [name={name}]"].fill(value)
    tab.press("Enter")
    expect(tab["#new-game [role=alert]"]).to_have_text("A board of 5×5 holds 1 to 16 mines.")
    expect(tab["#new-game [role=alert]"]).to_be_focused()
    assert tab.picture == OPENED
    tab["#load summary"].click()
    tab["[name=file]"].set_input_files(
        {"name": "b.txt", "mimeType": "text/plain", "buffer": b"*..."}
    )
    tab["#load-board .primary"].click()
    expect(tab["#mines-left"]).to_have_text("1")
    tab.click("0,3")
    assert tab.picture == "F100"


def test_settings_back_and_reload_leave_the_game_as_it_was(tab):
    tab.start().click("0,0")
    tab["#more > summary"].click()
    tab["#more >> text=Settings"].click()
    tab["[name=question_marks]"].check()
    expect(tab["#saved"]).to_have_text("Saved")
    tab.page.go_back()
    for _ in range(3):
        tab.settle()
        tab.expect_status("playing")
        assert tab.picture == OPENED
        tab.reload()
    tab.flag("4,4", "4,4")
    assert tab.picture.endswith("?")


def test_a_game_can_be_paused_by_button_and_by_key(tab):
    tab.start().click("0,0")
    tab["#pause"].click()
    tab.expect_status("paused")
    assert set(tab.picture) == {".", " "}
    tab.page.reload()
    tab["#resume"].click()
    tab.expect_status("playing")
    tab.press("p")
    tab.expect_status("paused")
    tab.press("p")
    assert tab.picture == OPENED


def test_hints_odds_and_taking_a_move_back_work(tab):
    tab.start().click("0,0")
    box = tab["#board"].bounding_box()
    tab["#hint"].click()
    expect(tab["#advice"]).to_contain_text("Look at")
    tab.press("h", "o", "m")
    assert tab.cell(tab.focused).get_attribute("data-mark")
    expect(tab.cell("2,0")).to_have_text("100")
    assert tab["#board"].bounding_box() == box
    tab.click("2,0")
    expect(tab["#verdict"]).to_contain_text("was a mine")
    tab["#take-back button"].click()
    tab.expect_status("playing")
    assert (tab.picture, tab.focused) == (OPENED, "2,0")


def test_a_levels_button_uses_the_kind_just_chosen_and_focuses_the_board(tab):
    tab.start()["#kind summary"].click()
    tab["[name=kind][value=no-guess]"].check()
    tab["#level-expert"].click()
    expect(tab["#caption"]).to_have_text("Expert · No guessing")
    assert tab.focused == "8,15"


@pytest.mark.parametrize(("move", "picture"), [("chord", "F101. 1212."), ("reveal", "F101. .212.")])
def test_a_game_can_be_played_without_javascript(open_tab, move, picture):
    tab = open_tab(java_script_enabled=False).start()
    for choice, place in ("reveal", "0,0"), ("flag", "2,0"), (move, "2,1"):
        tab[f"#switch [value={choice}]"].check()
        with tab.page.expect_navigation():
            tab.cell(place).click()
    assert picture in tab.picture
    tab["#switch [value=reveal]"].check()
    tab.cell("4,2").click()
    tab["#play-again button"].click()
    tab.expect_status("ready")
