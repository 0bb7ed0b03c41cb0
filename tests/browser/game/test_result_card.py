"""A result on a small phone."""

from playwright.sync_api import expect

from tests.browser.game.test_screens import assert_in_view, open_screen
from tests.support.boards import NO_GUESS


def lose(tab):
    tab.start(layout=NO_GUESS["beginner"])
    tab["html[data-ready]"].wait_for()
    tab.reveal_all(["4,4", *tab.places(mined=True)[:1]])


def test_the_whole_board_stays_in_view_and_the_details_stay_as_they_were_left(open_tab):
    tab = open_screen(open_tab, 320, 568)
    lose(tab)
    assert_in_view(tab, "#verdict, #board button, #next .button, #rest > summary, #race-now")
    expect(tab["[data-stat=time]"]).to_be_hidden()
    tab["#rest > summary"].press("Enter")
    lose(tab)
    assert_in_view(tab, "[data-stat=time], #play-again button, #board button")
    assert tab.cell("0,0").bounding_box()["width"] >= 20
    tab.reload()
    expect(tab["[data-stat=time]"]).to_be_visible()
    tab["#rest > summary"].press("Enter")
    tab.reload()
    expect(tab["[data-stat=time]"]).to_be_hidden()


def test_the_welcome_and_race_now_are_whole_on_a_phone_on_its_side(open_tab):
    tab = open_screen(open_tab, 667, 331)
    tab.page.goto("/")
    assert_in_view(tab, "#welcome a, #race-now button")
    lose(tab)
    assert_in_view(tab, "#race-now button, #play-again button, #next .button")


def test_see_why_shows_the_whole_of_a_beginner_board_with_its_remark(open_tab):
    tab = open_screen(open_tab, 360, 720)
    lose(tab)
    tab.page.goto(tab["#verdict a[href*=replays]"].get_attribute("href"))
    assert_in_view(tab, "#advice, #board [role=gridcell] > *", scrolls=True)
