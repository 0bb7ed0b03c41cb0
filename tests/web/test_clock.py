from tests.support.boards import assert_log_gives_snapshot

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
    time.advance(-5)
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


def test_a_late_farewell_does_not_pause_the_page_that_took_over(player):
    old = player.paste()
    old.send("reveal:0,0")
    old.another_tab().send("back")
    assert old.send("away").status == "playing"


def test_a_game_left_for_a_new_one_waits(player, time):
    left = player.paste()
    left.send("reveal:0,0")
    time.advance(4)
    player.deal()
    time.advance(days=2)
    assert (left.look().status, left.look().text("#clock")) == ("playing", "4")
    assert player.get("/").picture == left.look().picture
