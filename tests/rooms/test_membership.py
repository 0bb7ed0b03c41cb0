"""What leaving, watching, linking and deleting in a room do to results and histories."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from minesweeper.play.rooms import rooms
from minesweeper.rules.layout import BoardWithStart
from minesweeper.store import tables
from tests.support.boards import assert_log_gives_snapshot, layout_of, stored
from tests.support.everything import tables_holding
from tests.support.room import Party, clear
from tests.support.visitor import Visitor, connect, identity

pytestmark = pytest.mark.usefixtures("time")

# The start, 0,0, opens the two top rows and the middle of the next two.
BOARD = layout_of("..... ..... *...* ..... ..*.. ..... *...*")


@pytest.fixture
def party_of(app, jobs_done, monkeypatch):
    def new_party(mode, *guests, board=BOARD):
        monkeypatch.setattr(rooms, "board_with_start", lambda *_, **__: BoardWithStart(board, 0))
        size = {"width": board.size.width, "height": board.size.height, "mines": board.size.mines}
        return Party(app, *guests or ("Bo", "Cy"), mode=mode, level="custom", **size)

    return new_party


def history(visitor):
    return list(csv.DictReader(visitor.get("/history.csv").response.text.splitlines()))


def results(party, by):
    return [" ".join(it.get_text(" ").split()) for it in party.look(by).all("#results tbody tr")]


def go(party, visitor, how):
    if how == "deleted":
        return visitor.post("/data/delete", sure="on")
    if how == "removed":
        return party.post("remove", member=1)
    return party.post("role", visitor, role=how)


REMOVED = "Removed player"
WAYS_TO_GO = pytest.mark.parametrize(
    ("how", "name"),
    [("left", "Bo"), ("watcher", "Bo"), ("removed", REMOVED), ("deleted", REMOVED)],
)


@WAYS_TO_GO
def test_a_winner_who_leaves_keeps_first_place_and_a_newcomer_does_not_get_it(
    party_of, time, how, name
):
    party = party_of("race", "Bo")
    ann, bo = party.start(time)
    time.advance(5)
    clear(bo)
    go(party, bo.visitor, how)
    newcomer = party.join("Di")
    time.advance(1)
    clear(ann)
    link = "Replay " if name == "Bo" else ""
    assert party.results() == [f"1. {name} {link}5.00 s +10", "2. Ann Replay 6.00 s +8"]
    assert party.look(newcomer).all("#results [aria-current]") == []
    assert {party.host.get(it["href"]).code for it in party.look().all("#results a")} == {200}


def test_a_winner_deleted_after_the_round_loses_their_name_and_no_newcomer_gets_their_result(
    party_of, db, time
):
    party = party_of("race", "Bodo")
    for game in reversed(party.start(time)):
        time.advance(1)
        clear(game)
    party.guests[0].post("/data/delete", sure="on")
    assert party.results() == ["1. Removed player 1.00 s +10", "2. Ann Replay 2.00 s +8"]
    assert party.look(party.join("Di")).all("#results [aria-current]") == []
    assert tables_holding(db, "Bodo") == set()


@WAYS_TO_GO
def test_a_player_who_stops_playing_in_coop_keeps_their_share_and_cannot_move(
    party_of, time, how, name
):
    party = party_of("coop")
    ann, bo, _ = party.start(time)
    bo.send("reveal:3,0", "reveal:3,4", "reveal:4,0")
    party.post("lock")
    go(party, bo.visitor, how)
    assert bo.send("reveal:2,0", "reveal:2,4", "reveal:4,2").code in (403, 404)
    assert clear(ann).status == "won"
    assert party.results() == ["Ann 57%", f"{name} 43%", "Cy 0%"]
    assert [it["result"] for it in history(bo.visitor)] == ["won"] * (how != "deleted")


@pytest.mark.parametrize("mode", ["race", "coop"])
def test_a_player_who_leaves_and_rejoins_continues_the_same_game(party_of, time, mode):
    party = party_of(mode)
    _, bo, _ = party.start(time)
    bo.send("flag:2,0")
    party.post("role", bo.visitor, role="left")
    party.post("join", bo.visitor, nickname="Bob")
    back = party.board(bo.visitor)
    assert (back.id, back.send("flag:2,4").code) == (bo.id, 200)
    assert back.look().picture.count("F") == 2


def test_racers_are_ranked_by_solved_3bv_even_within_one_percent(party_of, time):
    # Below the opening, every safe cell is a click of its own.
    board = layout_of(" ".join(["." * 40] * 2 + ["*...." * 8, "..*.." * 8] * 6))
    party = party_of("race", board=board)
    ann, bo, _ = party.start(time)
    ann.send("reveal:3,0")
    bo.send("reveal:3,0", "reveal:3,1")
    live = party.progress()
    assert (list(live), live["Ann"] == live["Bo"], live["Cy"]) == (["Bo", "Ann", "Cy"], True, 0)
    party.post("end")
    assert [it.split()[:2] for it in party.results()] == [
        ["1.", "Bo"],
        ["2.", "Ann"],
        ["Cy", "Replay"],
    ]


@pytest.mark.parametrize("mode", ["race", "coop"])
def test_a_game_that_the_host_stops_has_the_time_that_it_ran(party_of, db, time, mode):
    party = party_of(mode)
    ann = party.start(time)[0]
    began = stored(db, ann.id).stopwatch.started_at
    time.advance(2)
    ann.send("reveal:3,0")
    time.advance(40)
    party.post("end")
    assert history(ann.visitor)[0]["seconds"] == f"{(time.now - began) / 1000:.2f}"
    assert_log_gives_snapshot(db, ann.id)


def test_a_race_that_closes_while_nobody_looks_stops_its_clocks_at_the_close(party_of, time):
    party = party_of("race")
    ann, bo, _ = party.start(time)
    time.advance(2)
    ann.send("reveal:3,0")
    time.advance(7)
    clear(bo)
    time.advance(600)
    party.look()
    assert history(ann.visitor)[0]["seconds"] == "69.00"


def test_coop_is_stored_once_and_each_player_is_coached_on_their_own_moves(party_of, db, time):
    party = party_of("coop")
    ann, bo, cy = party.start(time)
    bo.send("reveal:2,0")
    cy.send("reveal:3,0")
    party.post("end")
    with db.read() as tx:
        assert tx.scalar(select(func.count()).select_from(tables.events)) == 4
    party.host.get(party.look()["#results a"]["href"])
    puzzles = [
        it.visitor.get("/learning.csv").response.text.count("blunder") for it in (ann, bo, cy)
    ]
    assert puzzles == [0, 1, 0]
    assert [history(it.visitor)[0]["accuracy"] for it in (ann, bo, cy)] == ["", "0.0", "100.0"]


@pytest.mark.parametrize("device_follows", [True, False])
def test_linking_a_racing_host_to_a_watcher_keeps_the_race_and_the_role(
    party_of, time, device_follows
):
    party = party_of("race")
    watcher = party.guests[1]
    party.post("role", watcher, role="watcher")
    party.post("rounds")
    time.advance(3)
    game = party.board(party.host)
    connect(*(party.host, watcher)[:: 1 if device_follows else -1])
    assert party.board(watcher).id == party.board(party.host).id == game.id
    assert clear(game).status == "won"
    assert party.post("end", watcher).code == 303
    assert results(party, watcher)[0].startswith("1. Ann")


@pytest.mark.parametrize("winner_follows", [True, False])
def test_linking_two_racers_keeps_the_first_place_and_scores_once(party_of, time, winner_follows):
    party = party_of("race")
    ann, bo, cy = party.start(time)
    time.advance(4)
    clear(bo)
    cy.send("reveal:3,0")
    scene = party.look(cy.visitor)["#room-state"]["data-scene"]
    connect(*(bo.visitor, cy.visitor)[:: 1 if winner_follows else -1])
    assert cy.visitor.get(f"{party.url}/news")["#room-state"]["data-scene"] != scene
    assert cy.send("reveal:3,4").code == 403
    clear(ann)
    assert party.results() == ["1. Ann Replay 4.00 s +10", "1. Bo Replay 4.00 s +10"]
    points = [(it.bdi.text, it.b.text) for it in party.look().all("#standings li")]
    assert points == [("Ann", "10 points"), ("Bo", "10 points")]


def test_linking_two_teammates_leaves_one_game_and_whole_shares(party_of, time):
    party = party_of("coop")
    ann, bo, cy = party.start(time)
    bo.send("reveal:3,0")
    cy.send("reveal:3,4", "flag:2,0")
    connect(cy.visitor, bo.visitor)
    # The same request again, as after a lost answer.
    assert cy.post_batch(["reveal:3,4", "flag:2,0"], 1, 1).code == 200
    assert ann.look().cells["2,0"] == "flag"
    clear(ann)
    assert party.results() == ["Ann 86%", "Bo 7%", "Cy 7%"]
    assert [it["origin"] for it in history(cy.visitor)] == ["coop"]


@pytest.mark.parametrize("other", ["linked", "deleted"])
def test_a_round_that_ends_during_a_link_or_a_deletion_loses_nothing(
    app, party_of, db, time, other
):
    for _ in range(8):
        party, owner = party_of("coop"), Visitor(app)
        ann, bo, cy = party.start(time)
        owner.post("/data/link")
        link = owner.get("/data")["input[readonly]"]["value"]
        url, fields = (link, {}) if other == "linked" else ("/data/delete", {"sure": "on"})
        with ThreadPoolExecutor(3) as pool:
            answers = [
                pool.submit(bo.visitor.post, url, **fields),
                pool.submit(party.post, "end"),
                pool.submit(cy.send, "reveal:3,0"),
            ]
        assert [it.result().code for it in answers] == [303, 303, 200]
        assert [it["result"] for it in history(owner)] == ["lost"] * (other == "linked")
        assert [it["result"] for it in history(ann.visitor)] == ["lost"]


def test_deleting_leaves_nothing_of_a_player_who_used_every_feature(app, party_of, db, time):
    party = party_of("coop", "Zebedee")
    player, replays = party.guests[0], []
    for mode in "coop", "race", "coop":
        games = party.start(time, mode=mode, level="custom", width=5, height=7, mines=5)
        games[1].send("reveal:2,0")
        party.post("end")
        replays.append(party.look()["#results a"]["href"])
    party.start(time)[1].send("flag:2,0")
    (phone := Visitor(app)).deal().send("reveal:4,4")
    secrets = [*identity(phone), *identity(player)]
    connect(phone, player)
    player.enter(player.post("/daily/2027-01-15/beginner")).win()
    player.post("/daily/2027-01-15/beginner/ranking", nickname="Zebedee")
    won = player.paste()
    challenge = player.submit(won.win()["#challenge"]).response.location
    party.host.enter(party.host.post(challenge, nickname="Ann")).win()
    theirs = party.host.submit(party.host.paste().win()["#challenge"]).response.location
    tried = player.enter(player.post(theirs, nickname="Zebedee"))
    player.post("/learn/suppose", cell="1,1")
    player.submit(player.get("/puzzles")["#board"], give_up="on")
    player.post("/settings", theme="space")
    secrets += ["Zebedee", won.id, tried.id, player.get("/data")["[readonly]"]["value"][-32:]]
    assert "Zebedee" in Visitor(app).get(replays[0]).response.text
    assert len(tables_holding(db, *secrets)) > 10

    player.post("/data/delete", sure="on")
    assert tables_holding(db, *secrets) == set()
    page = Visitor(app).get(replays[0])
    assert (page.code, "No nickname" in page.text("#marks")) == (200, True)
    party.host.post("/data/delete", sure="on")
    assert tables_holding(db, "(") & {"games", "seats", "events", "history", "players"} == set()


def test_back_to_a_room_that_has_been_cleared_leads_to_the_start_page(app, time):
    party = Party(app)
    party.look()
    time.advance(days=1)
    back = party.host.get(party.host.get("/help")["#to-room"]["href"])
    assert "cleared" in party.host.get(back.response.location).text("[role=status]")


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize(
    ("how", "name", "letter", "score"),
    [
        ("removed", REMOVED, "\N{EN DASH}", "1 cell"),
        ("deleted", REMOVED, "\N{EN DASH}", "1 cell"),
        ("renamed", "Zoe", "Z", "1 cell"),
        ("left", "Bo", "B", "has left · 1 cell"),
    ],
)
def test_open_boards_are_told_of_a_teammates_new_name_and_need_no_reload(
    party_of, time, how, name, letter, score
):
    party = party_of("coop")
    bo = party.start(time)[1]
    bo.send("reveal:3,0", "flag:2,0")
    before = party.look()["#room-state"]
    if how == "renamed":
        party.post("join", bo.visitor, nickname=name)
    else:
        go(party, bo.visitor, how)
    news = party.host.get(f"{party.url}/news")
    assert news["#room-state"]["data-scene"] == before["data-scene"]
    assert (news["#room-state"]["data-names"] == before["data-names"]) == (name == "Bo")
    assert [news.text(f"[data-member='1'] .{it}") for it in ("name", "score")] == [name, score]
    flag = party.look()["#cell-2-0"]
    assert flag["aria-label"].startswith(f"Flag by {name}")
    assert flag["data-letter"] == letter
