"""Keeping a history, getting it back, and keeping others out of it."""

import csv
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from minesweeper.cli import main
from minesweeper.config import Config
from minesweeper.model.player import Player
from minesweeper.play.players import merge_and_delete, players
from minesweeper.web import create_app
from tests.support.visitor import Visitor, connect, identity

pytestmark = pytest.mark.usefixtures("time")

BROWSER = {"Sec-Fetch-Dest": "document"}
LOCALHOST, LOOPBACK = "http://localhost:8000", "http://127.0.0.1:8000"


def games_of(visitor, site=""):
    return len(list(csv.DictReader(visitor.get(f"{site}/history.csv").response.text.splitlines())))


def link_of(visitor):
    return visitor.get("/data")["input[readonly]"]["value"]


def win(visitor, time, seconds):
    game = visitor.deal("intermediate")
    game.send("reveal:8,8")
    time.advance(seconds)
    return game.win()


def test_replacing_the_link_signs_out_every_other_device(app, player):
    game = player.paste()
    game.send("reveal:0,0")
    fresh, merged, behind_merged = Visitor(app), Visitor(app), Visitor(app)
    merged.get("/")
    connect(behind_merged, merged)
    for device in fresh, merged:
        connect(device, player)
    others, old = (fresh, merged, behind_merged), link_of(player)
    assert [games_of(it) for it in others] == [1, 1, 1]
    player.post("/data/link")
    for other in others:
        assert (games_of(other), other.get("/data").all("input[readonly]")) == (0, [])
        refused = other.post(f"{game.url}/moves", cell="2,0", move="reveal")
        assert (refused.code, "link was replaced" in refused.response.text) == (404, True)
        assert (other.post(old).code, other.get("/").status) == (404, "ready")
    assert (games_of(player), game.look().status) == (1, "playing")
    connect(fresh, player)
    assert games_of(fresh) == 1


def test_replacing_the_link_signs_out_a_device_that_shares_an_old_cookie(app, db):
    one, other, player = Visitor(app), Visitor(app), players.create(db)
    for device in one, other:
        with device.client.session_transaction() as session:
            session["player"] = player.id
    one.paste().send("reveal:0,0")
    other.post("/data/link")
    one.get("/data")
    cookie = one.client.get_cookie(name := app.config["SESSION_COOKIE_NAME"])
    one.post("/data/link")
    # The answer is lost, as the first of a double click's is.
    one.client.set_cookie(name, cookie.value)
    assert (games_of(one), games_of(other)) == (1, 0)


def test_settings_saved_during_a_merge_apply_to_the_merged_player(app, db, player):
    (phone := Visitor(app)).get("/")
    before = Player(identity(phone)[0])
    connect(phone, player)
    players.change_settings(db, before, {}, theme="space")
    assert player.get("/")["html"]["data-theme"] == "space"


def test_a_merge_keeps_the_longest_streak_and_warns_of_the_current_one(app, player, time):
    phone = Visitor(app)
    for n in range(4):
        win(player, time, 10)
        if n == 0:
            game = phone.deal("intermediate")
            game.send("reveal:8,8")
            game.lose()
        time.advance(1)
    assert "current win streak" in connect(phone, player).text("#losses")
    card = player.get("/history")["[data-level=intermediate]"]
    assert [it.text for it in card.select("dd")][1:] == ["4/5", "3", "4"]


def test_a_personal_best_must_also_beat_the_games_that_a_merge_has_yet_to_move(
    app, player, time, monkeypatch
):
    monkeypatch.setattr(merge_and_delete, "FIRST_STEPS", 0)
    app.extensions["minesweeper"].merges_and_deletions.close()
    win(phone := Visitor(app), time, 10)
    win(player, time, 30)
    connect(phone, player)
    assert player.get("/history").all("#merging")
    assert win(player, time, 20).all("#best") == []
    assert win(player, time, 8).text("#best") == "Personal best 2.00 s faster than 10.00 s."


def test_linked_devices_have_one_try_at_a_challenge_the_first_that_ended(app, player, time):
    link = player.submit(player.paste().win()["#challenge"]).response.location
    laptop, phone = Visitor(app), Visitor(app)
    second = laptop.enter(laptop.post(link, nickname="Bo"))
    time.advance(1)
    phone.enter(phone.post(link, nickname="Bob")).lose()
    connect(phone, laptop)
    time.advance(1)
    second.win()
    rows = [" ".join(it.get_text(" ").split()) for it in laptop.get(link).all("tbody tr")]
    assert rows[1:] == ["Bob Lost 0.00 s"]


def test_a_paused_win_is_marked_in_a_challenge_and_ranked_after_the_others(app, player, time):
    link = player.submit(player.paste().lose()["#challenge"]).response.location
    for nickname, seconds, controls in ("Bo", 1, ["pause", "resume"]), ("Cy", 9, []):
        game = (friend := Visitor(app)).enter(friend.post(link, nickname=nickname))
        game.send("reveal:0,0", *controls)
        time.advance(seconds)
        game.win()
    rows = [" ".join(it.get_text(" ").split()) for it in player.get(link).all("tbody tr")]
    assert rows[:2] == ["Cy Won 9.00 s", "Bo Won With a pause 1.00 s"]


def test_only_one_of_several_rivals_gets_a_nickname_in_a_challenge_while_its_maker_is_deleted(app):
    for _ in range(5):
        maker, first, *rivals = (Visitor(app) for _ in range(6))
        link = maker.submit(maker.paste().win()["#challenge"]).response.location
        first.post(link, nickname="Ann")
        with ThreadPoolExecutor(5) as pool:
            pool.submit(maker.post, "/data/delete", sure="on")
            answers = [pool.submit(it.post, link, nickname="Bo") for it in rivals]
        assert sorted(it.result().code for it in answers) == [303, 422, 422, 422]


def test_a_linked_player_has_one_nickname_in_the_weeks_rankings(app, player):
    phone = Visitor(app)
    for device, level, nickname in (player, "beginner", "Ann"), (phone, "expert", "Annie"):
        device.enter(device.post(f"/daily/2027-01-15/{level}")).win()
        device.post(f"/daily/2027-01-15/{level}/ranking", nickname=nickname)
    connect(phone, player)
    assert [it.text for it in phone.get("/daily").all(".nickname")] == ["Ann"] * 3


def browse(visitor, url):
    answer = visitor.client.get(url, headers=BROWSER)
    while answer.location:
        site = answer.request.host_url.rstrip("/") if answer.location.startswith("/") else ""
        answer = visitor.client.get(site + answer.location, headers=BROWSER)
    return answer.request.url


def play_at(visitor, site):
    game = visitor.post(f"{site}/games", level="expert").response.location
    visitor.post(f"{site}{game}/moves", move="reveal", cell="4,4")


def test_a_browser_with_no_history_at_localhost_is_redirected_to_127_0_0_1(player):
    assert player.get(f"{LOCALHOST}/").code == 200
    assert browse(player, f"{LOCALHOST}/history?level=expert") == f"{LOOPBACK}/history?level=expert"


def test_a_history_at_localhost_is_offered_for_merging_once(player):
    for site in LOCALHOST, LOOPBACK, LOOPBACK:
        play_at(player, site)
    offer = browse(player, f"{LOCALHOST}/learn")
    assert "localhost:8000" in player.get(offer).text("#follow-link")
    assert (games_of(player, LOCALHOST), games_of(player, LOOPBACK)) == (1, 2)
    assert player.post(offer).response.location == "/learn"
    assert (games_of(player, LOCALHOST), games_of(player, LOOPBACK)) == (3, 3)
    assert browse(player, f"{LOCALHOST}/daily") == f"{LOOPBACK}/daily"
    assert player.post(offer.replace("/merge", "x/merge")).code == 404


def test_a_history_at_localhost_can_be_kept_apart(player):
    play_at(player, LOCALHOST)
    stay = player.get(browse(player, LOCALHOST))["#stay"]["href"]
    assert browse(player, stay) == f"{LOCALHOST}/"
    assert browse(player, f"{LOCALHOST}/history") == f"{LOCALHOST}/history"
    assert (games_of(player, LOCALHOST), games_of(player, LOOPBACK)) == (1, 0)


def test_the_host_can_list_players_and_give_a_history_back(new_location, time, capsys):
    app = create_app(Config(database=(location := new_location())))
    ann, other = Visitor(app), Visitor(app)
    ann.post("/rooms", nickname="Ann")
    other.get("/")
    time.advance(days=2)
    ann.paste().win()

    def run(*arguments):
        return main(["players", "--database", location, *arguments]), capsys.readouterr()

    assert [it.split() for it in run()[1].out.splitlines()[1:]] == [
        [identity(ann)[0], "1", "2027-01-17", "08:00", "Ann"],
        [identity(other)[0], "0", "2027-01-15", "08:00"],
    ]
    link = run("--link", identity(ann)[0])[1].out.strip()
    assert run("--link", identity(ann)[0])[1].out.strip() == link
    assert ((cleared := Visitor(app)).post(urlsplit(link).path).code, games_of(cleared)) == (303, 1)
    status, printed = run("--link", "nobody")
    assert (status, printed.err) == (1, "minesweeper: No player has the id 'nobody'.\n")
    app.extensions["minesweeper"].db.close()


def test_the_tip_on_keeping_a_history_appears_once_at_ten_games_or_a_first_best_time(
    app, player, time
):
    told = [bool(player.paste().lose().all("#keep")) for _ in range(12)]
    assert told == [False] * 9 + [True, False, False]
    winner, linked = Visitor(app), Visitor(app)
    assert win(winner, time, 20)["#keep a"]["href"] == "/data"
    linked.post("/data/link")
    assert (win(winner, time, 10).all("#keep"), win(linked, time, 10).all("#keep")) == ([], [])


def test_a_newcomer_who_never_got_the_answer_that_made_their_player_still_has_it(app, player):
    player.get("/help")
    cookie = player.client.get_cookie(name := app.config["SESSION_COOKIE_NAME"])
    player.paste().send("reveal:0,0")
    player.client.set_cookie(name, cookie.value)
    assert games_of(player) == 1
