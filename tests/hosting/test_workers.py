"""Real worker processes, and jobs that kill them."""

import os
from functools import partial

import psutil
import pytest

from minesweeper.play.game import advice
from minesweeper.play.history import import_tasks
from minesweeper.play.replays import replays
from minesweeper.runtime import pools
from minesweeper.runtime.pools import Pool, WorkerDiedError
from tests.support.replay_files import bring, evf
from tests.support.server import wait_for

DIE = partial(os._exit, 1)


@pytest.fixture
def pool():
    return Pool(2, niceness=0, idle_seconds=5)


def test_a_job_that_kills_its_workers_fails_alone_and_the_pool_recovers(pool, tmp_path, caplog):
    gate, runs = tmp_path / "gate", tmp_path / "runs"
    waits = f"import os, time\nopen({str(runs)!r}, 'a').write('x')\n"
    waits += f"while not os.path.exists({str(gate)!r}): time.sleep(0.01)"
    running = pool.submit(partial(exec, waits))
    try:
        deadly, *queued = (pool.submit(it) for it in (DIE, os.getpid, os.getpid))
        assert isinstance(deadly.result(120).error, WorkerDiedError)
    finally:
        gate.touch()
    assert (running.result(120).error, runs.read_text()) == (None, "x")
    for job in *queued, pool.submit(os.getpid):
        assert job.result(120).result not in (None, os.getpid())
    assert caplog.text.count("A worker process has failed") == 2


def test_the_death_of_a_worker_that_replaced_an_idle_one_is_noticed(tmp_path):
    pool, note = Pool(1, niceness=0, idle_seconds=0.2), tmp_path / "pid"
    first = pool.submit(os.getpid).result(120).result
    wait_for(lambda: not psutil.pid_exists(first))
    waits_once = f"""
import os, pathlib, time
if not (note := pathlib.Path({str(note)!r})).exists():
    note.write_text(str(os.getpid()))
    time.sleep(120)
"""
    job = pool.submit(partial(exec, waits_once, {}))
    psutil.Process(int(wait_for(lambda: note.exists() and note.read_text()))).kill()
    assert job.result(60).error is None


def test_while_no_process_can_be_started_jobs_fail_and_never_run_here(pool, monkeypatch, caplog):
    def refuse(*_, **__):
        raise OSError("no semaphores here")

    with monkeypatch.context() as patch:
        patch.setattr(pools.loky, "ProcessPoolExecutor", refuse)
        assert isinstance(pool.submit(os.getpid).result(120).error, WorkerDiedError)
    assert "no semaphores here" in caplog.text
    assert pool.submit(os.getpid).result(120).result not in (None, os.getpid())


def test_a_review_that_kills_its_workers_says_so_and_can_be_had_later(player, monkeypatch):
    url = player.paste().win()["#banner a.button[href*=replays]"]["href"]
    with monkeypatch.context() as patch:
        patch.setattr(replays, "_prepare", lambda *_: DIE)
        failed = player.get(url)
    assert (failed.code, "its solver stopped twice" in failed.response.text) == (503, True)
    assert player.get(url).code == 200


@pytest.fixture
def deadly(monkeypatch):
    """Jobs run here, and one that calls this fails as if it had killed two workers."""

    def die():
        raise WorkerDiedError

    monkeypatch.setattr(pools._Worker, "run", lambda _, call: pools._timed(call))
    return die


def test_a_loss_is_shown_though_its_verdict_kills_workers(player, deadly, monkeypatch):
    monkeypatch.setattr(advice, "judge_reveal", lambda *_: deadly())
    answer = player.paste().send("reveal:0,0", "reveal:2,0")
    assert (answer.status, "its solver stopped twice" in answer.text("#verdict")) == ("lost", True)


def test_only_the_file_that_kills_workers_is_refused(player, deadly, monkeypatch):
    real = import_tasks.read_game
    monkeypatch.setattr(
        import_tasks, "read_game", lambda it: deadly() if it == b"bad" else real(it)
    )
    report = bring(player, b"bad", evf())
    assert "its solver stopped twice" in report.text("li[data-outcome=refused]")
    assert len(report.all("li[data-outcome=added]")) == 1


def test_a_review_that_kills_workers_holds_up_no_other(player, db, deadly):
    games = [player.paste() for _ in range(2)]
    for game in games:
        game.win()

    def solve(job):
        return deadly() if job.game.id == games[0].id else job.prepare()()

    assert replays.review_some(db, [it.id for it in games], solve, seconds=600) == 0
