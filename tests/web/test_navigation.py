"""The masthead's sections and their tabs lead to every feature, and say where the player is."""

import pytest

from tests.support.room import Party

pytestmark = pytest.mark.sqlite_suffices

SECTIONS = ["Play", "Daily", "Together", "Puzzles", "Learn", "You"]
# The words to press from the game, and what the page must then hold.
WAYS = {
    "Race now": ([], "#race-now button"),
    "kinds of board": ([], "#kind [name=kind][value=no-guess]"),
    "a custom size": ([], "#more #new-game [name=width]"),
    "loading a board": ([], "#more #load textarea"),
    "the daily": (["Daily"], "#beginner .start button"),
    "rooms and co-op": (["Together"], "#new-room [value=coop]"),
    "joining by code": (["Together"], "#find-room [name=code]"),
    "a race at another level": (["Together", "Race now"], "#new-match [value=expert]"),
    "challenges": (["Together", "Challenges"], "#own-challenges"),
    "puzzles": (["Puzzles"], ".puzzle #board"),
    "Rush": (["Puzzles", "Rush"], ".rush #start"),
    "both courses": (["Learn"], "#lessons:has(#course-1):has(#course-2)"),
    "the rules and the keys": (["Learn", "How to play"], ".page:has(.pictures) kbd"),
    "Analyse": (["Learn", "Analyse"], "#brushes"),
    "Progress": (["You"], "#bests"),
    "History": (["You", "History"], "#games"),
    "importing": (["You", "Import"], "#import"),
    "settings": (["You", "Settings"], "#settings:has([name=language]):has([name=theme])"),
    "devices and data": (["You", "Devices and data"], ".page:has(#private-link) #download"),
}


def marked(page, bar):
    return [it.text for it in page.all(f"{bar} a[aria-current]")]


@pytest.mark.parametrize(("presses", "feature"), WAYS.values(), ids=WAYS)
def test_each_feature_is_within_two_presses_of_the_game(player, presses, feature):
    game = player.deal("intermediate")
    game.send("reveal:4,4")
    game.lose()
    page = player.get("/")
    for word, bar in zip(presses, [".masthead nav", ".tabs"], strict=False):
        [link] = [it for it in page.all(f"{bar} a") if it.text == word]
        page = player.get(link["href"], follow_redirects=True)
        assert marked(page, bar) == [word]
    assert len(presses) <= 2
    assert page.all(feature)
    assert [it.text for it in page.all(".masthead nav a")] == SECTIONS
    assert marked(page, ".masthead") == (presses[:1] or ["Play"])


def test_pages_that_no_tab_leads_to_mark_their_section(app, time):
    party = Party(app)
    assert marked(party.look(), ".masthead") == ["Together"]
    party.start(time)
    assert marked(party.look(), ".masthead") == ["Together"]
    assert marked(party.host.get("/learn/1-2-1"), ".masthead") == ["Learn"]
    game = party.host.deal("intermediate")
    game.send("reveal:4,4")
    replay = game.lose()["a[href*=replays]"]["href"]
    assert marked(party.host.get(replay), ".masthead") == ["You"]


def test_a_refused_board_opens_both_menus_without_javascript(player):
    page = player.post("/games", loading="on")
    assert page.text("#more[open] #load[open] [role=alert]") == "Paste a board, or choose a file."
    assert len(page.all("[role=alert]")) == 1
