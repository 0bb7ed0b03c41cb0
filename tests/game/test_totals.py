"""The stored totals always equal a recount of the games."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.play.game import records
from minesweeper.store import history
from tests.support.boards import stored
from tests.support.needs import sample
from tests.support.visitor import Visitor, connect


def stored_and_recounted(db, game):
    """Both, as played, won, streak and longest streak."""
    player_id = stored(db, game.id).player_id
    with db.read() as tx:
        before = history.totals_of(tx, player_id)
    after = records.recount(db, player_id)
    assert before == after
    [it] = after
    return it.played, it.won, it.streak, it.best_streak


def begin(visitor):
    game = visitor.deal("expert")
    game.send("reveal:8,8")
    return game


def end(game, how):
    moves = [f"reveal:{place}" for place in game.places(mined=how == "lose")]
    return game.send(*(["hint"] if how == "assisted" else []), *moves)


STEPS = st.tuples(
    st.sampled_from(["start", "start", "win", "win", "assisted", "lose"]),
    st.integers(0, 5),
    st.sampled_from([0, 0, 1, -30]),
)


@pytest.mark.sqlite_suffices
@settings(max_examples=sample(10, thorough=20))
@given(st.lists(STEPS, min_size=3, max_size=12))
def test_every_result_counts_in_the_order_that_games_end(app, db, time, steps):
    player = Visitor(app)
    first = latest = begin(player)
    unfinished, played, won, streak, longest = [first], 1, 0, 0, 0
    for what, which, seconds in steps:
        time.advance(max(seconds, 0))
        time.set_back(max(-seconds, 0))
        if what == "start" or not unfinished:
            played, streak = played + 1, 0 if latest in unfinished else streak
            unfinished.append(latest := begin(player))
        else:
            end(unfinished.pop(which % len(unfinished)), what)
            won, streak = won + (what != "lose"), streak + 1 if what == "win" else 0
            longest = max(longest, streak)
    assert stored_and_recounted(db, first) == (played, won, streak, longest)


@pytest.mark.parametrize("held", ["note_result", "recount"])
def test_a_win_and_a_merge_at_once_give_the_right_totals(app, db, monkeypatch, held):
    """One of the two is held in the middle while the other arrives."""
    owner, device, same_device = Visitor(app), Visitor(app), Visitor(app)
    end(begin(owner), "win")
    end(begin(device), "win")
    game = begin(device)
    cookie = device.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    same_device.client.set_cookie(cookie.key, cookie.value)
    owner.post("/data/link")
    link = owner.get("/data")["input[readonly]"]["value"]
    inside, real = threading.Event(), getattr(records, held)

    def slowly(*arguments):
        inside.set()
        threading.Event().wait(0.3)
        return real(*arguments)

    jobs = {"note_result": lambda: end(game, "win"), "recount": lambda: same_device.post(link)}
    with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(records, held, slowly)
        first = pool.submit(jobs.pop(held))
        assert inside.wait(60)
        second = pool.submit(*jobs.values())
        assert {first.result().code, second.result().code} == {200, 303}
    assert stored_and_recounted(db, game) == (3, 3, 3, 3)


def test_totals_stay_right_for_games_that_end_after_a_merge(app, player, db, time):
    phone = Visitor(app)
    left = begin(phone)
    time.advance(1)
    end(begin(player), "win")
    connect(phone, player)
    time.set_back(60)
    end(left, "lose")
    end(begin(phone), "win")
    assert stored_and_recounted(db, left) == (3, 2, 1, 1)
