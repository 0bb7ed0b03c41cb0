"""A best time needs an unbroken clock."""

import pytest


def opened(player, time):
    page = player.deal("intermediate").in_browser(time)
    page.send("back", "reveal:8,8")
    return page


@pytest.mark.parametrize(
    ("stop", "seconds", "go", "is_paused"),
    [("pause", 0, "resume", True), ("away", 1, "back", True), ("away", 0.9, "back", False)],
)
def test_a_paused_win_is_kept_and_marked_and_says_why_it_is_no_best(
    player, time, stop, seconds, go, is_paused
):
    page = opened(player, time)
    page.stay(5)
    page.send(stop)
    time.advance(seconds)
    page.send(go)
    won, history = page.win(), player.get("/history")
    assert (won.stats["time"], bool(won.all("#best"))) == ("5.00", not is_paused)
    assert ["was paused" in it.text for it in won.all("#reason")] == [True] * is_paused
    assert ("With a pause" in history.text("#games")) == is_paused
    assert len(history.all("#records .best")) == (not is_paused)


def test_many_short_stops_add_up_to_a_pause(player, time):
    page = opened(player, time)
    for _ in range(40):
        page.stay(1)
        page.send("away")
        time.advance(0.1)
        page.send("back")
    assert "was paused" in page.win().text("#reason")


def test_loading_each_page_without_javascript_is_no_pause(player, time):
    game = player.deal("intermediate")
    player.submit(game.look()["#board"], move="reveal", cell="8,8")
    for place in game.places(mined=True)[:5]:
        time.advance(0.4)
        form = game.look()["#board"]
        time.advance(2)
        player.submit(form, move="flag", cell=place)
    assert game.win().text(".badge") == "Personal best"


def test_the_wait_for_the_first_opening_is_neither_time_nor_a_pause(player, time):
    page = player.deal("intermediate").in_browser(time)
    page.do("back", "reveal:8,8", "away")
    time.advance(15)
    page.send()
    time.advance(0.2)
    page.send("opened")
    page.stay(3)
    won = page.win()
    assert (won.stats["time"], won.text(".badge")) == ("3.00", "Personal best")


def test_time_shown_in_one_page_counts_though_another_gets_the_opening_late(player, time):
    late = player.deal("intermediate").in_browser(time)
    late.send("back", "reveal:8,8", "away")
    other = late.in_browser(time)
    other.send("back")
    other.stay(10)
    late.send("opened")
    assert late.win().stats["time"] == "10.00"
