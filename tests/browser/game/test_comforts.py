"""The menus, the endings, sound, and what a screen reader hears around the edges of play."""

import pytest
from playwright.sync_api import expect

COUNT_TONES = """
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };"""
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "board.txt"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def said(tab):
    return tab["#announcer"]


def test_sound_is_off_until_it_is_turned_on_and_then_stays_on(tab):
    tab.page.add_init_script(COUNT_TONES)
    tab.start().click("0,0")
    assert tab.page.evaluate("tones") == 0
    tab.click("#more > summary", "#sound")
    tab.page.goto("/settings")
    expect(tab["#sound"]).to_have_attribute("aria-pressed", "true")
    tab.page.goto("/")
    tab.reload()
    expect(tab["#sound"]).to_have_attribute("aria-pressed", "true")
    heard = []
    for act, place in (tab.flag, "2,0"), (tab.click, "3,0"), (tab.click, "2,4"):
        act(place)
        heard.append(tab.page.evaluate("tones"))
    assert heard == [1, 2, 4]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_endings_are_shown_unless_motion_is_reduced_and_never_block_the_next_game(open_tab, motion):
    tab, moving = open_tab(), motion != "reduce"
    tab.start().click("0,0", "2,0")
    waits = tab[".ending"].evaluate_all(
        "all => all.map((it) => it.style.getPropertyValue('--wait'))"
    )
    assert len(set(waits)) == (2 if moving else 0)
    tab.press("n")
    tab.page.evaluate(
        """addEventListener("game-won", () => {
          window.pieces = document.querySelectorAll(".confetti i").length;
        })"""
    )
    tab.win()
    assert bool(tab.page.evaluate("pieces")) is moving
    tab["#face"].click()
    tab.expect_status("ready")
    assert tab[".confetti"].count() == 0


def test_no_guessing_deals_an_untouched_board_again_and_leaves_one_in_play(tab):
    tab.start(level="expert").choose("no-guess")
    expect(tab["#caption"]).to_have_text("Expert · No guessing")
    tab.click("8,8")
    playing = tab.game_id
    tab.choose("classic")
    expect(tab["#notice"]).to_contain_text("starts with your next game")
    assert tab.game_id == playing
    tab["#face"].click()
    expect(tab["#caption"]).to_have_text("Expert")


def test_the_custom_size_starts_as_the_last_one_and_tabbing_out_closes_the_menu(tab):
    tab.start(level="expert")["#more > summary"].click()
    assert [it.input_value() for it in tab["#new-game .fields input"].all()] == ["30", "16", "99"]
    tab["#new-game .primary"].focus()
    tab.press("Tab")
    expect(tab["#new-game"]).to_be_hidden()


def test_a_file_can_be_dropped_and_removed_and_a_huge_one_is_refused_in_view(tab):
    tab.start().page.evaluate(DROP, "." * (2**20 + 1))
    expect(tab["#load [role=alert]"]).to_contain_text("at most 1 MB")
    expect(tab["#load [role=alert]"]).to_be_in_viewport(ratio=1)
    tab.page.evaluate(DROP, "*...")
    tab["#remove-file"].click()
    expect(tab["[name=file]"]).to_have_value("")
    expect(tab["#remove-file"]).to_be_hidden()
    tab.page.evaluate(DROP, "**..")
    tab["#load-board .primary"].click()
    expect(tab["#mines-left"]).to_have_text("2")


def test_each_export_downloads(tab):
    tab.start().click("2,0")
    tab["#rest > summary"].press("Enter")
    names = []
    for link in tab["#export a"].all():
        tab["#export summary"].click()
        with tab.page.expect_download() as download:
            link.click()
        names.append(download.value.suggested_filename)
    assert names[:3] == ["layout.txt", "layout.mbf", "layout.tatham"]
    assert [name.rpartition(".")[2] for name in names[3:]] == ["evf", "rawvf"]


def test_keys_act_under_the_mouse_if_it_moved_last(tab):
    tab.start().point_at("0,0")
    tab.press("Space")
    tab["#hint"].click()
    tab.point_at("2,0")
    tab.press("f")
    tab.point_at("2,1")
    tab.press("Space")
    tab.cell("4,3").focus()
    tab.press("ArrowRight", "f")
    tab.point_at("3,4")
    tab.cell("2,4").focus()
    tab.press("f")
    assert tab.log == ["reveal:0,0", "hint", "flag:2,0", "chord:2,1", "flag:4,4", "flag:2,4"]


def test_settings_reach_a_game_that_is_open(tab, open_tab):
    tab.start().click("0,0")
    other = open_tab()
    other.page.context.add_cookies(tab.page.context.cookies())
    other.set(theme="space")
    expect(tab["html"]).to_have_attribute("data-theme", "space")
    expect(tab.cell("0,0")).to_have_attribute("data-state", "0")


def test_tools_that_can_do_nothing_say_so(tab):
    def idle():
        return tab["#tools [aria-disabled=true]"].evaluate_all("all => all.map((it) => it.id)")

    tab.start()
    assert idle() == ["pause", "odds"]
    tab.click("0,0")
    assert idle() == []
    tab.press("p")
    assert idle() == ["hint", "odds"]


def test_the_notice_of_a_failed_start_goes_when_the_server_is_back(open_tab, serve):
    server = serve()
    tab = open_tab(server).start()
    server.kill()
    tab.flag("0,0")
    tab.press("n")
    with tab.page.expect_event("requestfailed", lambda it: it.url.endswith("/moves")):
        pass
    tab.settle()
    expect(tab["#notice"]).to_contain_text("no new game was started")
    serve(port=server.port)
    expect(tab["#notice"]).to_be_empty()


def test_moves_made_offline_are_named_and_announced(tab):
    tab.start().press("ArrowDown", "Enter", "Home")
    tab.page.context.set_offline(True)
    tab.press("f")
    expect(tab.cell("2,0")).to_have_accessible_name("Flag, pending, row 3, column 1")
    tab.press("End", "f")
    expect(said(tab)).to_have_text("Row 3, column 5: kept until the server is back.")
    tab.page.context.set_offline(False)
    expect(said(tab)).to_have_text("Flagged. Flagged. 1 mine left.")
    expect(tab.cell("2,0")).to_have_accessible_name("Flag, row 3, column 1")


def test_keys_say_when_the_game_is_paused_or_over_and_keep_the_focus(tab):
    tab.start().press("ArrowDown", "Enter", "Home", "p")
    for key in "ja":
        said(tab).evaluate("it => it.replaceChildren()")
        tab.press(key)
        expect(said(tab)).to_have_text("Paused. Press P to resume.")
    expect(tab["#resume"]).to_be_focused()
    tab.press("p")
    expect(tab.cell("2,0")).to_be_focused()
    tab.press("Enter")
    for key in "fhop":
        said(tab).evaluate("it => it.replaceChildren()")
        tab.press(key)
        expect(said(tab)).to_have_text("This game is over. Press N for a new one.")


def test_back_after_a_new_game_leads_to_the_page_before(phone):
    phone.page.goto("/help")
    phone.start(level="expert")["#level-beginner"].tap()
    expect(phone["#mines-left"]).to_have_text("10")
    phone.page.go_back()
    assert phone.page.url.endswith("/help")
