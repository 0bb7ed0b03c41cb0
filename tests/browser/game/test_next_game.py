"""What a player has chosen for their next game, and which game a tab comes back to."""

import pytest
from playwright.sync_api import expect

DENSE = {"level": "custom", "width": "10", "height": "10", "mines": "80"}


def switch_on_during_play(tab):
    tab.start(level="expert", flag_win="on").click("8,8")
    tab.choose("no-guess")
    expect(tab["#notice"]).to_contain_text("starts with your next game")


def test_no_guessing_and_flag_win_are_kept_after_a_reload(tab):
    switch_on_during_play(tab)
    tab["#more > summary"].click()
    with tab.page.expect_response("**/options"):
        tab["#new-game [name=flag_win]"].uncheck()
    tab.reload()
    expect(tab["[name=kind][value=no-guess]"]).to_be_checked()
    tab.press("n")
    expect(tab["#caption"]).to_have_text("Expert · No guessing")
    assert not tab.stored.minefield.options.flag_win


def test_a_changed_switch_shows_in_another_tab(tab):
    other = tab.start().twin()
    switch_on_during_play(tab)
    expect(other["[name=kind][value=no-guess]"]).to_be_checked()


def test_a_levels_button_uses_a_switch_that_was_changed_on_another_device(tab):
    tab.start().page.request.post("/options", form={"no_guess": "on"})
    tab["#level-expert"].click()
    expect(tab["#caption"]).to_have_text("Expert · No guessing")


def test_a_new_game_uses_a_switch_that_is_still_being_saved(tab):
    tab.page.route("**/options", lambda route: None)
    tab.start(level="expert").click("8,8")
    tab.choose("no-guess")
    tab.press("n")
    expect(tab["#caption"]).to_have_text("Expert · No guessing")


def test_a_size_that_cannot_have_the_kind_is_refused_where_it_can_be_changed(tab):
    game = tab.start(**DENSE).game_id
    tab.choose("no-guess")
    expect(tab["#more [role=alert]"]).to_contain_text("A no-guess board of 10×10 holds 1 to")
    assert tab.game_id == game
    tab["#more [name=mines]"].fill("12")
    tab["#new-game button"].click()
    expect(tab["#caption"]).to_contain_text("No guessing")


def test_a_refused_grade_is_not_claimed_and_can_be_changed_beside_the_error(tab):
    tab.start(level="custom", width="6", height="6", mines="5")
    tab.page.request.post("/options", form={"kind": "no-guess", "logic": "hard"})
    tab.reload()
    expect(tab["#kind summary"]).to_have_accessible_name("Kind of board Classic")
    tab["#face"].click()
    tab["#more [name=logic]"].select_option("easy")
    tab["#new-game button"].click()
    expect(tab["#caption"]).to_have_text("6×6, 5 mines · No guessing · Easy logic")
    expect(tab["#kind summary"]).to_have_accessible_name("Kind of board No guessing")


def test_keys_choose_a_kind_and_then_the_grade_that_only_no_guessing_has(tab):
    tab.start(level="expert")["#kind summary"].focus()
    tab.press("Enter", "Tab", "ArrowRight")
    expect(tab[".kinds p:visible"]).to_have_text("A guess that you are forced to make is safe.")
    expect(tab["[name=logic]"]).to_be_hidden()
    tab.press("ArrowRight", "Tab", "ArrowDown", "Escape")
    expect(tab["#caption"]).to_have_text("Expert · No guessing · Easy logic")
    expect(tab["#kind summary"]).to_have_accessible_name("Kind of board No guessing")


def test_a_press_on_the_board_closes_the_menu_and_deals_the_chosen_kind(phone):
    phone.start(level="beginner")["#kind summary"].tap()
    phone["[name=kind][value=fair]"].tap()
    phone.cell("8,4").tap()
    expect(phone["#caption"]).to_have_text("Beginner · Fair guesses")
    assert phone.log == []


def test_the_switch_goes_back_if_it_cannot_be_saved(tab):
    tab.page.route("**/options", lambda route: route.fulfill(status=403))
    tab.start()["#kind summary"].click()
    tab["[name=kind][value=no-guess]"].click()
    expect(tab["#notice"]).to_contain_text("cannot be reached")
    expect(tab["[name=kind][value=classic]"]).to_be_checked()


@pytest.mark.parametrize("way", ["reload", "back"])
def test_a_game_opened_at_the_front_page_is_not_replaced_by_a_later_one(tab, way):
    tab.page.goto("/")
    first = tab.game_id
    later = tab.page.request.post("/games", form={"level": "expert"})
    if way == "reload":
        tab.page.reload(wait_until="commit")
    else:
        tab.page.goto(later.url)
        tab.page.go_back(wait_until="commit")
    expect(tab["html[data-ready] #game"]).to_have_attribute("data-url", f"/games/{first}")


def test_the_front_page_keeps_its_address_and_leads_to_the_current_game(tab):
    tab.page.goto("/")
    tab.page.request.post("/games", form={"level": "expert"})
    tab[".brand"].click()
    expect(tab["html[data-ready] #mines-left"]).to_have_text("99")
    assert tab.page.evaluate("location.pathname") == "/"
