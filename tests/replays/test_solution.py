"""The fewest clicks of a won game: the number in its review, and the page that plays them."""

import json

import pytest

from tests.support.boards import stored
from tests.support.replay_files import bring, evf
from tests.support.room import Party, clear

pytestmark = [pytest.mark.sqlite_suffices, pytest.mark.usefixtures("jobs_done")]

# Its 3BV is 8. Two reveals, a flag and two chords clear it.
RING = "...\n.*.\n..."


def replay_of(page):
    return page["#banner a[href*=replays]"]["href"]


def test_a_win_links_to_a_solution_that_clears_its_board_step_by_step(player, stranger):
    review = stranger.get(replay_of(player.paste(RING).win()))
    assert review.text("#fewest").startswith("Fewest clicks found: 5. That solution knows")
    page = stranger.get(review["#fewest a"]["href"])
    assert page.picture == "... ... ..."
    assert len(json.loads(page["#steps"]["data-steps"])) == 5
    rows = [[it.text for it in row.select("td")] for row in page.all("#compared tbody tr")]
    assert rows == [["2", "8"], ["1", "0"], ["2", "0"], ["5", "8"]]
    for _ in range(5):
        assert page.status == "playing"
        page = stranger.get(page["#step-on"]["href"])
    assert (page.status, page.picture) == ("won", "111 1F1 111")
    assert stranger.get(review["#fewest a"]["href"] + "?step=99").status == "won"


def test_an_imported_win_has_a_solution(player):
    replay = bring(player, evf())["li[data-outcome] a"]["href"]
    assert player.get(replay).text("#fewest strong") == "Fewest clicks found: 3."
    assert player.get(f"{replay}/solution?step=3").status == "won"


def test_a_loss_has_none(player):
    replay = replay_of(player.paste(RING).play("reveal:0,0", "reveal:1,1"))
    assert player.get(replay).all("#fewest") == []
    assert "Only a game that was won" in player.get(f"{replay}/solution").text("main")


def test_a_dailys_solution_waits_for_the_end_of_its_day(player, stranger, time):
    replay = replay_of(player.enter(player.post("/daily/2027-01-15/beginner")).win())
    review = player.get(replay)
    assert (len(review.all("#fewest strong")), review.all("#fewest a")) == (1, [])
    assert "once its day is over" in player.get(f"{replay}/solution").text("main")
    assert stranger.get(f"{replay}/solution").all("#board") == []
    time.advance(days=1)
    assert stranger.get(f"{replay}/solution").status == "playing"


def test_a_races_solution_waits_for_the_end_of_its_round(app, db, time):
    party = Party(app, "Bo", level="beginner")
    first, second = party.start(time)
    clear(first)
    url = f"/replays/{stored(db, first.id).result.replay}/solution"
    assert "secret until its round is over" in party.host.get(url).text("main")
    clear(second)
    party.look()
    assert party.host.get(url).status == "playing"
