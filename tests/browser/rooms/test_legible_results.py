"""The names and figures at the end of a round can be read on a desktop."""

from itertools import pairwise

from tests.support.room import Party, clear


def show(open_tab, answer):
    """Open a page that the test client fetched, without scripts: the server lacks its room."""
    tab = open_tab(viewport={"width": 1200, "height": 800})
    tab.page.route("**/*.js", lambda route: route.abort())
    tab.page.route("**/shown", lambda it: it.fulfill(body=answer.text, content_type="text/html"))
    tab.page.goto("/shown")
    return tab


def test_the_podium_shows_a_long_name_whole(app, time, open_tab):
    party = Party(app, "Bo", "Maximiliana Wolfe", level="beginner")
    for game in party.start(time):
        time.advance(1)
        clear(game)
    tab = show(open_tab, party.look().response)
    cut = "all => all.map((it) => it.scrollWidth > it.clientWidth)"
    assert tab["#podium :is(li, bdi)"].evaluate_all(cut) == [False] * 6


def test_the_figures_of_a_board_cleared_in_a_round_stand_apart(app, time, open_tab):
    party = Party(app, "Bo")
    game, _ = party.start(time, level="intermediate")
    time.advance(28)
    clear(game)
    tab = show(open_tab, party.look().response)
    figures = tab["#banner dd"].evaluate_all(
        """all => all.map((it) => {
          const text = new Range();
          text.selectNodeContents(it);
          return text.getBoundingClientRect().toJSON();
        })"""
    )
    assert min(b["left"] - a["right"] for a, b in pairwise(figures) if a["top"] == b["top"]) >= 16
