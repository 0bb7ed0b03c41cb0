"""What a player has chosen for their next game, and which game a tab comes back to."""

import pytest
from playwright.sync_api import expect

DENSE = {"level": "custom", "width": "10", "height": "10", "mines": "80"}


def switch_on_during_play(tab):
    tab.start(level="expert", flag_win="on").click("8,8")
    tab["#no-guess"].check()
    expect(tab["#notice"]).to_contain_text("on from your next game")


def test_no_guessing_and_flag_win_are_kept_after_a_reload(tab):
    switch_on_during_play(tab)
    tab["#more summary"].click()
    with tab.page.expect_response("**/options"):
        tab["#new-game [name=flag_win]"].uncheck()
    tab.reload()
    expect(tab["#no-guess"]).to_be_checked()
    tab.press("n")
    expect(tab["#caption"]).to_have_text("Expert · No guessing")
    assert not tab.stored.minefield.options.flag_win


def test_a_changed_switch_shows_in_another_tab(tab):
    other = tab.start().twin()
    switch_on_during_play(tab)
    expect(other["#no-guess"]).to_be_checked()


def test_a_levels_button_uses_a_switch_that_was_changed_on_another_device(tab):
    tab.start().page.request.post("/options", form={"no_guess": "on"})
    tab["#level-expert"].click()
    expect(tab["#caption"]).to_have_text("Expert · No guessing")


def test_a_new_game_uses_a_switch_that_is_still_being_saved(tab):
    tab.page.route("**/options", lambda route: None)
    tab.start(level="expert").click("8,8")
    tab["#no-guess"].check()
    tab.press("n")
    expect(tab["#caption"]).to_have_text("Expert · No guessing")


def test_the_switch_goes_back_on_a_board_that_cannot_have_it(tab):
    game = tab.start(**DENSE).game_id
    tab["#no-guess"].click()
    expect(tab["#notice"]).to_contain_text("no-guess board holds 1 to")
    expect(tab["[name=no_guess]:checked"]).to_have_count(0)
    tab.reload()
    assert (tab.game_id, tab["#no-guess"].is_checked()) == (game, False)


def test_the_switch_goes_back_if_it_cannot_be_saved(tab):
    tab.page.route("**/options", lambda route: route.fulfill(status=403))
    tab.start()["#no-guess"].click()
    expect(tab["#notice"]).to_contain_text("cannot be reached")
    expect(tab["[name=no_guess]:checked"]).to_have_count(0)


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
