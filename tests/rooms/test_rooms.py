"""A room's life: joining, hosting, and being cleared."""

import re

import pytest
import segno

from minesweeper.config import Config
from minesweeper.model import room as model
from minesweeper.play.rooms.rooms import ALPHABET
from minesweeper.store import tables
from minesweeper.web import network
from tests.support.room import Party, clear
from tests.support.server import wait_for
from tests.support.visitor import Visitor, connect

pytestmark = pytest.mark.usefixtures("time")


def test_a_typed_code_may_have_spaces_and_lower_case_and_nicknames_are_escaped(app):
    party = Party(app, "<b>{0}</b>")
    spoken = party.look().text("#room-code")
    assert re.fullmatch(r"\w{3} \w{3} \w{3}", spoken)
    typed = Visitor(app).get("/rooms", query_string={"code": f" {spoken.lower()}-"})
    assert typed.response.location == party.url
    assert party.progress() == {"Ann": 0, "<b>{0}</b>": 0}
    assert party.look().all("#standings b") == []
    assert party.host.get("/rooms")[".links a"]["href"] == party.url


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"mode": "duel"}, "Choose race or coop"),
        ({"nickname": "\u3164"}, "visible characters"),
        ({"width": 9, "height": 9, "mines": 70}, "no-guess board of 9×9 holds"),
    ],
)
def test_a_room_that_cannot_be_made_names_the_cause(player, fields, cause):
    page = player.post("/rooms", **{"nickname": "Ann", "mode": "race"} | fields)
    assert (page.code, cause in page.text("#new-room [role=alert]")) == (422, True)


def test_a_nickname_is_unique_in_a_room_and_can_be_changed(app):
    party, newcomer = Party(app, "Bo"), Visitor(app)
    for same in "ann", "A\u200d n n", "Ａnn\ufe0f":
        assert "already has" in party.post("join", newcomer, nickname=same).text("[role=alert]")
    assert party.post("join", party.guests[0], nickname="ANN").code == 422
    assert party.post("join", nickname="Anna").code == 303
    party.join("Ann")
    assert list(party.progress()) == ["Anna", "Bo", "Ann"]


def test_other_pages_lead_back_to_the_room_until_the_player_plays_alone(app):
    party = Party(app)
    party.look()
    for url in "/help", "/rooms":
        assert party.host.get(url)["#to-room"]["href"] == party.url
    assert party.look().all("#to-room") == []
    party.host.get("/")
    assert party.host.get("/help").all("#to-room") == []


def test_only_the_host_can_start_or_end_rounds_change_options_lock_or_remove(app, stranger):
    party = Party(app, "Bo")
    for path in "rounds", "options", "end", "lock", "remove":
        asked = [party.post(path, it, mode="coop", member=0) for it in (*party.guests, stranger)]
        assert [it.code for it in asked] == [403, 403], path
    assert [stranger.get(f"{party.url}/{it}").code for it in ("news", "live")] == [403, 403]
    assert party.look(party.guests[0]).all("#start-round, #others") == []


def test_a_room_refuses_to_admit_when_locked_or_full_and_refuses_a_removed_player(app, monkeypatch):
    party, late = Party(app, "Bo", "Cy"), Visitor(app)
    party.post("lock")
    assert "locked" in party.look(late).text("[role=alert]")
    assert party.post("join", late, nickname="Di").code == 403
    party.post("lock", locked=0)
    party.post("remove", member=1)
    assert "removed you" in party.look(party.guests[0]).text("[role=alert]")
    assert party.post("join", party.guests[0], nickname="Bo again").code == 403
    monkeypatch.setitem(model.MOST_PLAYERS, "race", 3)
    monkeypatch.setitem(model.MOST_PLAYERS, "coop", 2)
    party.join("Di")
    assert "full" in party.look(late).text("[role=alert]")
    assert "Up to 2 players" in party.post("options", mode="coop").text("[role=alert]")


def test_another_member_hosts_while_the_host_is_away_and_for_good_once_they_leave(app, time):
    party = Party(app, "Bo", "Cy")
    bo, cy = party.guests
    time.advance(80)
    assert party.look(cy).all("#start-round")
    assert (party.post("lock", bo).code, party.post("lock", cy).code) == (303, 403)
    assert party.post("remove", bo, member=0).code == 403
    assert (party.post("lock", locked=0).code, party.post("lock", bo).code) == (303, 403)
    party.post("role", role="left")
    assert party.post("join", nickname="Ann").code == 303
    assert (party.post("lock").code, party.post("lock", bo).code) == (403, 303)


def test_too_many_wrong_codes_block_that_browser_even_at_the_right_code_but_no_other(app):
    party, guesser = Party(app), Visitor(app)
    guesser.get("/rooms")
    assert [guesser.get(f"/rooms/WRONG{n}").code for n in range(12)] == [404] * 10 + [429] * 2
    assert (party.look(guesser).code, party.post("join", guesser, nickname="X").code) == (429, 429)
    assert party.look(Visitor(app)).all("form#join")


def test_wrong_codes_from_many_cookies_do_not_block_others_at_the_same_address(app):
    party = Party(app)
    for _ in range(35):
        script = Visitor(app)
        for _ in range(11):
            assert script.get("/rooms/WRONG").code == 404
    party.join("Bo")
    typed = Visitor(app).get(
        f"/rooms?code={party.look().text('#room-code')}", follow_redirects=True
    )
    assert typed.all("form#join")


def test_guessing_1000_codes_a_second_takes_over_20_days_to_find_one_of_100_rooms(app):
    codes = len(ALPHABET) ** len(Party(app).url.removeprefix("/rooms/"))
    open_rooms, tries_a_day = 100, 1000 * 86_400
    assert codes / open_rooms / tries_a_day > 20


def test_the_view_for_watching_a_round_warns_if_other_devices_cannot_join(app, time):
    party = Party(app, "Bo")
    party.post("role", role="watcher")
    party.post("rounds")
    assert "--host 0.0.0.0" in party.look().text("#players #unreachable")
    app.extensions["minesweeper"].config = Config(host="0.0.0.0", database="unused")
    assert party.look().all("#unreachable") == []


def test_links_carry_an_address_that_others_can_open(app, monkeypatch, time):
    party = Party(app, mode="coop")
    assert "--host 0.0.0.0" in party.look().text("#unreachable")
    app.extensions["minesweeper"].config = Config(host="0.0.0.0", database="unused")
    monkeypatch.setattr(network, "addresses", lambda _: ["192.168.1.9"])
    page, link = party.look(), f"http://192.168.1.9{party.url}"
    assert (page["#invite input"]["value"], page.all("#unreachable")) == (link, [])
    assert segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", border=3) in (
        page.response.text
    )
    clear(party.start(time)[0])
    party.host.post("/data/link")
    for url in party.look()["#results a"]["href"], "/data":
        assert party.host.get(url)["[readonly]"]["value"].startswith("http://192.168.1.9/")


@pytest.mark.parametrize("mode", ["race", "coop"])
def test_an_idle_room_is_cleared_and_its_games_stay_out_of_the_records(app, db, time, mode):
    party = Party(app, "Bo", mode=mode)
    clear(party.start(time)[0])
    party.post("end")
    party.start(time)
    time.advance(days=1)
    Visitor(app).deal()

    def rows(table):
        with db.read() as tx:
            return tx.execute(table.select()).all()

    wait_for(lambda: not rows(tables.merges_and_deletions))
    assert (rows(tables.rooms), len(rows(tables.players))) == ([], 3)
    assert party.look(Visitor(app)).code == 404
    party.host.post("/data/delete", sure="on")
    history = (bo := party.guests[0]).get("/history")
    assert (history.all("#records"), len(history.all("#games tbody tr"))) == ([], 2)
    assert [bo.get(it["href"]).code for it in history.all("#games a")] == [200] * 4
    assert f",{mode}," in bo.get("/history.csv").response.text


@pytest.mark.parametrize("mode", ["race", "coop"])
def test_a_player_keeps_their_seat_after_a_merge_and_the_round_survives_the_hosts_deletion(
    app, player, time, mode
):
    party = Party(app, "Bo", "Cy", mode=mode)
    games = party.start(time)
    for game in games:
        game.send(f"flag:{game.places(mined=True)[games.index(game)]}")
    connect(party.guests[0], player)
    party.host.post("/data/delete", sure="on")
    assert party.board(player).id == games[1].id
    assert list(party.progress(player)) == ["Bo", "Cy"]
    assert clear(games[1]).status == "won"
    assert party.post("end", player).code == 303
    assert len(player.get("/history").all("#games tbody tr")) == 1


@pytest.mark.sqlite_suffices
def test_making_a_room_asks_three_things_and_unfolds_the_rest_when_refused(player):
    page = player.get("/rooms")
    asked = page.all("#new-room [name]:not(details *, .if-custom *)")
    assert {it["name"] for it in asked} == {"nickname", "mode", "level"}
    assert page.all("details[open]") == []
    refused = player.submit(page["#new-room"], nickname="Ann", minutes="0")
    assert refused["details[open] [name=minutes]"]["value"] == "0"
