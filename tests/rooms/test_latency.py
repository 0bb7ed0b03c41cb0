"""A racer's time runs between their page's stamps, as far as those can be believed."""

import pytest

from tests.support.boards import assert_log_gives_snapshot
from tests.support.room import Party

pytestmark = pytest.mark.sqlite_suffices


@pytest.fixture
def game(app, time):
    return Party(app, "Bo", ending="all").start(time)[0]


def finish(game, stamp):
    return game.send(*(f"reveal:{it}@{stamp}" for it in game.places(mined=False))).stats["time"]


@pytest.mark.parametrize(
    ("opened", "finished", "seconds"),
    [
        (150, 10_150, "10.00"),  # What a page sends over 150 ms of latency.
        (0, 10_300, "10.30"),
        (-2000, 10_300, "10.30"),
        (9000, 9001, "9.80"),  # Forged at both ends.
        (0, 1, "10.05"),
        (0, 20_000, "20.00"),
    ],
)
def test_stamps_take_at_most_a_quarter_second_off_each_end(
    db, game, time, opened, finished, seconds
):
    start = time.now
    time.advance(10.3)
    game.send(f"opened@{start + opened}")
    assert finish(game, start + finished) == seconds
    assert_log_gives_snapshot(db, game.id)


def test_saying_again_that_the_board_has_opened_gains_nothing_more(game, time):
    start = time.now
    for _ in range(5):
        time.advance(2)
        game.another_tab().send(f"opened@{time.now}")
    assert finish(game, start + 10_000) == "9.75"


def test_a_racer_who_has_moved_cannot_move_their_start(game, time):
    game.send(f"reveal:{game.places(mined=True)[0]}")
    time.advance(12)
    game.send(f"opened@{time.now}")
    assert finish(game, time.now) == "12.00"


def test_the_daily_believes_no_stamp(player, time):
    game, start = player.enter(player.post("/daily/2027-01-15/beginner")), time.now
    game.look()
    time.advance(10)
    game.send(f"opened@{start + 200}")
    assert finish(game, start + 9900) == "10.00"


@pytest.mark.parametrize(
    ("early", "wait"), [(150, "9.85"), (0, "10.0"), (4000, "9.75"), (-4000, "10.0")]
)
def test_the_wait_after_a_mine_runs_from_the_click_as_far_as_its_stamp_is_believed(
    game, time, early, wait
):
    time.advance(5)
    game.send(f"reveal:{game.places(mined=True)[0]}@{time.now - early}")
    assert game.look()["#advice"]["data-later"] == wait
