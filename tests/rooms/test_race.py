import pytest

from tests.support.boards import assert_log_gives_snapshot, stored
from tests.support.room import Party, clear, hit
from tests.support.visitor import Visitor


@pytest.fixture
def party(app, time):
    return Party(app, "Bo", "Cy")


def test_the_same_board_opens_for_all_after_the_countdown(party, db, time):
    party.post("rounds")
    party.post("rounds")
    early = party.board(party.host)
    time.advance(2.9)
    answer = early.send("reveal:0,0", "flag:0,0")
    assert (answer.status, answer.cells, set(party.look().picture)) == ("ready", {}, {".", " "})
    assert party.look()["#advice"]["data-later"] == "0.1"
    time.advance(2)
    opened = early.post_batch([], early.next, 0, awaits="advice")
    assert opened.cells == {at: it for at, it in party.look().cells.items() if it != "hidden"}
    assert ("Go!" in opened.text("#said"), opened["#face"].get("aria-label")) == (True, None)
    pages = [party.look(it) for it in (party.host, *party.guests)]
    assert {(it.picture, it.text("#clock")) for it in pages} == {(pages[0].picture, "1")}
    assert ("0" in pages[0].picture, stored(db, early.id).options.no_guess) == (True, True)
    flags = [f"flag:{it}" for it in early.places(mined=True)]
    page = early.play("pause", "hint", "show-odds", *flags)
    assert (page.status, page.all("#tools button, [data-odds]")) == ("playing", [])
    assert early.send("time-up").code == 400


def test_a_mine_costs_ten_seconds_whatever_the_stamps_say_and_then_acts_as_a_flag(party, db, time):
    game = party.start(time)[0]
    mine, safe = game.places(mined=True)[0], game.places(mined=False)[0]
    answer = game.send(f"reveal:{mine}", f"reveal:{safe}")
    assert (answer.status, answer.cells) == ("playing", {mine: "exploded"})
    assert (answer.text("#mines-left"), answer.text("#said")) == (
        "39",
        "You hit a mine. Wait 10 s.",
    )
    during = time.now + 5000
    time.advance(9.9)
    assert game.send(f"reveal:{safe}@{time.now + 60_000}").cells == {}
    time.advance(0.1)
    assert game.another_tab().send(f"flag:{safe}@{during}").cells.get(safe) is None
    assert game.send(f"flag:{mine}").cells == {}
    won = clear(game)
    assert (won.status, won.stats["time"]) == ("won", "10.00")
    assert_log_gives_snapshot(db, game.id)


def test_blind_clicking_ends_behind_someone_who_plays_slowly(app, time):
    party = Party(app, "Bo", level="intermediate")
    blind, slow = party.start(time)
    slow.send(f"reveal:{slow.places(mined=False)[0]}")
    last = blind.places(mined=False)[-1]
    for place in [*sorted(blind.places(mined=True) + blind.places(mined=False)[:-1]), last]:
        if blind.send(f"reveal:{place}").all("[data-later]"):
            time.advance(10)
    party.post("end")
    assert [line.split()[:2] for line in party.results()] == [["1.", "Bo"], ["2.", "Ann"]]


def test_no_page_export_or_replay_shows_an_unopened_cell_until_the_round_ends(app, db, time):
    party = Party(app, "Bo", "Cy", "Di", sudden_death="on", watching="on")
    party.post("rounds")
    time.advance(3)
    winner, loser, slow = map(party.board, party.guests)
    before, lost = loser.look().cells, hit(loser)
    assert (lost.status, list(lost.cells.values()), lost.all("#verdict")) == (
        "lost",
        ["exploded"],
        [],
    )
    assert loser.look().cells == before | lost.cells
    clear(winner)

    def ways_in(game):
        replay = f"/replays/{stored(db, game.id).result.replay}"
        gets = [f"{game.url}/layout.{it}" for it in ("txt", "mbf", "tatham")] + [replay]
        posts = [f"{game.url}/{it}" for it in ("repeat", "challenge")] + [f"{replay}/play"]
        client = game.visitor.client
        answers = [
            *map(client.get, gets),
            *map(client.post, posts),
            Visitor(app).client.get(replay),
        ]
        return [it.status_code for it in answers]

    assert ways_in(winner) == ways_in(loser) == [403] * 8
    assert loser.visitor.post(f"{loser.url}/take-back").code == 403
    assert slow.visitor.get(winner.url).code == 404
    assert loser.visitor.get(loser.url).response.location == party.url
    late = party.join("Ed")
    for visitor in party.host, late:
        for url in party.url, f"{party.url}/news":
            assert visitor.get(url).all("[name=cell], [href*=replays]") == []
    assert "next round" in party.look(late).text("#players")
    party.post("end")
    assert ways_in(winner) == [200, 200, 200, 200, 303, 403, 303, 200]
    party.post("rounds")
    assert party.look(late).status == "ready"


def test_a_race_ends_a_minute_after_the_first_finish_and_points_add_up_over_rounds(party, db, time):
    ann, bo, cy = party.start(time)
    ann.send(*(f"reveal:{it}" for it in ann.places(mined=False)[:60]))
    hit(cy)
    time.advance(20)
    clear(bo)
    progress = party.progress()
    assert (list(progress), progress["Bo"]) == (["Bo", "Ann", "Cy"], 100)
    assert 100 > progress["Ann"] > progress["Cy"] == 0
    time.advance(59)
    assert party.look().text("#room-state") == "Time left: 0:01"
    time.advance(1)
    assert party.results() == [
        "1. Bo Replay 20.00 s +10",
        f"2. Ann Replay {progress['Ann']}% +8",
        "Cy Hit 1 mine Replay No progress +0",
    ]
    assert [it.text for it in party.look().all("#podium bdi")] == ["Bo", "Ann"]
    assert {party.host.get(it["href"]).code for it in party.look().all("#results a")} == {200}
    assert (clear(cy).status, party.host.get(ann.url).status) == ("lost", "lost")
    assert_log_gives_snapshot(db, ann.id)

    for game in party.start(time, mode="race", level="beginner"):
        time.advance(1)
        clear(game)
    totals = [(it.bdi.text, it.b.text) for it in party.look().all("#standings li")]
    assert totals == [("Ann", "18 points"), ("Bo", "18 points"), ("Cy", "6 points")]
    assert party.look().text("#start-round > button") == "Next round"


def test_a_round_does_not_wait_for_an_absent_racer_once_another_has_finished(party, time):
    party.post("role", role="watcher")
    party.post("names", everyone=1)
    time.advance(80)
    party.post("rounds")
    time.advance(3)
    assert party.look().all("#results") == []
    clear(party.board(party.guests[0]))
    assert [it.split()[-1] for it in party.results()] == ["+10", "+0"]
    assert party.guests[1].get("/history").all("#games") == []


def test_a_race_whose_pages_poll_ends_on_time(party, time):
    clear(party.start(time)[1])
    scenes = []
    for seconds in 0, 0, 60:
        time.advance(seconds)
        news = party.host.get(f"{party.url}/news")
        scenes.append((news["#room-state"]["data-scene"][:4], len(news.all("#standings li"))))
    assert scenes == [("1 on", 3), ("1 on", 3), ("1 ov", 3)]


def test_a_racer_whom_the_round_stops_is_not_told_that_they_lost(party, time):
    ann, bo, _ = party.start(time, mode="race", level="intermediate", sudden_death="on")
    hit(bo)
    party.post("end")

    def words(game):
        history, board = game.visitor.get("/history"), game.visitor.get(game.url)
        replay = game.visitor.get(board["#banner a[href*=replays]"]["href"])
        return history.text("#games td"), board.text("#banner h2"), replay.text("#replay h1")

    assert words(ann) == ("Stopped", "The round is over.", "Replay: Intermediate, stopped · Ann")
    assert words(bo) == ("Lost", "Game Over", "Replay: Intermediate, lost · Bo")
