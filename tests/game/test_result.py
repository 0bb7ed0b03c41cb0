"""What a result shows at once and offers next, and the way back to a game that runs on."""

import pytest

from tests.daily.test_daily import start as start_daily
from tests.replays.test_race_this_game import played, race
from tests.support.room import Party, Racer, clear

pytestmark = pytest.mark.usefixtures("time")
sqlite_suffices = pytest.mark.sqlite_suffices


def controls(page, selector=".button"):
    """The words of the result's controls that are not folded away."""
    found = page.all(f"#banner {selector}")
    return [it.get_text(strip=True) for it in found if not it.find_parent(id="rest")]


def next_step(page):
    [primary] = controls(page, ".primary")
    return primary


def figures(page):
    return [it["data-stat"] for it in page.all("[data-stat]:not(#rest *)")]


def opened(player):
    game = player.deal("intermediate")
    game.send("reveal:8,8")
    return game


@sqlite_suffices
def test_a_loss_shows_one_sentence_and_its_lesson_and_no_figures(player):
    page = player.paste().play("reveal:0,0", "reveal:2,0")
    assert page.text("#verdict .words") == "The highlighted number shows that this cell was a mine."
    assert controls(page) == ["Restart this board", "Take it back", "Lesson: Sure mines"]
    assert (figures(page), len(page.stats)) == ([], 4)
    assert player.get(page["#lesson a"]["href"]).text("h1") == "Sure mines"
    assert page["#rest #to-review"]["href"] == page["#verdict a"]["href"]


@sqlite_suffices
def test_a_win_shows_its_speed_and_the_review(player, time):
    game = opened(player)
    time.advance(30)
    page = game.win()
    assert (figures(page), next_step(page)) == (["time", "3bv-per-second"], "New game")
    assert controls(page) == ["New game", "Review"]


@sqlite_suffices
def test_a_challenge_leads_to_its_results(player, stranger):
    link = player.submit(player.paste().win()["#challenge"]).response.location
    page = stranger.enter(stranger.post(link, nickname="Bo")).lose()
    assert (next_step(page), page["#next a"]["href"]) == ("Challenge results", link)
    assert page.all("#rest #take-back")


@sqlite_suffices
def test_a_race_against_a_replay_is_offered_again_until_it_is_won(player, stranger, time):
    lost = race(stranger, played(player, time, 0, 2, 3, 5), time).lose()
    assert next_step(lost) == "Race again"
    assert next_step(stranger.enter(stranger.submit(lost["#repeat"])).win()) == "New game"


@sqlite_suffices
def test_a_daily_leads_to_each_level_that_is_left_and_then_to_tomorrow(player, time):
    first = start_daily(player, "intermediate")
    page = first.lose()
    assert next_step(page) == "Next daily: Beginner"
    page = player.enter(player.submit(page["#next-daily"])).win()
    assert next_step(page) == "Enter the ranking"
    assert "Next daily: Expert" in controls(page)
    assert [it["aria-label"] for it in player.get("/daily").all(".start .primary")] == [
        "Start Expert"
    ]
    page = player.enter(player.submit(page["#next-daily"])).lose()
    assert (next_step(page), page.text("#tomorrow")) == ("Ranking", "New boards come at 00:00 UTC.")
    time.advance(days=1)
    assert first.look()["#next-daily"]["action"] == "/daily/2027-01-16/beginner?ranked=1"


@pytest.mark.parametrize("form", ["#restart", "#levels"])
def test_leaving_a_daily_says_that_its_clock_runs_on_and_leads_back(player, form):
    daily = start_daily(player, "expert")
    assert daily.look().text("#notice") == ""
    page = player.enter(player.submit(daily.look()[form], level="beginner")).look()
    assert "The clock of your daily (Expert) is still running." in page.text("#notice")
    assert page["#notice a"]["href"] == daily.url
    daily.lose()
    assert player.deal().look().text("#notice") == ""


def test_a_daily_that_can_no_longer_count_is_not_mentioned(player, time):
    start_daily(player, "expert")
    time.advance(days=2)
    assert player.deal().look().text("#notice") == ""


@sqlite_suffices
def test_leaving_a_round_leads_back_to_it_until_ones_own_board_is_done(app, time):
    party = Party(app, "Bo")
    game, _ = party.start(time)
    for page in party.host.deal().look(), party.host.get("/"):
        assert page["#notice a"]["href"] == party.url
    clear(game)
    assert party.host.get("/").text("#notice") == ""


@sqlite_suffices
def test_leaving_a_rated_race_leads_back_to_it_until_its_time_is_up(app, time):
    racer = Racer(app).press()
    racer.look()
    assert racer.deal().look()["#notice a"]["href"] == racer.url
    time.advance(3600)
    assert racer.get("/").text("#notice") == ""
