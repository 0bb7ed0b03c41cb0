"""The clock for programs, and for pages that send no stamps."""

import pytest

from tests.support.boards import assert_log_gives_snapshot
from tests.support.visitor import Visitor, connect

pytestmark = pytest.mark.sqlite_suffices

COVERED = " ".join(["....."] * 5)


def test_the_clock_runs_from_the_first_reveal_to_the_result(player, time):
    game = player.paste()
    game.send("flag:2,0", "pause")
    time.advance(60)
    assert game.play("reveal:0,0").text("#clock") == "0"
    time.advance(12.349)
    assert game.look().text("#clock") == "12"
    game.win()
    time.advance(60)
    assert (game.look().text("#clock"), game.look().stats["time"]) == ("12", "12.34")


def test_the_clock_never_runs_backwards_when_servers_disagree(player, time):
    game = player.paste()
    game.send("reveal:0,0")
    time.set_back(5, unseen=True)
    game.send("flag:2,0")
    time.advance(7)
    assert game.look().text("#clock") == "2"


def test_a_pause_stops_the_clock_and_withholds_the_board(player, time, db):
    game = player.paste()
    before = game.play("reveal:0,0", "show-odds", "hint")
    time.advance(3)
    assert game.send("pause").picture == COVERED
    assert game.send("flag:2,0").text("#said") == "Paused. Press P to resume."
    time.advance(100)
    paused = game.play("reveal:2,0", "away", "back", "hint")
    assert (paused.status, paused.picture, paused.text("#clock")) == ("paused", COVERED, "3")
    assert (paused.all("[data-odds], [data-mark]"), paused.text("#advice")) == ([], "")
    assert game.send("resume").picture == before.picture
    time.advance(2)
    assert game.look().text("#clock") == "5"
    assert_log_gives_snapshot(db, game.id)


def test_leaving_stops_the_clock_until_a_return_or_any_move(player, time):
    game = player.paste()
    game.send("reveal:0,0")
    for move in "back", "flag:2,0":
        time.advance(1)
        game.send("away")
        time.advance(100)
        game.send(move)
    time.advance(1)
    assert (game.look().text("#clock"), game.look().cells["2,0"]) == ("3", "flag")


def test_a_late_away_from_one_page_does_not_pause_another(player):
    old = player.paste()
    old.send("reveal:0,0")
    old.another_tab().send("back")
    assert old.send("away").status == "playing"


def test_starting_a_new_game_stops_the_old_games_clock(player, time):
    left = player.paste()
    left.send("reveal:0,0")
    time.advance(4)
    player.deal()
    time.advance(days=2)
    assert (left.look().status, left.look().text("#clock")) == ("playing", "4")
    assert player.get("/").picture == left.look().picture


def test_starting_a_game_elsewhere_does_not_stop_the_clock_of_one_in_play(app, player, time):
    phone = Visitor(app)
    connect(phone, player)
    game = player.deal("expert")
    game.send("reveal:8,8")
    time.advance(2)
    phone.get("/")
    phone.deal()
    time.advance(16)
    assert game.win().stats["time"] == "18.00"


def test_a_resumed_games_clock_runs_from_when_its_page_is_loaded(player, time):
    left = player.paste()
    left.send("reveal:0,0")
    time.advance(4)
    player.deal()
    time.advance(days=2)
    left.look()
    time.advance(30)
    assert left.win().stats["time"] == "34.00"


def test_without_javascript_each_page_counts_until_its_move(player, time):
    game = player.paste()

    def after(seconds, form="#board", **fields):
        page = game.look()
        time.advance(seconds)
        assert player.submit(page[form], **fields).code == 303

    after(50, move="reveal", cell="0,0")
    after(40, move="flag", cell="2,0")
    after(5, "#tools", move="pause")
    after(600, "#tools", move="resume")
    assert game.look().text("#clock") == "45"
    time.advance(days=1)  # Closed overnight, which such a page cannot report.
    after(8, move="reveal", cell="2,4")
    assert game.look().stats["time"] == "60.00"
