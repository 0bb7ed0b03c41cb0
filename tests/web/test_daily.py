import pytest

from tests.support.boards import events_of, stored
from tests.support.visitor import Visitor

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


def test_there_is_one_try(player):
    game = start(player)
    game.lose()
    assert player.get("/daily").all("#beginner form") == []
    assert player.post(f"{TODAY}/beginner").response.location == game.url
    assert enter(player, "Loser").code == 403


def test_the_board_stays_secret_until_the_day_ends(app, player, stranger, time):
    game = start(player)
    over = game.lose()
    replay = over["#banner a[href*=replays]"]["href"]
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


def test_winners_are_ranked_by_time_under_names_that_stay_text(app, time):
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
        shared
        == "Minesweeper daily 2027-01-15, Beginner: cleared in 40.00 s. http://localhost/daily"
    )


@pytest.mark.parametrize("name", ["", "  ", "x" * 25, "a\0b", "\u202eabc", "\u200d", "\u0301"])
def test_a_bad_nickname_is_handed_back(player, name):
    start(player).win()
    page = enter(player, name)
    assert (page.code, page.text("[role=alert]").startswith("A nickname")) == (422, True)
    assert page["[name=nickname]"]["value"] == name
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


def test_merging_keeps_the_earlier_try(player, stranger, time):
    start(stranger).lose()
    time.advance(1)
    start(player).win()
    enter(player, "Previewer")
    player.post("/data/link")
    stranger.post(player.get("/data")["input[readonly]"]["value"])
    assert (ranking(player), enter(player, "Previewer").code) == ([], 403)
    assert len(player.get("/history").all("#games tbody tr")) == 2


def test_playing_on_after_a_daily_uses_the_players_own_options(player):
    page = player.enter(player.submit(start(player).lose()["#play-again"])).look()
    assert [it["name"] for it in page.all("#new-game [type=checkbox][checked]")] == ["flag_win"]
