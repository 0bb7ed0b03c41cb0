"""Racing a replay: its progress is a bar that follows the player's own clock."""

import pytest

from minesweeper.store import tables
from tests.support.archives import download, games_in, restore, with_lines
from tests.support.boards import stored
from tests.support.room import Party, clear
from tests.support.visitor import Visitor

# Four numbers, each a click of its own.
ROW = ".*..*."
REPLAY = '#banner .actions a[href^="/replays/"]'


def bars(page):
    """The player's progress, the replay's, and whether the replay is still playing."""
    own, ghost = (int(page[f"#{it}-bar progress"]["value"]) for it in ("own", "ghost"))
    return own, ghost, page["#ghost-bar"]["data-status"]


def played(player, time, *cells):
    """Reveal a cell every 2 s, and return the replay's address."""
    game = player.paste(ROW).in_browser(time)
    game.send("back")
    for cell in cells:
        answer = game.send(f"reveal:0,{cell}")
        time.advance(2)
    return answer[REPLAY]["href"]


def race(visitor, replay, time):
    game = visitor.enter(visitor.submit(visitor.get(replay)["form#race"])).in_browser(time)
    game.send("back")
    return game


def test_the_bar_follows_the_clock_through_a_pause(app, player, time):
    game = race(Visitor(app), played(player, time, 0, 2, 3, 5), time)
    time.advance(60)
    assert bars(game.look()) == (0, 0, "playing")
    assert bars(game.send("reveal:0,0")) == (25, 25, "playing")
    time.advance(3)
    assert bars(game.send("pause", "away")) == (25, 50, "playing")
    time.advance(60)
    assert bars(game.send("resume", "back", "reveal:0,2")) == (50, 50, "playing")
    time.advance(3)
    assert bars(game.send()) == (50, 100, "won")
    end = game.send("reveal:0,3", "reveal:0,5")
    assert (bars(end), "Time to beat: 6.00" in end.text("#banner")) == ((100, 100, "won"), True)
    assert "Practice" in end.text("#banner")


@pytest.mark.sqlite_suffices
class TestAgainst:
    def test_a_lost_game_it_stops_where_that_did(self, player, stranger, time):
        game = race(stranger, played(player, time, 0, 2, 1), time)
        game.send("reveal:0,0")
        time.advance(3)
        assert bars(game.send()) == (25, 50, "playing")
        time.advance(1)
        assert bars(game.send()) == (25, 50, "lost")

    def test_a_win_by_flags_it_ends_at_the_top(self, player, stranger, time):
        won = player.paste(ROW, flag_win="on").in_browser(time)
        won.send("back", "reveal:0,0")
        time.advance(2)
        replay = won.send("flag:0,1", "flag:0,4")[REPLAY]["href"]
        game = race(stranger, replay, time)
        game.send("reveal:0,0")
        time.advance(2)
        assert bars(game.send()) == (25, 100, "won")

    def test_a_bot_it_is_labelled_as_one(self, app, stranger, time):
        party = Party(app, level="beginner")
        party.post("bots", rating=900)
        clear(party.start(time)[0])
        replay = party.look().all("#results tbody a")[1]["href"]
        assert race(stranger, replay, time).look().text("#ghost-bar") == "Bot 900"

    def test_a_dealt_game_a_faster_win_sets_no_record(self, player, db, time):
        first = player.deal("intermediate").in_browser(time)
        first.send("back", "reveal:4,4")
        first.stay(10)
        game = race(player, first.win()[REPLAY]["href"], time)
        game.send("reveal:4,4")
        game.stay(5)
        assert game.win().text("#best .badge") == "Time beaten"
        with db.read() as tx:
            assert [it.played for it in tx.execute(tables.totals.select())] == [1]

    def test_a_secret_board_it_is_refused(self, app, player, time):
        daily = player.enter(player.submit(player.get("/daily")["#beginner form.start"]))
        replay = daily.lose()[REPLAY]["href"]
        assert player.get(replay).all("#race") == []
        assert "once its day is over" in player.post(f"{replay}/race").response.text
        party = Party(app, "Bo")
        game = party.start(time)[0]
        clear(game)
        token = stored(app.extensions["minesweeper"].db, game.id).result.replay
        assert "round is over" in party.host.post(f"/replays/{token}/race").response.text


@pytest.mark.sqlite_suffices
def test_another_try_keeps_the_race_until_it_is_won(player, stranger, time):
    game = race(stranger, played(player, time, 0, 2, 3, 5), time)
    lost = game.play("reveal:0,0", "reveal:0,1")
    assert stranger.enter(stranger.submit(lost["#take-back"])).look().all("#ghost")
    again = stranger.enter(stranger.submit(lost["#repeat"]))
    assert again.look().all("#ghost")
    assert not stranger.enter(stranger.submit(again.win()["#repeat"])).look().all("#ghost")


def test_it_travels_in_data_zip(app, player, stranger, time):
    race(stranger, played(player, time, 0, 2, 3, 5), time).win()
    data, elsewhere = download(stranger), Visitor(app)
    [line] = games_in(data)
    assert line["ghost"]["times"][24::25] == [0, 2000, 4000, 6000]
    damaged = with_lines(data, [line | {"ghost": line["ghost"] | {"times": [5, 1]}}])
    assert "“times” is missing or wrong" in restore(elsewhere, damaged)[2][0]
    assert restore(elsewhere, data) == (1, 0, [])
    assert games_in(download(elsewhere))[0]["ghost"] == line["ghost"]


@pytest.mark.sqlite_suffices
def test_the_button_for_a_rated_race_does_not_stand_beside_the_bars(player, time):
    assert player.paste(ROW).look().all("#race-now")
    assert race(player, played(player, time, 0, 2, 3, 5), time).look().all("#race-now") == []
