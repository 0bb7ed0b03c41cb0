"""Deleting or merging a large history: the player sees it done at once, and rows move in steps."""

import pytest
from sqlalchemy import func, select

from minesweeper.play.players import merge_and_delete
from minesweeper.play.players.merge_and_delete import MergesAndDeletions
from minesweeper.store import copies, tables
from tests.support.server import wait_for
from tests.support.visitor import Visitor, connect


@pytest.fixture(autouse=True)
def _killed_after_one_step(app, monkeypatch):
    for name, value in ("GAMES_PER_STEP", 2), ("EVENTS_PER_STEP", 4), ("FIRST_STEPS", 1):
        monkeypatch.setattr(merge_and_delete, name, value)
    app.extensions["minesweeper"].merges_and_deletions.close()


def count(db, table):
    with db.read() as tx:
        return tx.scalar(select(func.count()).select_from(table))


def restart(db):
    MergesAndDeletions(db).resume()
    wait_for(lambda: not count(db, tables.merges_and_deletions))


def with_history(app, time):
    """A player with three wins and, before them, a game left unfinished."""
    player = Visitor(app)
    left = player.deal("intermediate")
    left.send("reveal:8,8")
    for _ in range(3):
        time.advance(1)
        game = player.deal("intermediate")
        game.send("reveal:8,8")
        time.advance(1)
        won = game.send(*(f"reveal:{place}" for place in game.places(mined=False)))
    return player, left, won["a[href*=replays]"]["href"]


def test_a_deleted_history_is_hidden_at_once_and_its_rows_are_removed_after_a_restart(
    app, db, time, monkeypatch
):
    (player, left, replay), name = with_history(app, time), app.config["SESSION_COOKIE_NAME"]
    player.get(replay)
    player.enter(player.post("/daily/2027-01-15/beginner")).win()
    player.post("/daily/2027-01-15/beginner/ranking", nickname="Ada")
    connect(phone := Visitor(app), player)
    cookie, events = phone.client.get_cookie(name), count(db, tables.events)
    assert player.post("/data/delete", sure="on").code == 303
    assert events - 4 <= count(db, tables.events) < events

    player.client.set_cookie(name, cookie.value)
    assert [phone.get(url).code for url in (replay, left.url)] == [404, 404]
    assert (left.send("flag:0,0").code, phone.get("/daily").all(".ranking")) == (404, [])
    assert phone.get("/history.csv").response.text.count("\n") == 1
    monkeypatch.setattr(merge_and_delete, "EVENTS_PER_STEP", 100)
    restart(db)
    filled = {it.name for it in tables.metadata.sorted_tables if count(db, it)}
    assert filled - {"notifications"} == {"secrets", "days", "daily_boards"}


@pytest.mark.sqlite_suffices
def test_a_merge_seeks_no_copy_of_a_game_that_can_have_none(app, player, db, time, monkeypatch):
    (phone, _, replay), sought = with_history(app, time), []
    monkeypatch.setattr(copies, "find", lambda *arguments: sought.append(arguments))
    connect(phone, player)
    restart(db)
    assert (sought, count(db, tables.history), player.get(replay).code) == ([], 4, 200)


def test_games_that_a_merge_has_yet_to_move_can_be_played(app, player, db, time):
    phone, left, replay = with_history(app, time)
    connect(phone, player)
    assert player.get("/history").all("#merging")
    assert (player.get(left.url).code, player.get(replay).code) == (200, 200)
    time.advance(1)
    assert left.send(f"reveal:{left.places(mined=True)[0]}").status == "lost"
    restart(db)
    history = player.get("/history")
    assert [it.text for it in history.all("#records dd")] == ["75%", "3/4", "0", "3"]
    assert (history.all("#merging"), count(db, tables.totals)) == ([], 1)


@pytest.mark.parametrize("then", ["delete", "merge"])
def test_an_unfinished_merge_completes_though_its_target_is_deleted_or_merged_again(
    app, player, db, time, then, monkeypatch
):
    connect(with_history(app, time)[0], player)
    monkeypatch.setattr(merge_and_delete, "EVENTS_PER_STEP", 1000)
    if then == "delete":
        player.post("/data/delete", sure="on")
        restart(db)
        assert (count(db, tables.players), count(db, tables.games)) == (0, 0)
    else:
        connect(player, third := Visitor(app))
        restart(db)
        assert third.get("/history").all("#records dd")[1].text == "3/4"
