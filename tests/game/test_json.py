"""A game's routes in JSON."""

import pytest

from minesweeper import api
from tests.support.room import Party

pytestmark = [pytest.mark.sqlite_suffices, pytest.mark.usefixtures("time")]
JSON = {"Accept": "application/json"}


def look(game):
    return game.visitor.client.get(game.url, headers=JSON).json


def move(game, cell, kind="reveal"):
    answer = game.visitor.post(f"{game.url}/moves", JSON, move=kind, cell=cell)
    assert answer.code == 200
    return answer.response.json


def states(answer):
    return [it for row in answer["cells"] for it in row]


def test_a_program_wins_a_game_in_json(player):
    fields = {"level": "intermediate", "kind": "no-guess"}
    assert player.post("/games", JSON, **fields).code == 303
    game = player.client.post("/games", data=fields, headers=JSON, follow_redirects=True).json
    assert [game[it] for it in ("status", "width", "height", "mines")] == ["ready", 16, 16, 40]
    while game["status"] in ("ready", "playing"):
        cell = "{},{}".format(*api.hint(game["cells"], 40).cell)
        game = player.post(f"/games/{game['id']}/moves", JSON, move="reveal", cell=cell)
        game = game.response.json
    assert game["status"] == "won"


def test_the_cells_are_those_of_the_page_at_every_stage(player):
    game = player.paste()
    mine = game.places(mined=True)[-1]
    for step in ("0,0",), ("2,0", "flag"), ("", "pause"), ("", "resume"), (mine,):
        answer, page = move(game, *step), game.look()
        assert (answer["status"], states(answer)) == (page.status, [*page.cells.values()])
        assert look(game) == answer
        assert answer["status"] != "paused" or set(states(answer)) == {"hidden"}
    assert {"mine", "exploded"} <= set(states(answer))


def test_a_lost_daily_shows_no_other_mine(player):
    game = player.enter(player.post("/daily/2027-01-15/expert"))
    for answer in move(game, game.places(mined=True)[0]), look(game):
        assert (answer["status"], states(answer).count("exploded")) == ("lost", 1)
        assert "mine" not in states(answer)


def test_a_racer_gets_the_board_only_after_the_countdown_and_is_told_to_wait(app, time):
    party = Party(app, "Bo")
    party.post("rounds")
    game = party.board(party.host)
    assert (set(states(look(game))), look(game)["wait"]) == ({"hidden"}, 3)
    time.advance(3)
    assert (look(game)["status"], look(game)["wait"]) == ("playing", 0)
    assert move(game, game.places(mined=True)[0])["wait"] == 10


def test_errors_keep_their_status_and_name_the_cause(player, stranger):
    game = player.paste()
    answers = [
        stranger.get(game.url, headers=JSON),
        player.post(f"{game.url}/moves", JSON, move="dig", cell="0,0"),
        player.post("/games", JSON, level="custom", width="5", height="5", mines="24"),
    ]
    assert [it.code for it in answers] == [404, 400, 422]
    for answer, cause in zip(answers, ["no such game", "reveal, flag", "16 mines"], strict=True):
        assert cause in answer.response.json["problem"]


@pytest.mark.parametrize(
    ("accept", "kind"),
    [
        ("*/*", "text/html"),
        ("text/html, application/json;q=0.9", "text/html"),
        ("application/json, text/plain, */*", "application/json"),
    ],
)
def test_json_is_given_only_when_preferred(player, accept, kind):
    answer = player.client.get(player.paste().url, headers={"Accept": accept})
    assert answer.mimetype == kind
    assert "Accept" in answer.vary


def test_a_body_in_json_is_refused_with_what_to_send(player):
    moves = f"{player.paste('.*..*.').url}/moves"
    for url in "/games", moves, "/matches":
        answer = player.client.post(url, json={"level": "expert"}, headers=JSON)
        assert answer.status_code == 415
        assert answer.json == {"problem": "Send the fields as a form (name=value), not as JSON."}
