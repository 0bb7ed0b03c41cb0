"""Which games Progress opens on, and what it says when it has nothing to chart."""

import pytest

from minesweeper.play.history.progress import LOSSES_TO_MOVE_ON

pytestmark = pytest.mark.usefixtures("jobs_done")


@pytest.fixture
def begin(player, time):
    def start(level, **fields):
        time.advance(1)
        game = player.deal(level, **fields)
        game.send("reveal:4,4")
        time.advance(9)
        return game

    return start


def opened(player, history="/history"):
    return player.get(player.get(history)["#to-progress"]["href"])


def track(page):
    return tuple(page.text("#track").split(" · "))


def test_progress_opens_on_the_latest_win_after_a_few_other_games(player, begin):
    begin("intermediate").win()
    best = begin("intermediate", no_guess="on").win()["a[href*=replays]"]["href"]
    begin("expert").lose()
    begin("intermediate")
    page = opened(player)
    assert track(page) == ("Intermediate", "No guessing")
    assert page["[data-best=time] a"]["href"] == best


def test_progress_opens_on_the_latest_loss_once_many_losses_follow_a_win(player, begin):
    begin("intermediate").win()
    for _ in range(LOSSES_TO_MOVE_ON - 1):
        begin("expert").lose()
    assert track(opened(player)) == ("Intermediate", "Classic")
    begin("expert").lose()
    assert track(opened(player)) == ("Expert", "Classic")


def test_progress_opens_on_an_unfinished_game_only_if_none_has_ended(player, begin):
    game = begin("expert")
    assert track(opened(player)) == ("Expert", "Classic")
    game.lose()
    begin("intermediate")
    assert track(opened(player)) == ("Expert", "Classic")


def test_a_filtered_history_leads_to_the_progress_of_those_games(player, begin):
    begin("expert").lose()
    begin("intermediate", no_guess="on").win()
    for query, expected in {
        "level=expert": ("Expert", "Classic"),
        "boards=ordinary": ("Expert", "Classic"),
        "level=beginner&boards=imported": ("Beginner", "Imported"),
        "level=custom&boards=dealt": ("Intermediate", "No guessing"),
    }.items():
        assert track(opened(player, f"/history?{query}")) == expected


def test_progress_says_how_to_get_bests_until_there_are_some(player, begin, time):
    begin("intermediate").lose()
    assert "Win a game" in opened(player).text("#bests")
    begin("intermediate").win()
    assert "Win a game" not in opened(player).text("#bests")
    time.advance(days=40)
    begin("intermediate").lose()
    month = player.get("/progress?span=month")
    assert (month.text("#trend-time"), len(month.all("[data-best]"))) == ("", 3)
