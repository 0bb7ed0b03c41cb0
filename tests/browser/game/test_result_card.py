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
    assert_in_view(tab, "#verdict, #board button, #next .button, #rest > summary")
    expect(tab["[data-stat=time]"]).to_be_hidden()
    tab["#rest > summary"].press("Enter")
    lose(tab)
    assert_in_view(tab, "[data-stat=time], #play-again button, #board button")
    tab.reload()
    expect(tab["[data-stat=time]"]).to_be_visible()
    tab["#rest > summary"].press("Enter")
    tab.reload()
    expect(tab["[data-stat=time]"]).to_be_hidden()
