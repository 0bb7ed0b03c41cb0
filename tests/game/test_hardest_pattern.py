"""The line of a result that names the hardest pattern of its board."""

import pytest

from minesweeper.errors import RetryLaterError
from minesweeper.messages import Message
from minesweeper.web import metered
from tests.support.room import Party, hit

pytestmark = pytest.mark.sqlite_suffices

ONE_TWO_ONE = "...\n...\n*.*"
# Too large for a move to work on. Only the mine count shows where its last safe cell is.
LARGE = "\n".join(["...*" + "*" * 96] * 10 + ["*.*" + "*" * 97])


def finish(game, cell):
    game.send("reveal:0,0")
    return game.send(f"reveal:{cell}")


@pytest.mark.parametrize(("cell", "status"), [("2,1", "won"), ("2,0", "lost")])
def test_the_result_and_the_replay_name_the_pattern_and_link_to_its_lesson(player, cell, status):
    game = player.paste(ONE_TWO_ONE)
    answer = finish(game, cell)
    assert answer.status == status
    for page in answer, game.look(), player.get(answer["a.button[href*=replays]"]["href"]):
        assert page.text("#hardest") == "Hardest on this board: 1-2-1 pattern"
    assert "1-2-1" in player.get(answer["#hardest a"]["href"]).text("h1")


def test_nothing_is_told_before_the_end_or_to_anyone_else(player, stranger):
    game = player.paste(ONE_TWO_ONE)
    game.send("reveal:0,0")
    assert player.get(f"{game.url}/hardest-pattern").response.text.strip() == ""
    game.send("reveal:2,1")
    stranger.get("/")
    assert stranger.get(f"{game.url}/hardest-pattern").code == 404


@pytest.mark.parametrize("first", ["0,0", "2,2"])
def test_a_game_that_its_first_reveal_ends_has_no_pattern(player, first):
    answer = player.paste("...\n...\n..*").send(f"reveal:{first}")
    assert (len(answer.all("#banner h2")), answer.all("#hardest")) == (1, [])


def test_on_a_large_board_the_move_leaves_the_work_to_a_later_request(player, monkeypatch):
    def busy(_job):
        raise RetryLaterError(Message("The server is still working this out."), 2)

    game = player.paste(LARGE)
    line = finish(game, "10,1")["#hardest"]
    assert not line.text.strip()
    with monkeypatch.context() as patch:
        patch.setattr(metered, "solve", busy)
        assert player.get(line["hx-get"])["#hardest"]["hx-trigger"] == "load delay:2000ms"
    assert player.get(line["hx-get"])["#hardest"]["data-pattern"] == "count"
    assert game.look()["#hardest"]["data-pattern"] == "count"


def test_a_lost_daily_names_no_pattern_until_its_day_is_over(player, time):
    game = player.enter(player.submit(player.get("/daily")["#expert form.start"]))
    assert not game.lose().all("#hardest")
    assert not player.get(f"{game.url}/hardest-pattern").response.text.strip()
    time.advance(days=1)
    assert game.look()["#hardest"]["data-pattern"]


def test_a_lost_race_names_no_pattern_until_its_round_is_over(app, time):
    party = Party(app, "Bob", sudden_death="on", logic="hard")
    game, _ = party.start(time)
    assert not hit(game).all("#hardest")
    url = f"{game.url}/hardest-pattern"
    assert not party.host.get(url).response.text.strip()
    party.post("end")
    pattern = party.host.get(url)["#hardest"]["data-pattern"]
    assert pattern in ("suppose", "count")
    assert party.look(party.guests[0])["#results #hardest"]["data-pattern"] == pattern
