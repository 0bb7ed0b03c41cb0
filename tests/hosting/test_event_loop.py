"""Moves that run on the event loop, and a server that cannot keep up with them."""

import asyncio
import gc
import sqlite3
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from contextvars import ContextVar

import pytest
from werkzeug.test import EnvironBuilder

from minesweeper import waiting
from minesweeper.store import Database, tables
from minesweeper.store.database import syncing
from minesweeper.web.guards.limits import IS_FULL
from minesweeper.web.server import crowding
from tests.support.http import Remote
from tests.support.loop import run_to_end
from tests.support.visitor import HTMX, Visitor


def on_loop(*functions):
    """Runs the functions together on one event loop, and returns what each returned or raised."""

    async def together():
        calls = [waiting.Runner().call(it) for it in functions]
        return await asyncio.gather(*calls, return_exceptions=True)

    return run_to_end(together())


def test_a_function_that_waits_lets_the_next_one_run_and_keeps_its_own_context():
    future, name = Future(), ContextVar("name")

    def first():
        name.set("first")
        waiting.wait(future)
        return future.result(0), name.get()

    def second():
        name.set("second")
        future.set_result("done")
        raise KeyError

    result, error = on_loop(first, second)
    assert (result, type(error)) == (("done", "first"), KeyError)


def test_a_wait_that_runs_out_leaves_its_future_for_others():
    future = Future()
    assert on_loop(lambda: waiting.wait(future, 0.001)) == [None]
    assert not future.done()


def test_work_in_a_thread_does_not_stop_the_loop_and_has_the_callers_context():
    name, loop_has_run = ContextVar("name"), threading.Event()

    def first():
        name.set("first")
        return waiting.in_thread(lambda: (loop_has_run.wait(30), name.get()))

    assert on_loop(first, loop_has_run.set) == [(True, "first"), None]


def test_moves_that_wait_for_a_locked_database_stop_no_other_request(serve):
    server, player = serve(), Remote()
    game = player.start(server.port)
    with closing(sqlite3.connect(server.database)) as other, ThreadPoolExecutor(4) as pool:
        other.execute("BEGIN IMMEDIATE")
        moves = [pool.submit(player.send, server.port, game, 1, ["flag:0,0"]) for _ in range(4)]
        answered = 0
        while not any(it.done() for it in moves) and answered < 10:
            answered += Remote().ask(server.port, "GET", "/favicon.ico").status == 302
        assert answered == 10
    assert player.send(server.port, game, 1, ["flag:0,0"]) == 200


@pytest.mark.parametrize("is_quick", [True, False])
def test_moves_on_the_loop_share_a_sync_which_a_slow_disk_gets_on_a_thread(
    tmp_path, monkeypatch, is_quick
):
    threads = []
    monkeypatch.setattr(syncing, "QUICK_SECONDS", 600 if is_quick else -1)
    monkeypatch.setattr(syncing, "sync_file", lambda _: threads.append(threading.get_ident()))

    def write():
        with db.write() as tx:
            tx.execute(tables.probes.insert(), {"filler": b""})
        return threading.get_ident(), len(threads)

    with closing(Database(str(tmp_path / "games.db"))) as db:
        db.prepare()
        threads.clear()
        [(loop, synced_before_answer)] = set(on_loop(write, write, write))
    assert (synced_before_answer, [it == loop for it in threads]) == (1, [is_quick])


@pytest.mark.sqlite_suffices
def test_a_move_leaves_the_garbage_collector_nothing_to_find(app, player):
    """In a crowd, each collection would stop the loop."""
    game = player.paste()
    game.send("reveal:0,0", "flag:2,0")
    cookie = player.get(game.url).response.request.headers["Cookie"]
    statuses = []

    def garbage_of(done):
        fields = {"page": game.page_id, "first": done + 1, "version": done, "moves": "flag:2,0"}
        headers = HTMX | {"Cookie": cookie}
        request = EnvironBuilder(f"{game.url}/moves", method="POST", data=fields, headers=headers)
        environ = request.get_environ()
        gc.collect()
        app(environ, lambda status, _headers: statuses.append(status))
        return gc.collect()

    gc.disable()
    try:
        # Another thread may leave garbage meanwhile, but hardly every time.
        assert 0 in map(garbage_of, range(2, 22))
    finally:
        gc.enable()
    assert set(statuses) == {"200 OK"}


def test_the_server_is_full_only_while_many_moves_are_slow(monkeypatch):
    now, crowd = [100.0], crowding.Crowding()
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    def is_full_after(moves, seconds):
        for _ in range(moves):
            crowd.note_answer(arrived=now[0] - seconds)
        return crowd.is_full

    assert [is_full_after(5000, 0.1), is_full_after(299, 1), is_full_after(1, 1)] == [0, 0, 1]
    now[0] += 6
    assert not is_full_after(1, 1)


@pytest.mark.sqlite_suffices
def test_a_full_server_refuses_newcomers_with_a_page_that_retries_and_players_play_on(app, player):
    game, newcomer = player.paste(), Visitor(app)
    for visitor in player, newcomer:
        visitor.client.environ_base[IS_FULL] = True
    refused = newcomer.get("/")
    assert (refused.code, refused.response.headers["Refresh"]) == (503, "15")
    assert "The server is full" in refused.response.text
    assert game.send("flag:0,0").cells == {"0,0": "flag"}
    assert player.post("/games", level="expert").code == 303
    del newcomer.client.environ_base[IS_FULL]
    assert newcomer.get("/").code == 200
