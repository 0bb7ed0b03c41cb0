import pytest

from minesweeper.model.room import Ending, RoomOptions
from minesweeper.web.rooms.forms import RoomForm
from tests.support.boards import assert_log_gives_snapshot
from tests.support.room import Party, clear
from tests.support.visitor import Visitor

pytestmark = pytest.mark.sqlite_suffices


def test_a_room_made_with_the_form_has_a_time_limit_that_suits_its_board(app):
    ending = Visitor(app).get("/rooms")["#new-room [name=ending][checked]"]["value"]
    party = Party(app, level="expert", ending=ending, minutes="")
    assert party.look().text("#room-state") == "Race · Expert · 15 min"


def test_a_quick_finish_does_not_shorten_a_time_limit_which_stops_the_clocks(app, time):
    party = Party(app, "Bo", minutes="2")
    quick, slow = party.start(time)
    assert party.look().text("#room-state") == "Time left: 2:00"
    time.advance(6)
    clear(quick)
    time.advance(113)
    assert party.look().text("#room-state") == "Time left: 0:01"
    time.advance(30)
    assert party.look().all("#results")
    assert slow.visitor.get(slow.url).stats["time"] == "120.00"


@pytest.mark.parametrize(("ending", "closes"), [("time", 120), ("first", 66)])
@pytest.mark.parametrize(("late", "status"), [(-1, "won"), (0, "lost"), (30, "lost")])
def test_a_finish_after_the_closing_time_does_not_count_though_nobody_follows_the_room(
    app, db, time, ending, closes, late, status
):
    party = Party(app, "Bo", ending=ending, minutes="2")
    quick, slow = party.start(time)
    time.advance(6)
    clear(quick)
    time.advance(closes + late - 6)
    assert clear(slow).status == status
    assert slow.visitor.get(slow.url).stats["time"] == f"{closes + min(late, 0)}.00"
    assert ("+8" in party.results()[1]) == (status == "won")
    assert_log_gives_snapshot(db, slow.id)


@pytest.mark.parametrize("ending", ["time", "all"])
def test_a_round_waits_for_the_last_racer_and_no_longer(app, time, ending):
    party = Party(app, "Bo", ending=ending)
    quick, slow = party.start(time)
    clear(quick)
    time.advance(400 if ending == "time" else 4000)
    assert party.look().all("#results") == []
    assert (clear(slow).status, len(party.results())) == ("won", 2)


@pytest.mark.parametrize(("finish", "left"), [(10, "1:00"), (100, "0:20")])
def test_with_both_a_first_finish_and_a_limit_the_earlier_closes_the_round(
    app, time, monkeypatch, finish, left
):
    both = RoomOptions(ending=Ending.FIRST_FINISH, minutes=2)
    monkeypatch.setattr(RoomForm, "options", lambda _: both)
    party = Party(app, "Bo")
    quick, _ = party.start(time)
    time.advance(finish)
    clear(quick)
    assert party.look().text("#room-state") == f"Time left: {left}"


def test_a_team_has_no_time_limit(app, time):
    party = Party(app, mode="coop", ending="time", minutes="1")
    game = party.start(time)[0]
    time.advance(70)
    assert (party.look().text("#room-state"), game.look().status) == ("", "playing")


def test_the_hosts_form_keeps_the_ending_for_the_next_round(app):
    party = Party(app, ending="time", minutes="12")
    shown = party.look().all("#start-round :is([name=ending][checked], [name=minutes])")
    assert [it["value"] for it in shown] == ["time", "12"]


@pytest.mark.parametrize("minutes", ["0", "61", "1.5", "-1", "²", "9" * 20])
def test_a_bad_time_limit_is_refused_with_what_is_allowed(app, minutes):
    page = Visitor(app).post("/rooms", nickname="Ann", ending="time", minutes=minutes)
    assert (page.code, page.text(".error")) == (
        422,
        "The time limit is from 1 to 60 whole minutes.",
    )


def test_an_unknown_ending_is_refused_with_those_allowed(app):
    page = Visitor(app).post("/rooms", nickname="Ann", ending="never")
    assert (page.code, page.text(".error")) == (422, "“ending” must be one of: time, first, all.")


def test_a_screen_reader_does_not_tell_a_racer_who_finishes_second_that_they_won(app, time):
    quick, slow = Party(app, "Bo", ending="all").start(time)
    clear(quick)
    time.advance(7)
    assert clear(slow).text("#said") == "You cleared the board in 7.00 seconds."
