"""When a daily's day and its clock begin. The tests start on 15 January 2027, at 08:00 UTC."""

from zoneinfo import ZoneInfo

import pytest

from minesweeper.runtime import clock

HOUR = 3600


@pytest.fixture
def move_to(app):
    return lambda name: setattr(app.extensions["minesweeper"], "zone", ZoneInfo(name))


def today(player):
    return player.get("/daily")[".days time"]["datetime"]


def test_the_day_changes_at_the_zones_midnight(player, time, move_to):
    move_to("Australia/Sydney")
    assert "New boards come at 00:00 AEDT" in player.get("/daily").response.text
    won = player.enter(player.post("/daily/2027-01-15/beginner"))
    won.win()
    player.post("/daily/2027-01-15/expert")
    time.advance(5 * HOUR - 1)
    assert (today(player), player.get(f"{won.url}/layout.txt").code) == ("2027-01-15", 403)
    time.advance(1)
    assert (today(player), player.get(f"{won.url}/layout.txt").code) == ("2027-01-16", 200)
    assert "finish it by 01:00 AEDT" in player.get("/daily/2027-01-15").response.text
    assert player.get("/daily").text("#streak") == "Streak: 1 day"


def test_a_day_on_which_clocks_change_is_an_hour_shorter(player, time, move_to):
    move_to("Europe/Berlin")
    time.advance(15 * HOUR, days=71)
    assert (f"{clock.moment(time.now):%m-%d %H}", today(player)) == ("03-27 23", "2027-03-28")
    time.advance(23 * HOUR)
    assert today(player) == "2027-03-29"


def test_a_new_zone_does_not_cut_a_stored_day_short(player, time, move_to):
    game = player.enter(player.post("/daily/2027-01-15/beginner"))
    move_to("Pacific/Auckland")
    time.advance(15 * HOUR)
    assert today(player) == "2027-01-15"
    assert game.win().all("[name=nickname]")
    assert player.get(f"{game.url}/layout.txt").code == 403
    time.advance(HOUR)
    assert today(player) == "2027-01-16"
    time.advance(11 * HOUR)
    assert today(player) == "2027-01-17"


def test_a_new_zone_does_not_open_a_day_that_is_over(player, time, move_to):
    assert today(player) == "2027-01-15"
    time.advance(17 * HOUR)
    move_to("America/Los_Angeles")
    assert today(player) == "2027-01-16"
    assert player.post("/daily/2027-01-15/expert?ranked=1").response.location == "/daily"
    time.advance(31 * HOUR - 1)
    assert today(player) == "2027-01-16"


def test_the_ranked_clock_starts_when_the_board_is_first_shown_and_only_then(player, time):
    game = player.enter(player.post("/daily/2027-01-15/expert"))
    time.advance(4)
    assert game.look().text("#clock") == "0"
    time.advance(5)
    assert player.get("/").text("#clock") == "5"
    assert game.win().stats["time"] == "5.00"


def test_the_ranked_clock_also_starts_when_a_moves_answer_first_shows_the_board(player, time):
    game = player.enter(player.post("/daily/2027-01-15/expert"))
    assert game.send().cells
    time.advance(30)
    assert game.look().text("#clock") == "30"


def test_the_daily_page_prefetches_every_file_that_the_game_page_needs(player):
    def files(url):
        page = player.get(url)
        return {it.get("href") or it["src"] for it in page.all("link[href], script[src]")}

    assert files("/") <= files("/daily")
