import csv
import io

import pytest

from tests.support.visitor import Visitor, connect


@pytest.fixture
def finish(time):
    def play(visitor, seconds, *moves, end="win", **fields):
        """Expert, where a first reveal never wins."""
        time.advance(1)
        game = visitor.deal("expert", **fields)
        game.send("reveal:8,8", *moves)
        time.advance(seconds)
        if end:
            getattr(game, end)()
        return game

    return play


def record(visitor, level="expert"):
    """Win rate, won, streak and longest streak; and the best times."""
    boards = level.partition("-")[2] or "ordinary"
    card = visitor.get(f"/history?boards={boards}")[f"[data-level={level}]"]
    return [it.text for it in card.select("dd")], [
        it.text.replace("\xa0", " ") for it in card.select("a")
    ]


def test_a_finished_game_shows_its_measures(player, time):
    game = player.paste()
    game.send("reveal:0,0", "reveal:0,0")
    time.advance(2)
    stats = game.play("reveal:4,0", "reveal:4,4").stats
    assert stats == {
        "time": "2.00",
        "3bv": "3",
        "3bv-per-second": "1.50",
        "clicks": "4",
        "efficiency": "75",
    }


def test_a_flag_win_counts_only_the_3bv_solved(player, time):
    game = player.paste(flag_win="on")
    game.send("reveal:0,0")
    time.advance(2)
    page = game.play("flag:2,0", "flag:2,4", "flag:4,2")
    assert (page.status, page.stats["3bv-per-second"], page.stats["efficiency"]) == (
        "won",
        "0.50",
        "25",
    )


def test_a_one_click_win_shows_no_rate(player):
    assert player.paste("*..").play("reveal:0,2").stats.keys() == {
        "time",
        "3bv",
        "clicks",
        "efficiency",
    }


def test_a_personal_best_is_celebrated(player, finish):
    games = [finish(player, seconds) for seconds in (50, 60, 40)]
    assert [bool(game.look().all(".badge")) for game in games] == [True, False, True]
    finish(player, 45)
    assert [games[n].look().text("#best") for n in (0, 2)] == [
        "Personal best Your first at this level.",
        "Personal best 10.00 s faster than 50.00 s.",
    ]
    assert record(player) == (["100%", "4/4", "4", "4"], ["40.00 s", "45.00 s", "50.00 s"])


def test_only_unassisted_wins_on_dealt_boards_set_records(player, finish, time):
    fair = finish(player, 50)
    finish(player, 1, end="lose")
    finish(player, 2, "hint")
    finish(player, 3, "show-odds", "hide-odds")
    finish(player, 0)
    repeated = player.enter(player.submit(fair.look()["#repeat"]))
    pasted = player.paste(player.get(f"{fair.url}/layout.txt").response.text)
    for game in repeated, pasted:
        game.send("reveal:8,8")
        time.advance(4)
        assert game.win().status == "won"
    assert record(player) == (["80%", "4/5", "1", "1"], ["50.00 s"])


def test_testing_a_guess_with_the_flag_win_forfeits_the_record(player, finish):
    for seconds, cheats in (20, False), (10, True):
        game = finish(player, seconds, end=None, flag_win="on")
        *mines, last = game.places(mined=True)
        wrong = [game.places(mined=False)[0]] * 2 if cheats else []
        assert game.play(*(f"flag:{at}" for at in [*mines, *wrong, last])).status == "won"
        assert len(game.look().all("#reason")) == cheats
    assert record(player)[1] == ["20.00 s"]
    assert "some were wrong" in game.look().text("#reason")


def test_a_win_that_sets_no_best_time_says_why(player, finish):
    assert "a hint, the odds or auto-flag" in finish(player, 5, "hint").look().text("#reason")
    assert "first reveal" in finish(player, 0).look().text("#reason")
    assert finish(player, 5, "hint", end="lose").look().all("#reason") == []


def test_no_guess_games_are_kept_apart(player, finish):
    finish(player, 50)
    finish(player, 30, no_guess="on")
    assert (record(player)[1], record(player, "expert-no-guess")[1]) == (["50.00 s"], ["30.00 s"])


def test_a_game_that_was_left_counts_and_can_be_resumed(player, finish):
    finish(player, 5)
    left = finish(player, 5, end=None)
    finish(player, 5)
    player.deal("expert")
    assert record(player)[0] == ["67%", "2/3", "1", "1"]
    assert player.get("/history?result=unfinished")["#games a"]["href"] == left.url
    left.win()
    assert record(player)[0] == ["100%", "3/3", "2", "2"]


def test_the_result_of_a_resumed_game_counts_when_it_comes(player, finish):
    left = finish(player, 5, end=None)
    for _ in range(2):
        finish(player, 5)
    left.lose()
    for _ in range(2):
        finish(player, 5)
    assert record(player)[0] == ["80%", "4/5", "2", "2"]


def test_paging_keeps_the_filter_and_misses_no_game(player, time):
    lost = []
    for n in range(30):
        time.advance(n % 2)
        lost.append(player.paste("*."))
        lost[-1].send("reveal:0,0")
    player.paste("*.").send("reveal:0,1")
    first = player.get("/history?result=lost&level=custom&boards=ordinary")
    second = player.get(first["[rel=next]"]["href"])
    links = [it["href"] for page in (first, second) for it in page.all("#games a:first-child")]
    assert (sorted(links), second.all("[rel=next]")) == (sorted(game.url for game in lost), [])
    assert player.get("/history?level=expert").all("#games") == []
    assert [player.get(f"/history?{query}").code for query in ("level=x", "before=1")] == [400, 400]


def test_the_csv_has_a_line_per_game(player, finish, stranger):
    won = finish(player, 12.5).look().stats
    finish(player, 1, end=None)
    unfinished, row = csv.DictReader(io.StringIO(player.get("/history.csv").response.text))
    assert (unfinished["result"], unfinished["3bv"]) == ("unfinished", "")
    assert (row["started_utc"], row["result"], row["seconds"]) == (
        "2027-01-15 08:00:01",
        "won",
        "12.50",
    )
    assert (row["3bv"], row["3bv_per_second"]) == (won["3bv"], won["3bv-per-second"])
    assert len(stranger.get("/history.csv").response.text.splitlines()) == 1


def private_link(visitor):
    visitor.post("/data/link")
    return visitor.get("/data")["input[readonly]"]["value"]


def test_a_private_link_asks_first_and_then_merges(app, player, finish):
    phone, tablet = Visitor(app), Visitor(app)
    finish(player, 50)
    on_phone = finish(phone, 40)
    finish(player, 1, end="lose")
    tablet.post(private_link(phone))
    in_play = tablet.paste()
    link = private_link(player)
    assert phone.get(link).all("#follow-link")
    assert record(phone)[1] == ["40.00 s"]
    assert phone.post(link).code == 303
    assert in_play.send("reveal:0,0").status == "playing"
    merged = ["67%", "2/3", "0", "2"], ["40.00 s", "50.00 s"]
    assert record(player) == record(phone) == record(tablet) == merged
    assert player.get(on_phone.url).code == 200
    assert (phone.post(link).code, record(phone)) == (303, merged)


def test_linking_keeps_settings_or_warns_that_they_will_be_replaced(app, player):
    phone, tablet = Visitor(app), Visitor(app)
    phone.post("/settings", theme="space")
    assert connect(phone, player).all("#losses") == []
    tablet.post("/settings", theme="dark")
    private_link(tablet)
    losses = connect(tablet, player).text("#losses")
    assert ("(Classic dark)" in losses, "link that was made on this" in losses) == (True, True)
    assert {it.get("/")["html"]["data-theme"] for it in (player, phone, tablet)} == {"space"}


def test_a_replaced_link_stops_working(player, stranger):
    old, new = private_link(player), private_link(player)
    assert [stranger.get(old).code, stranger.post(old).code, stranger.get(new).code] == [
        404,
        404,
        200,
    ]


def test_deleting_removes_every_row_of_theirs_and_no_other(app, player, finish, db):
    other, phone = Visitor(app), Visitor(app)
    kept = finish(other, 5)

    def rows():
        with db.read() as tx:
            names = "players", "games", "seats", "events", "totals", "daily_tries"
            return [tx.exec_driver_sql(f"SELECT count(*) FROM {name}").scalar() for name in names]

    before = rows()
    finish(player, 5)
    player.post("/daily/2027-01-15/beginner")
    phone.get("/")
    phone.post(private_link(player))
    assert player.post("/data/delete").code == 422
    assert player.post("/data/delete", sure="on").code == 303
    assert rows() == before
    assert (kept.look().status, phone.get("/").status) == ("won", "ready")
