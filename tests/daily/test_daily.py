import json
from datetime import date

import pytest

from minesweeper.play.daily import daily
from minesweeper.rules.size import LEVELS
from minesweeper.rules.view import MINE
from tests.support.boards import events_of, stored
from tests.support.visitor import Visitor, connect

pytestmark = pytest.mark.usefixtures("time")

TODAY = "/daily/2027-01-15"


def start(visitor, level="beginner"):
    return visitor.enter(visitor.submit(visitor.get("/daily")[f"#{level} form.start"]))


def ranking(visitor, url="/daily"):
    return [
        row.get_text(" ", strip=True).replace("\xa0", " ")
        for row in visitor.get(url).all("#beginner tbody tr")
    ]


def enter(visitor, nickname):
    return visitor.post(f"{TODAY}/beginner/ranking", nickname=nickname)


def test_everyone_gets_the_same_board_already_opened(player, stranger, db, time):
    mine, theirs = start(player, "expert"), start(stranger, "expert")
    assert (mine.look().status, mine.look().picture) == ("playing", theirs.look().picture)
    assert stored(db, mine.id).minefield.layout == stored(db, theirs.id).minefield.layout
    assert start(player, "expert").id == mine.id
    time.advance(days=1)
    assert (
        stored(db, start(player, "expert").id).minefield.layout
        != stored(db, mine.id).minefield.layout
    )


def test_a_ranked_try_has_no_pause_help_or_flag_win(player, db, time):
    game = start(player, "expert")
    page = game.play("pause", "away", "hint", "show-odds")
    assert (len(events_of(db, game.id)), page.all("#tools button")) == (1, [])
    player.deal()
    time.advance(30)
    page = game.play(*(f"flag:{at}" for at in game.places(mined=True)))
    assert (page.status, page.text("#clock")) == ("playing", "30")


def test_a_lost_daily_cannot_be_tried_again_or_ranked(player):
    game = start(player)
    game.lose()
    assert player.get("/daily").all("#beginner form") == []
    assert player.post(f"{TODAY}/beginner").response.location == game.url
    assert enter(player, "Loser").code == 403


def test_the_board_stays_secret_until_the_day_ends(app, player, stranger, time):
    game = start(player)
    over = game.lose()
    replay = over["#banner a.button[href*=replays]"]["href"]
    assert over.all("#take-back, #repeat, .exports") == []

    def copies():
        exports = [
            player.client.get(f"{game.url}/layout.{kind}") for kind in ("txt", "mbf", "tatham")
        ]
        urls = f"{game.url}/repeat", f"{game.url}/take-back", f"{replay}/play"
        return [answer.status_code for answer in [*exports, *map(player.client.post, urls)]]

    assert copies() == [403] * 6
    theirs = start(stranger)
    assert [it.get(replay).code for it in (player, stranger, Visitor(app))] == [200, 403, 403]
    theirs.win()
    assert stranger.get(replay).code == 200
    time.advance(days=1)
    assert copies() == [200] * 3 + [303] * 3
    assert Visitor(app).get(replay).code == 200


def test_winners_are_ranked_by_time_and_their_nicknames_are_escaped(app, time):
    for seconds, name in (
        (30, "<img src=x>"),
        (10, "  地雷  探し "),
        (20, None),
        (40, "می\u200cخواهم"),
    ):
        visitor = Visitor(app)
        game = start(visitor)
        time.advance(seconds)
        page = game.win()
        if name:
            assert visitor.submit(page["form[action$=ranking]"], nickname=name).code == 303
    assert ranking(visitor) == [
        "1 地雷 探し 10.00 s",
        "2 <img src=x> 30.00 s",
        "3 می\u200cخواهم 40.00 s",
    ]
    assert "ranked 3" in visitor.get("/daily").text("#beginner")
    assert Visitor(app).get("/daily").all("tbody a") == []
    shared = page["[data-copy]"]["data-copy"]
    assert (
        shared == "Minesweeper daily 2027-01-15, Beginner: cleared in 40.00 s. "
        "http://localhost/daily/2027-01-15"
    )


@pytest.mark.parametrize(
    "name",
    ["", "  ", "x" * 25, "a\0b", "\u202eabc", "\u200d", "\u0301", "\u3164", "\u2800", "a\uffa0"],
)
def test_a_bad_nickname_is_refused_and_stays_in_the_form(player, name):
    start(player).win()
    page = enter(player, name)
    assert (page.code, page.text("[role=alert]").startswith("A nickname")) == (422, True)
    assert page["[name=nickname]"]["value"] == name.replace("\0", "\ufffd")
    assert ranking(player) == []


def test_past_days_can_be_browsed_and_practised_but_not_future_ones(player, stranger, time):
    game = start(player)
    opened = game.look().picture
    time.advance(5)
    game.win()
    enter(player, "x" * 24)
    time.advance(days=3)
    assert stranger.get("/daily")["[rel=prev]"]["href"] == TODAY
    assert len(ranking(stranger, TODAY)) == 1
    practice = stranger.enter(stranger.post(f"{TODAY}/beginner"))
    assert practice.look().picture == opened
    assert "Time to beat: 5.00 s" in practice.look().text("#caption")
    practice.win()
    assert enter(stranger, "Late").code == 403
    for day in "2027-01-19", "2027-01-16", "yesterday", "0000-01-01":
        assert (stranger.get(f"/daily/{day}").code, stranger.post(f"/daily/{day}/expert").code) == (
            404,
            404,
        )


def test_the_streak_counts_days_in_a_row_with_a_win(player, time):
    streaks = []
    for end in "win", "win", "lose", None, "win":
        if end:
            getattr(start(player), end)()
        streaks.append(player.get("/daily").text("#streak").split()[1])
        time.advance(days=1)
    assert streaks == ["1", "2", "2", "0", "1"]


def streak(visitor):
    return int(visitor.get("/daily").text("#streak").split()[1])


def test_merging_keeps_the_earlier_of_two_finished_tries_and_says_so_first(player, stranger, time):
    start(stranger).lose()
    time.advance(1)
    game = start(player)
    time.advance(9)
    game.win()
    enter(player, "Previewer")
    losses = connect(stranger, player).text("#losses")
    assert "This device’s try (Lost) stays" in losses
    assert "The time of 9.00 s leaves the ranking" in losses
    assert "streak falls from 1 to 0" in losses
    assert (ranking(player), enter(player, "Previewer").code, streak(player)) == ([], 403, 0)
    assert len(player.get("/history").all("#games tbody tr")) == 2


@pytest.mark.parametrize("winner_follows", [True, False])
def test_a_merge_keeps_a_finished_try_and_the_unfinished_one_can_no_longer_rank(
    player, stranger, time, winner_follows
):
    unfinished = start(stranger)
    time.advance(1)
    won = start(player)
    time.advance(60)
    won.win()
    enter(player, "Ada")
    asking = connect(player, stranger) if winner_follows else connect(stranger, player)
    assert "try (Won) stays" in asking.text("#losses")
    assert stranger.post(f"{TODAY}/beginner").response.location == won.url
    page = unfinished.win()
    assert ("Not ranked" in page.text("#banner"), page.all("[name=nickname]")) == (True, [])
    enter(stranger, "Ada")
    assert (ranking(stranger), streak(stranger)) == (["1 Ada 60.00 s"], 1)


def test_after_a_merge_finishing_the_dropped_try_forfeits_the_kept_one(player, stranger, time):
    kept = start(player)
    time.advance(1)
    scout = start(stranger)
    assert "Do not finish" in connect(stranger, player).text("#losses")
    scout.lose()
    assert "could show its layout" in kept.win().text("#reason")
    assert (enter(player, "Scout").code, streak(player)) == (403, 0)


def test_a_player_removed_from_a_ranking_cannot_return_by_merging(player, stranger, db, time):
    start(stranger).win()
    time.advance(1)
    start(player).win()
    enter(player, "Rude")
    daily.remove_from_ranking(db, date(2027, 1, 15), "beginner", "Rude")
    connect(stranger, player)
    assert enter(player, "Rude").code == 403


@pytest.fixture
def overnight(player, time):
    """A try that was begun a minute before midnight, two minutes later."""
    time.advance(16 * 3600 - 60)
    game = start(player)
    time.advance(120)
    return game


@pytest.mark.parametrize(("seconds", "counts"), [(3539, True), (3541, False)])
def test_a_try_counts_until_an_hour_after_its_day(player, overnight, time, seconds, counts):
    assert player.submit(player.get(TODAY)["#beginner .start"]).response.location == overnight.url
    time.advance(seconds)
    page = overnight.win()
    assert bool(page.all("[name=nickname]")) == counts
    assert counts or "within an hour" in page.text("#reason")
    assert (enter(player, "Owl").code, streak(player)) == ((303, 1) if counts else (403, 0))


@pytest.mark.parametrize("on_another_device", [False, True])
def test_practising_a_board_forfeits_an_open_try_at_it(
    player, stranger, overnight, on_another_device
):
    assert "unless you practise" in player.get(TODAY).text("#beginner")
    device = stranger if on_another_device else player
    practice = device.enter(device.submit(device.get(TODAY)["#beginner .practise"]))
    practice.lose()
    assert device.get(f"{practice.url}/layout.txt").code == 200
    if on_another_device:
        connect(device, player)
    assert "could show its layout" in player.get(TODAY).text("#beginner .forfeit")
    assert "could show its layout" in overnight.win().text("#reason")
    assert (enter(player, "Owl").code, ranking(player, TODAY), streak(player)) == (403, [], 0)


def test_replays_of_a_board_are_refused_to_a_player_whose_try_at_it_can_still_count(
    player, stranger, overnight, time
):
    practice = stranger.enter(stranger.post(f"{TODAY}/beginner"))
    replay = practice.lose()["#banner a.button[href*=replays]"]["href"]
    assert (player.get(replay).code, player.post(f"{replay}/play").code) == (403, 403)
    time.advance(3600)
    assert player.get(replay).code == 200


def test_start_on_a_page_left_open_over_midnight_leads_to_today(player, time):
    stale = player.get("/daily")["#beginner .start"]
    time.advance(days=1)
    page = player.get(player.submit(stale).response.location)
    assert (page["time"]["datetime"], page.text(".success")[:16]) == (
        "2027-01-16",
        "That day is over",
    )
    assert player.get("/history").all("#games") == []


@pytest.mark.parametrize("unseen", [False, True])
def test_a_ranked_time_is_true_though_the_servers_clock_is_set_back(player, time, unseen):
    page = start(player).in_browser(time)
    time.advance(10)
    time.set_back(60, unseen=unseen)
    time.advance(10)
    assert page.win().stats["time"] == "20.00"


def test_a_ranked_time_without_stamps_is_true_though_the_servers_clock_is_set_back(player, time):
    game = start(player)
    time.advance(10)
    time.set_back(60)
    time.advance(10)
    assert game.win().stats["time"] == "20.00"


def test_a_ranked_time_ends_when_the_server_hears_of_the_win(player, time):
    page = start(player, "expert").in_browser(time)
    time.advance(3)
    page.do(*(f"reveal:{place}" for place in page.places(mined=False)))
    time.advance(30)
    assert page.send().stats["time"] == "33.00"


def test_playing_on_after_a_daily_uses_the_players_own_options(player):
    page = player.enter(player.submit(start(player).lose()["#play-again"])).look()
    assert [it["name"] for it in page.all("#new-game [type=checkbox][checked]")] == ["flag_win"]


def test_the_page_counts_who_is_playing_and_who_lost(app, player):
    games = [start(Visitor(app)) for _ in range(4)]
    games[0].win()
    games[1].lose()
    assert player.get("/daily").text("#beginner .tally") == "Playing: 2. Lost: 1."


def test_the_weeks_table_adds_up_points_and_a_nickname_belongs_to_one_player_for_the_week(
    app, player, stranger, time
):
    def win(visitor, nickname, seconds):
        game = start(visitor)
        time.advance(seconds)
        return visitor.submit(game.win()["form[action$=ranking]"], nickname=nickname)

    def week():
        return [row.get_text(" ", strip=True) for row in player.get("/daily").all("#week tbody tr")]

    win(player, "Ann", 5)
    win(stranger, "Bo", 4)
    time.advance(days=2)
    assert "already has" in win(Visitor(app), "ＢＯ", 1).text("[role=alert]")
    win(player, "Ann", 5)
    assert week() == ["1 Ann 2 39", "2 Bo 1 20"]
    assert player.submit(player.get("/daily")[".rename form"], nickname="Anna").code == 303
    assert (week()[0], ranking(player, TODAY)[1]) == ("1 Anna 2 39", "2 Anna 5.00 s")
    time.advance(days=1)
    assert (win(Visitor(app), "Bo", 1).code, week()) == (303, ["1 Bo 1 20"])


@pytest.mark.parametrize("fatal", ["reveal", "chord"])
def test_a_loss_shows_no_unopened_mine_until_the_day_is_over(app, player, db, time, fatal):
    winner = start(Visitor(app), "expert")
    won = winner.win()["a.button[href*=replays]"]["href"]
    winner.visitor.post(f"{TODAY}/expert/ranking", nickname="Ann")
    game = start(player, "expert")
    moves = wrong_chord(stored(db, game.id)) if fatal == "chord" else []
    answer = game.send(*moves, f"reveal:{game.places(mined=True)[0]}")
    replay = answer["a.button[href*=replays]"]["href"]

    def shown():
        last = json.loads(player.get(replay)["#steps"]["data-steps"])[-1]
        pages = game.look(), player.get("/"), player.get(f"{replay}?step=99")
        return [MINE in last[5::2], *("mine" in it.cells.values() for it in pages)]

    assert (answer.status, {"mine", "wrong-flag"} & set(answer.cells.values())) == ("lost", set())
    assert shown() == [False] * 4
    assert (player.get(won).code, player.get("/daily").all(f"[href='{won}']")) == (403, [])
    assert winner.visitor.get(replay).code == 200
    time.advance(days=1)
    assert (shown(), player.get(won).code) == ([True] * 4, 200)


def wrong_chord(game):
    """Moves that flag a safe cell in place of a mine, and chord beside it."""
    size, cells, mines = game.size, game.minefield.cells, set(game.minefield.layout.mines)
    for number in range(size.cells):
        covered = [it for it in size.neighbours(number) if cells[it] > 8]
        safe, mined = (
            [it for it in covered if it not in mines],
            [it for it in covered if it in mines],
        )
        if cells[number] <= 8 and safe and mined:
            flags = ["flag:{},{}".format(*size.locate(it)) for it in [safe[0], *mined[1:]]]
            return [*flags, "chord:{},{}".format(*size.locate(number))]
    raise AssertionError("A no-guess board has a safe cell beside a number.")


def test_deleting_gives_the_browser_no_second_try_until_midnight(player, time):
    start(player).lose()
    deleted = player.post("/data/delete", sure="on")
    assert "Max-Age=57600" in " ".join(deleted.response.headers.getlist("Set-Cookie"))
    start(player, "expert")
    player.post("/data/delete", sure="on")
    page = player.get("/daily")
    assert [bool(page.all(f"#{it} form.start")) for it in LEVELS] == [False, True, False]
    assert "has had its try" in page.text("#beginner .spent")
    assert player.post(f"{TODAY}/beginner").code == 403
    time.advance(days=1)
    assert start(player).look().status == "playing"
