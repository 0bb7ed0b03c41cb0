"""Solver work is done once, and a board never waits for it."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.play.game import practice, update
from minesweeper.play.replays import replays, review
from minesweeper.rules.events import Event
from minesweeper.rules.minefield import Minefield, Move
from minesweeper.runtime import jobs, pools, workers
from minesweeper.web import metered
from minesweeper.web.guards import limits
from tests.support.boards import SMALL, assert_log_gives_snapshot, layout_of, stored
from tests.support.server import wait_for
from tests.support.visitor import Visitor


def replay_url(page):
    return page["#banner a.button[href*=replays]"]["href"]


@pytest.fixture
def backlog(monkeypatch, no_shortcuts):
    """The workers are busy. Calling this does the jobs that they were given, and counts them."""
    queued = []

    def submit(_pool, call):
        queued.append((future := Future(), call))
        return future

    def work_off():
        done = [future.set_result(pools._timed(call)) for future, call in queued]
        queued.clear()
        return len(done)

    monkeypatch.setattr(pools.Pool, "submit", submit)
    monkeypatch.setattr(pools.Pool, "spare", 0)
    monkeypatch.setitem(workers.SHORT_PATIENCE, False, 0)
    return work_off


def ask_again(game):
    return game.post_batch([], game.next, game.version, awaits="advice")


def test_odds_that_must_queue_are_announced_and_then_follow(player, backlog):
    game = player.paste()
    answer = game.send("reveal:0,0", "show-odds")
    assert (answer.cells["0,0"], answer["#advice"]["data-later"]) == ("0", "1")
    assert "odds will follow" in answer.text("#advice")
    assert ask_again(game).cells == {}
    assert backlog() == 1
    answer = ask_again(game)
    assert (len(answer.all("[data-odds]")), answer.all("[data-later]")) == (9, [])

    # Figures that no longer hold are taken away meanwhile.
    answer = game.send("reveal:3,0")
    assert (len(answer.cells), answer.all("[data-odds]")) == (9, [])


def test_a_loss_is_shown_at_once_and_its_verdict_follows(player, backlog):
    game = player.paste()
    answer = game.send("reveal:0,0", "reveal:2,0")
    assert (answer.status, player.get("/").status) == ("lost", "lost")
    assert "verdict on this move will follow" in answer.text("#verdict")
    assert backlog() == 1
    answer = ask_again(game)
    assert "this cell was a mine." in answer.all("#verdict")[-1].text
    assert answer.all("#lesson")[-1].text == "Lesson: Sure mines"
    assert answer.text("#said").startswith("The highlighted number shows")
    assert backlog() == 0


def test_a_review_that_takes_long_says_so_and_the_page_asks_again(player, backlog, monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0)
    url = replay_url(player.paste().win())
    waiting = player.get(url)
    assert (waiting.code, waiting.response.headers["Refresh"]) == (503, "1")
    assert backlog() == 1
    assert player.get(url).code == 200


def test_a_crowd_at_one_replay_shares_one_review_which_is_kept(app, player, backlog, monkeypatch):
    url, kept = replay_url(player.paste().win()) + "?step=99", app.extensions["minesweeper"]
    waiting, real = threading.Semaphore(0), workers.waiting.wait
    monkeypatch.setattr(workers.waiting, "wait", lambda *given: (waiting.release(), real(*given)))
    with ThreadPoolExecutor(5) as pool:
        views = [pool.submit(Visitor(app).get, url) for _ in range(5)]
        assert all(waiting.acquire(timeout=60) for _ in views)
        assert player.get("/history").code == 200
        assert wait_for(backlog) == 1
    kept.workers = workers.Workers()
    assert {it.result().response.text for it in views} == {Visitor(app).get(url).response.text}
    assert backlog() == 0


def test_a_review_is_unpacked_before_its_write_and_written_once(player, db, monkeypatch):
    (game := player.paste()).win()
    steps, write, unpack = [], db.write, review.Review.unpack
    monkeypatch.setattr(db, "write", lambda **how: steps.append("write") or write(**how))
    monkeypatch.setattr(review.Review, "unpack", lambda *it: steps.append("unpack") or unpack(*it))
    with player.app.test_request_context():
        assert replays.review_some(db, [game.id] * 3, metered.solve, seconds=600) == 0
    assert steps == ["unpack", "write"]


def test_a_review_of_another_format_is_made_again(app, player, jobs_done, monkeypatch):
    url = replay_url(player.paste().win()) + "?step=99"
    for format_ in 1, 1, 2, 2:
        monkeypatch.setattr(review, "FORMAT", format_)
        app.extensions["minesweeper"].workers = workers.Workers()
        assert player.get(url).code == 200
    assert jobs_done == ["packed_review"] * 2


def test_a_kept_review_explains_a_blunder_by_the_number_that_the_verdict_marked(player):
    lost = player.paste().play("reveal:0,0", "reveal:2,0")
    page = player.get(replay_url(lost) + "?step=1")
    assert page.text("#advice").startswith("Next, move 2. That was provably a mine. This 1 touches")
    assert page.marks == lost.marks | {"2,0": "mine"}


@pytest.mark.usefixtures("no_shortcuts")
def test_a_spent_share_only_puts_advice_off_and_large_jobs_have_their_own(app, monkeypatch):
    for limit in limits.SOLVING_PER_PLAYER[False], limits.SOLVING_PER_ADDRESS[True]:
        monkeypatch.setattr(limit, "amount", 1)
    monkeypatch.setattr(jobs, "MOST_EVENTS", 5)
    urls = [replay_url(Visitor(app).paste().win()) for _ in range(2)]
    assert [Visitor(app).get(url).code for url in urls] == [429, 429]

    greedy, classmate = Visitor(app).paste(), Visitor(app).paste()
    assert greedy.send("reveal:0,0", "hint").marks
    answer = greedy.send("reveal:2,0")
    assert (answer.status, greedy.visitor.get("/").status) == ("lost", "lost")
    assert f"goes on in {answer['#advice']['data-later']} s" in answer.text("#verdict")
    assert "was a mine" in classmate.send("reveal:0,0", "reveal:2,0").text("#verdict")


def test_with_odds_on_an_answer_holds_only_what_changed(player, jobs_done):
    game = player.deal("expert", no_guess="on")
    game.send("reveal:8,8", "show-odds")
    mine, safe = game.places(mined=True)[0], game.places(mined=False)[0]
    flagged = game.send(f"flag:{mine}")
    assert (flagged.cells, "risk" in flagged["button"]["aria-label"]) == ({mine: "flag"}, True)
    assert jobs_done == ["lay_mines", "shown_odds"]
    before = {str(it) for it in game.look().all("[name=cell]")}
    sent = {str(it) for it in game.send(f"reveal:{safe}").all("[name=cell]")}
    assert sent == {str(it) for it in game.look().all("[name=cell]")} - before


def test_a_mark_that_came_and_went_is_cleared_when_requests_overlap(player):
    game = player.paste()
    game.send("reveal:0,0", "show-odds")
    hinted = game.post_batch(["hint"], 3, version=2)
    cleared = game.post_batch(["hint", "flag:4,4"], 3, version=2)
    assert (cleared.cells.keys(), cleared.marks) == ({"4,4", *hinted.marks}, {})
    assert hinted.marks


def test_the_take_back_of_a_game_at_its_limit_can_be_played(player, db, monkeypatch):
    for module in update, practice:
        monkeypatch.setattr(module, "MOVES_PER_GAME", 100)
    monkeypatch.setattr(practice, "LONGEST_COPY", 10)
    lost = player.paste()
    before = lost.play("reveal:0,0", *["flag:4,4"] * 97, "reveal:0,0")
    assert lost.send("reveal:2,0").status == "lost"
    game = player.enter(player.post(f"{lost.url}/take-back"))
    assert (game.look().picture, stored(db, game.id).version) == (before.picture, 3)
    assert game.play("flag:4,4").status == "playing"
    assert game.win().status == "won"
    assert_log_gives_snapshot(db, game.id)


@settings(max_examples=200)
@given(st.lists(st.tuples(st.sampled_from(Move), st.sampled_from([0, 5, 6, 10, 15, 16, 20]))))
def test_the_essential_moves_give_the_same_position(moves):
    def after(log):
        minefield = Minefield.new((layout := layout_of(SMALL)).size, layout, flag_win=False)
        for event in log:
            minefield.play(event.kind, event.cell)
        return minefield

    log = [Event(n // 3, n // 3, 0, *move) for n, move in enumerate(moves)]
    assert after(practice.essential(after([]), log)) == after(log)
