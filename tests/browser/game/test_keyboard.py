import pytest
from playwright.sync_api import expect

from tests.support.chromium import launch
from tests.support.needs import THOROUGH


def said(tab):
    return tab["#announcer"].text_content()


def test_a_game_is_won_by_keyboard_alone_and_says_what_happens(tab):
    tab.start()
    while not tab.page.evaluate("document.activeElement.name === 'cell'"):
        tab.press("Tab")
    assert tab.focused == "2,2"
    for keys, words, place in [
        (["Enter"], "Opened 16 cells.", "2,2"),
        (["Shift+J"], "Opened 16 cells.", "2,1"),
        (
            ["a"],
            "Covered: left, down left. 1: up left, up, down right. "
            "Empty: up right, right. 2: down.",
            "2,1",
        ),
        (["ArrowLeft", "ArrowLeft", "f"], "Flagged. 2 mines left.", "2,0"),
        (["j", "Space"], "Opened 1 cell: 1.", "2,1"),
        (["PageDown", "Home", "Space"], "Opened 2 cells.", "4,0"),
    ]:
        tab.press(*keys)
        assert (said(tab), tab.focused) == (words, place)
    tab.press("s")
    assert said(tab).startswith("Mines left: 2. Seconds: ")
    tab.press("End", "Enter")
    assert said(tab).startswith("You won in ")
    assert tab.log == ["reveal:2,2", "flag:2,0", "chord:2,1", "reveal:4,0", "reveal:4,4"]
    tab.press("n")
    assert (said(tab).startswith("New game."), tab.focused) == (True, "2,2")


def test_a_loss_is_announced_with_its_verdict(tab):
    tab.start().press("ArrowDown", "Enter", "Home", "Enter")
    assert said(tab).startswith("Game Over. You hit a mine. The highlighted number")


def test_the_board_is_one_tab_stop_that_stays_where_it_was_left(tab):
    tab.start().cell("2,2").focus()
    tab.press("Control+End", "ArrowRight", "ArrowDown", "PageUp", "Tab")
    assert tab.focused == "pause"
    tab.press("Shift+Tab")
    assert (tab.focused, tab["#board [tabindex='0']"].count()) == ("0,4", 1)


def test_the_menu_key_flags_once(tab):
    tab.start().cell("2,2").focus()
    tab.press("ContextMenu")
    expect(tab.cell("2,2")).to_have_attribute("data-state", "flag")
    assert tab.log == ["flag:2,2"]


def test_the_list_of_keys_opens_and_typing_is_not_a_command(tab):
    game = tab.start().game_id
    tab.press("?", "n")
    expect(tab["dialog"]).to_contain_text("Page Up")
    tab.press("Escape")
    tab.click("#more > summary", "#load summary")
    tab["textarea"].press_sequentially("nhp?")
    expect(tab["dialog"]).to_be_hidden()
    assert (tab.game_id, tab.log, tab["textarea"].input_value()) == (game, [], "nhp?")


def test_rows_off_screen_are_within_reach_of_keys_and_screen_readers(open_tab, playwright):
    # Chromium skips rows off screen unless a screen reader is running, as this flag pretends.
    browser = launch(playwright, "--force-renderer-accessibility", shell=not THOROUGH)
    tab = open_tab(browser=browser).start(level="custom", width="20", height="100", mines="300")
    nodes = tab.cdp.send("Accessibility.getFullAXTree")["nodes"]
    roles = [node["role"]["value"] for node in nodes if not node["ignored"]]
    assert (roles.count("grid"), roles.count("row"), roles.count("gridcell")) == (1, 100, 2000)
    tab.press("ArrowDown", "Control+End", "f")
    expect(tab.cell("99,19")).to_be_in_viewport()
    assert tab.log == ["flag:99,19"]


def tab_to(tab, selector):
    while not tab[selector].evaluate("it => it === document.activeElement"):
        tab.press("Tab")


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_control_reached_by_keyboard_gets_its_keys_wherever_the_mouse_goes(tab, key):
    tab.start().click("0,0")
    tab_to(tab, "#hint")
    tab.point_at("2,0")
    tab.press(key, "f")
    assert tab.log == ["reveal:0,0", "hint", "flag:2,0"]


def test_a_clicked_control_keeps_enter_until_play_goes_on_under_the_mouse(tab):
    tab.start().click("0,0", "#odds")
    tab.point_at("2,0")
    tab.press("Enter")
    tab.point_at("3,0")
    tab.press("Space")
    tab.point_at("3,4")
    tab.press("Enter")
    assert tab.log[1:] == ["show-odds", "hide-odds", "reveal:3,0", "reveal:3,4"]


def test_enter_on_the_results_buttons_is_not_a_new_game(tab):
    tab.start().click("0,0", "2,0")
    tab_to(tab, "#take-back button")
    tab.point_at("4,4")
    tab.press("Enter")
    tab.expect_status("playing")


def test_enter_on_a_switch_does_not_press_the_first_button_of_its_form(phone):
    game = phone.start().game_id
    phone["#switch :checked"].focus()
    phone.press("Enter")
    assert (phone.game_id, phone.log) == (game, [])


def test_a_key_conflict_is_named_under_the_changed_key_and_covers_no_label(phone):
    phone.page.goto("/settings")
    phone["[name=key_flag]"].focus()
    phone["[name=key_flag]"].select_option("H")
    note = phone["label:has([name=key_flag]) + #conflict-note"]
    expect(note).to_contain_text("have the same key")
    expect(note).to_be_in_viewport(ratio=0.9)
    box = note.bounding_box()
    for label in (it.bounding_box() for it in phone[".bindings label"].all()):
        assert label["y"] + label["height"] <= box["y"] or label["y"] >= box["y"] + box["height"]


@pytest.mark.parametrize("language", ["en", "de", "es", "ru"])
def test_no_key_is_cut_off_in_its_list_on_a_small_phone(open_tab, language):
    tab = open_tab(phone=True, viewport={"width": 320, "height": 568}).set(language=language)
    tab.page.goto("/settings")
    cut_off = """all => all.filter((it) => {
      const width = it.offsetWidth;
      it.style.width = "max-content";
      it.style.maxWidth = "none";
      return it.offsetWidth > width;
    }).map((it) => it.name)"""
    assert tab[".bindings select"].evaluate_all(cut_off) == []


def test_keys_are_rebound_in_settings_and_work_on_every_board(tab):
    tab.page.goto("/settings")
    tab["[name=key_flag]"].select_option("Space")
    expect(tab["#conflict"]).to_contain_text("“Reveal” and “Flag or unflag” have the same key.")
    tab["[name=key_left]"].select_option("Q")
    tab["[name=key_reveal]"].select_option("D")
    expect(tab["#saved"]).to_have_text("Saved")
    expect(tab["#conflict"]).to_be_empty()
    tab.start().cell("2,2").focus()
    tab.press("d", "q", "ArrowLeft", "f", "Space")
    assert tab.log == ["reveal:2,2", "flag:2,0"]
    tab.page.goto("/learn/corner")
    tab.cell("2,3").focus()
    tab.keyboard.press("q")
    tab.keyboard.press("Space")
    expect(tab.cell("2,2")).to_have_attribute("data-state", "flag")
    tab.page.goto("/settings")
    tab["#reset-keys"].click()
    expect(tab["#saved"]).to_have_text("Saved")
    tab.page.reload()
    expect(tab["[name=key_flag]"]).to_have_value("F")


def test_keys_go_by_their_place_under_an_input_method_or_another_alphabet(tab):
    tab.start().cell("2,2").focus()
    for event in [
        {"key": "Process", "code": "Space"},
        {"key": "Process", "code": "Home"},
        {"key": "Process", "code": "KeyF"},
        {"key": "Unidentified", "code": "ArrowDown", "isComposing": True},
        {"key": "ب", "code": "KeyF"},
        {"key": "؟", "code": "Slash", "shiftKey": True},
    ]:
        tab["#board :focus"].dispatch_event("keydown", event)
        tab.settle()
    assert tab.log == ["reveal:2,2", "flag:2,0", "flag:3,0"]
    expect(tab["#keys"]).to_be_visible()
