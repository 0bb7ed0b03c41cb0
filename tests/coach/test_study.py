"""Studying a replay, and the analysis board."""

import io

import pytest

from tests.support.room import Party, clear, hit
from tests.support.visitor import Visitor


@pytest.fixture
def replay(player, time):
    """Of a game with a long think before its third move, and a fatal fourth."""
    game = player.paste(".*...*.*")
    for seconds, move in (0, "reveal:0,0"), (1, "reveal:0,2"), (8, "reveal:0,3"), (1, "reveal:0,5"):
        time.advance(seconds)
        game.send(move)
    return game.look()["a.button[href*=replays]"]["href"]


def test_a_lost_game_opens_at_its_fatal_move_and_a_won_one_at_its_start(player, replay):
    page = player.get(replay)
    assert (page.text("#at"), page.marks["0,5"]) == ("3", "mine")
    assert player.get(player.paste().win()["a.button[href*=replays]"]["href"]).text("#at") == "0"


def test_a_pause_shows_the_numbers_that_decided_the_move(player, replay):
    page = player.get(f"{replay}?step=2")
    assert page.text("#advice").startswith("A pause of 7.6 s. The next move follows from")
    assert page.marks == {"0,0": "clue", "0,2": "clue", "0,3": "played"}


def test_any_move_has_its_odds_and_its_hint(app, replay):
    stranger = Visitor(app)
    page = stranger.get(stranger.get(f"{replay}?step=2")["#odds"]["href"])
    assert (page["#cell-0-1"].text, page["#cell-0-3"].text) == ("100", "0")
    page = stranger.get(page["#hint"]["href"])
    assert page.text("#advice").startswith("Look at the highlighted numbers.")
    assert stranger.get(page["#answer"]["href"]).marks["0,3"] == "safe"
    part = stranger.get(f"{replay}/study?step=2&hint=1")
    assert [cell["value"] for cell in part.all("#cells button")] == ["0,0", "0,1"]


@pytest.mark.parametrize(("step", "picture"), [(2, "1.1....."), (4, "1.101...")])
def test_a_replays_position_opens_on_the_analysis_board_without_its_mines(
    app, replay, step, picture
):
    stranger = Visitor(app)
    link = stranger.get(f"{replay}?step={step}")["#analyse"]["href"]
    page = stranger.get(stranger.get(link).response.location)
    assert page.picture == picture
    assert page["[name=mines]"]["value"] == "3"


def test_anyone_can_play_on_from_any_move_for_practice(app, replay):
    stranger = Visitor(app)
    game = stranger.enter(stranger.post(f"{replay}/play", step="2"))
    page = game.look()
    assert (page.picture, page.text("#clock")) == ("1.1.....", "1")
    assert "Practice · Assisted" in page.text("#caption")
    assert game.win().status == "won"
    assert stranger.post(f"{replay}/play", step="4").code == 403


def test_playing_on_from_a_shared_board_flags_the_mines_that_were_hit(app, time):
    party = Party(app, mode="coop")
    party.post("rounds")
    time.advance(3)
    game = party.board(party.host)
    hit(game)
    clear(game)
    replay = party.look()["#results a"]["href"]
    was = party.host.get(f"{replay}?step=2&hint=-1")
    assert "X" in was.picture
    assert "safe" in was.marks.values()
    alone = party.host.enter(party.host.post(f"{replay}/play", step="2")).look()
    assert (alone.status, alone.picture) == ("playing", was.picture.replace("X", "F"))


def test_todays_daily_cannot_be_played_on_from(player, time):
    lost = player.enter(player.post("/daily/2027-01-15/beginner")).lose()
    replay = lost["a.button[href*=replays]"]["href"]
    assert not player.get(replay).all("#play-from")
    assert player.post(f"{replay}/play", step="1").code == 403
    assert Visitor(player.app).get(f"{replay}/study?step=1&odds=on").code == 403


def changed(player, form, **fields):
    answer = player.submit(form, **fields)
    assert answer.code == 303, answer.text("[role=alert]")
    return player.get(answer.response.location)


def test_a_drawn_position_gets_its_odds_and_proof_and_a_link(app, player):
    page = changed(player, player.get("/analyse")["#resize"], width="6", height="1", mines="2")
    for cell in "0,0", "0,2":
        page = changed(player, page["#board"], cell=cell, brush="1")
    shared = Visitor(app).get(page[".copyable input"]["value"])
    assert [cell.text for cell in shared.all("#board button")][1:4] == ["100", "1", "0"]
    assert shared.text("#advice") == "1 cell is certainly safe. Cells with no figure: 50% each."
    assert "touches only one" in player.get(shared["#hint"]["href"]).text("#advice")
    assert changed(player, page["#board"], cell="0,2", brush="1").picture == "1....."


@pytest.mark.parametrize(
    ("text", "red", "why"),
    [
        ("6x1x2\n1H0H1H", {"0,0", "0,2"}, "no layout of mines fits"),
        ("6x1x2\n3HHH1H", {"0,0"}, "does not have that many"),
        ("6x1x1\n1HHH1H", {"0,0", "0,4"}, "another mine count"),
    ],
)
def test_an_impossible_position_has_its_clashing_numbers_marked(player, text, red, why):
    page = changed(player, player.get("/analyse")["#paste"], text=text)
    assert page.marks == dict.fromkeys(red, "fails")
    assert why in page.text("#advice")


def test_a_file_is_read_and_a_bad_one_is_handed_back_with_its_cause(player):
    form = player.get("/analyse")["#paste"]
    file = io.BytesIO("3x1x1\r\n1FH\r\n".encode("utf-16")), "a.mine"
    assert changed(player, form, text="", file=file).picture == "1F."
    refused = player.submit(form, text="3x2x1\n1<H")
    assert (refused.code, refused["#paste textarea"].text) == (422, "3x2x1\n1<H")
    assert "Line 2" in refused.text("#paste [role=alert]")


@pytest.mark.parametrize("text", ["", "3x2x1\n1<H"])
def test_a_refused_paste_keeps_the_drawing(player, text):
    drawn = changed(player, player.get("/analyse")["#paste"], text="3x1x1\n1FH")
    refused = player.submit(drawn["#paste"], text=text)
    assert (refused.code, refused.picture) == (422, "1F.")
    assert player.submit(refused["#paste"], text=text).picture == "1F."


def test_a_truncated_position_link_gets_an_error_that_says_so(player):
    link = player.get("/analyse")[".copyable input"]["value"]
    for missing in range(1, 12):
        assert "cut off" in player.get(link[:-missing]).text("[role=alert]")
