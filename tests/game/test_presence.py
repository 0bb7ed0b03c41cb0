"""An unranked game's clock runs exactly while some page of its player shows the board."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import solver
from minesweeper.play.game import game_clock
from tests.support.boards import assert_log_gives_snapshot, events_of
from tests.support.needs import sample
from tests.support.visitor import Visitor, connect

pytestmark = pytest.mark.sqlite_suffices


@pytest.fixture
def page(player, time):
    """An expert game in view, just after its first reveal."""
    opened = player.deal("expert").in_browser(time)
    opened.send("back", "reveal:8,8")
    return opened


def final_time(page):
    return float(page.win().stats["time"])


def test_a_page_that_is_never_in_view_does_not_affect_the_clock(page, time):
    page.stay(10)
    page.in_browser(time).send()
    page.stay(8)
    assert (page.look().status, final_time(page)) == ("playing", 18)


def test_another_device_that_looks_in_and_leaves_takes_no_time_away(app, player, page, time):
    phone = Visitor(app)
    connect(phone, player)
    time.advance(1)
    glance = page.in_browser(time, phone)
    glance.send("back")
    time.advance(1)
    phone.deal()
    glance.send("away")
    time.advance(16)
    assert final_time(page) == 18


def test_a_page_that_closed_while_the_server_was_down_reports_late(player, page, time):
    page.stay(20)
    time.advance(58)
    page.do("away")
    time.advance(days=1)
    successor = page.in_browser(time)
    successor.send("back")
    successor.stay(10)
    page.send()
    assert successor.send().text("#clock") == "88"
    assert final_time(successor) == 88


@pytest.mark.parametrize("absence", [1, 10, 86400])
def test_a_crash_costs_less_than_15_seconds_and_never_shortens_the_time(page, time, absence):
    page.stay(20)
    time.advance(4 + absence)
    successor = page.in_browser(time)
    successor.send("back")
    assert 24 <= final_time(successor) < 24 + 15


def test_a_pause_that_arrives_late_is_stored_as_it_was_made(player, page, time):
    time.advance(12)
    page.do("pause", "away")
    time.advance(300)
    answer = page.send()
    assert (answer.status, answer.text("#clock")) == ("paused", "12")
    assert "12.00" in player.get("/history").text("#games")


def test_moves_that_arrive_together_keep_their_own_times(page, time, db):
    for seconds, place in zip((1, 0.25, 20), page.places(mined=True), strict=False):
        time.advance(seconds)
        page.do(f"flag:{place}")
    time.advance(40)
    page.send()
    assert [event.clock for event in events_of(db, page.id)] == [0, 1000, 1250, 21250]


def test_a_paused_board_takes_no_moves(page, time):
    flag = f"flag:{page.places(mined=True)[0]}"
    page.send("pause", "away", flag, "hint")
    page.in_browser(time).send(flag)
    resumed = page.play("resume", "back")
    assert (resumed.text("#mines-left"), "Assisted" in resumed.text("#caption")) == ("99", False)


def test_a_page_that_has_not_heard_of_a_pause_loses_neither_moves_nor_time(page, time, db):
    other = page.in_browser(time)
    other.send("back")
    time.advance(2)
    other.send("pause", "away")
    time.advance(3)
    answer = page.send(f"flag:{page.places(mined=True)[0]}")
    assert (answer.status, set(answer.cells.values())) == ("paused", {"hidden"})
    page.send("away")
    time.advance(100)
    assert page.send("resume", "back").text("#mines-left") == "98"
    assert final_time(page) == 5
    assert_log_gives_snapshot(db, page.id)


def test_a_report_that_arrives_after_away_does_not_restart_the_clock(page, time):
    time.advance(3)
    late = page.next, page.version, page.now
    page.send("away")
    time.advance(60)
    page.post_batch([], late[0], late[1], at=late[2])
    assert page.look().text("#clock") == "3"


def test_stamps_are_bounded_by_the_servers_times(page, time):
    page.stay(10)
    for stamp, clock in (1, 10_000), (10**15 - 1, 10_000 + game_clock.SLACK):
        answer = page.post_batch([f"flag:0,0@{stamp}"], page.next, page.version)
        page.next += 1
        assert answer["#clock"]["data-ms"] == str(clock)


@pytest.mark.parametrize(("seconds", "unseen"), [(5, False), (3600, False), (2, True), (60, True)])
def test_setting_the_system_clock_back_does_not_change_a_games_time(page, time, seconds, unseen):
    page.stay(10)
    time.set_back(seconds, unseen=unseen)
    page.stay(10)
    page.send("away")
    successor = page.in_browser(time)
    successor.send("back")
    successor.stay(10)
    assert final_time(successor) == 30


def test_clocks_that_differ_by_two_seconds_do_not_change_a_games_time(page, time):
    for n in range(1, 9):
        time.set_back(2 if n % 2 else -2, unseen=True)
        time.advance(1)
        assert page.send()["#clock"]["data-ms"] == str(n * 1000)


def test_a_pages_report_of_its_time_does_not_run_the_solver_again(page, monkeypatch):
    page.send("show-odds", "hint")
    monkeypatch.delattr(solver, "odds")
    assert page.send().all("#advice, button") == []


@settings(max_examples=sample(15, thorough=25))
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 40), st.booleans()), max_size=12))
def test_the_clock_counts_the_time_that_any_page_was_in_view(player, time, turns):
    """Each turn waits, shows or hides one page, and may find the server out of reach."""
    game = player.paste()
    pages = [game.in_browser(time) for _ in range(3)]
    pages[0].send("back", "reveal:0,0")
    in_view, expected = {0}, 0
    for number, seconds, reachable in turns:
        time.advance(seconds)
        expected += seconds if in_view else 0
        in_view ^= {number}
        pages[number].do("back" if number in in_view else "away")
        if reachable:
            pages[number].send()
    for one in pages:
        one.send()
    assert final_time(pages[0]) == expected
