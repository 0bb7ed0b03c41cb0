"""Schema 0008 repairs what 0007 stored wrongly, in a database that the release itself wrote.

In its first co-op room Ann and Bo each blundered, and Cyril has deleted his data. In the second,
Edmund and Florian have taken other nicknames since. Both rooms have been cleared. A third is in
its second round, which Hal has left and Ida was removed from. Jo's race closed at 69 s, and its
winner is deleted. Lu imported her own lost game.
"""

import csv
import json

import pytest

from minesweeper.config import Config
from minesweeper.web import create_app
from tests.store.make_release import RELEASES
from tests.store.test_upgrade import restore
from tests.support.everything import tables_holding
from tests.support.room import clear
from tests.support.tallies import assert_tallies_are_right
from tests.support.visitor import OpenGame, Visitor


def listed(visitor, name="history"):
    return list(csv.DictReader(visitor.get(f"/{name}.csv").response.text.splitlines()))


def results(visitor, room):
    return [" ".join(it.get_text(" ").split()) for it in visitor.get(room).all("#results tbody tr")]


@pytest.fixture
def upgraded(new_location, time, jobs_done):
    """The database, each player by nickname, and the addresses that they were given."""
    release = json.loads((RELEASES / "0007-together.json").read_text())
    restore(location := new_location(), "0007", release["rows"])
    time.advance(100)
    app = create_app(Config(database=location))
    players = {name: Visitor(app) for name in release["players"]}
    for name, visitor in players.items():
        with visitor.client.session_transaction() as session:
            session["player"] = release["players"][name]
    yield (db := app.extensions["minesweeper"].db), players, release["urls"]
    assert_tallies_are_right(db)
    app.extensions["minesweeper"].notifications.close()
    db.close()


def test_games_that_a_round_stopped_get_their_true_times(upgraded):
    _, players, _ = upgraded
    assert [listed(players[it])[0]["seconds"] for it in ("Jo", "Ann")] == ["69.00", "43.00"]


def test_each_coop_player_has_their_own_mistakes(upgraded):
    _, players, urls = upgraded
    assert [len(listed(players[it], "learning")) for it in ("Ann", "Bo")] == [1, 0]
    for name in "Bo", "Gus", "Hal":
        players[name].get("/puzzles")
    assert listed(players["Bo"])[0]["accuracy"] == "0.0"
    assert [len(listed(players[it], "learning")) for it in ("Gus", "Hal")] == [0, 1]
    assert "Bo" in players["Jo"].get(urls["Ann"]).text("#marks")


def test_deleted_players_lose_their_nicknames_now_and_later(upgraded):
    db, players, urls = upgraded
    assert tables_holding(db, "Cyril", "Kimberly") == set()
    assert results(players["Jo"], urls["race room"])[0] == "1. Removed player 9.00 s +10"
    assert "Edmund" in players["Di"].get(urls["Di"]).text("#marks")
    for name in "Edmund", "Bo":
        players[name].post("/data/delete", sure="on")
    assert tables_holding(db, "Edmund", "'Bo'") == set()
    assert [len(listed(players[it])) for it in ("Ann", "Di", "Florian")] == [1, 1, 1]
    assert players["Jo"].get(urls["Ann"]).code == 200


def test_a_coop_round_that_was_under_way_goes_on_without_those_who_left(upgraded):
    _, players, urls = upgraded
    gus, hal, ida = (OpenGame(players[it], urls["coop game"]) for it in ("Gus", "Hal", "Ida"))
    assert (hal.send("flag:2,0").code, ida.send("flag:2,0").code) == (403, 404)
    assert clear(gus).status == "won"
    assert results(gus.visitor, urls["coop room"])[:2] == ["Gus 92%", "Hal 8%"]
    assert [len(listed(it.visitor)) for it in (gus, hal)] == [2, 2]


def test_the_puzzle_of_a_game_played_here_outlives_its_imported_copy(upgraded):
    lu = upgraded[1]["Lu"]
    lu.post("/imports/remove", sure="on")
    assert (len(listed(lu)), len(listed(lu, "learning"))) == (1, 1)
