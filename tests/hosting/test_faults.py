"""No acknowledged move is lost or applied twice, whatever fails."""

import os
import signal
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from minesweeper.cli import main
from minesweeper.config import Config
from minesweeper.store import Database
from minesweeper.store.database import engines, postgres
from minesweeper.web import create_app
from tests.support.boards import assert_log_gives_snapshot, events_of
from tests.support.http import Remote
from tests.support.needs import sample
from tests.support.postgres import PASSWORD, Cluster
from tests.support.server import wait_for
from tests.support.visitor import Visitor

MOVES = sample(30, thorough=60)


class Load:
    """Four players who flag cell after cell, and repeat a request until it is acknowledged."""

    def __init__(self, port):
        self.port = port
        self.players = {(remote := Remote()).start(port, level="expert"): remote for _ in range(4)}
        self.acknowledged = dict.fromkeys(self.players, 0)
        self.answers = set()
        self.mended = threading.Event()
        self._pool = ThreadPoolExecutor(4)
        self._runs = [self._pool.submit(self._play, game) for game in self.players]
        wait_for(lambda: min(self.acknowledged.values()) >= 10)

    def _play(self, game):
        deadline = time.monotonic() + 90
        while (done := self.acknowledged[game]) < MOVES and time.monotonic() < deadline:
            # Until the fault is over, the last move is only ever sent again, so the load goes on.
            cell = done if self.mended.is_set() else min(done, MOVES - 2)
            status = self.players[game].send(
                self.port, game, cell + 1, [f"flag:{cell // 30},{cell % 30}"]
            )
            self.answers.add(status)
            if status == 200:
                self.acknowledged[game] = cell + 1
            else:
                time.sleep(0.05)

    def finish(self, location):
        self.mended.set()
        for run in self._runs:
            run.result()
        self._pool.shutdown()
        with closing(Database(location)) as db:
            for game in self.players:
                assert [it.cell for it in events_of(db, game)] == list(range(MOVES))
                assert_log_gives_snapshot(db, game)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(
    "how", ["SIGKILL", pytest.param("SIGTERM", marks=pytest.mark.sqlite_suffices)]
)
def test_no_move_is_lost_when_a_server_ends_under_load(serve, new_location, how):
    server = serve(new_location(), whole=how == "SIGTERM")
    load = Load(server.port)
    os.kill(server.process.pid, signal.Signals[how])
    assert server.process.wait(30) == (0 if how == "SIGTERM" else -9)
    assert "Traceback" not in server.output
    assert how == "SIGKILL" or not Path(f"{server.database}-wal").exists()
    acknowledged = dict(load.acknowledged)
    with closing(Database(server.database)) as db:
        assert all(len(events_of(db, game)) >= count for game, count in acknowledged.items())
    serve(server.database, port=server.port)
    load.finish(server.database)
    assert load.answers == {200, None}


@pytest.mark.usefixtures("cluster")
def test_no_move_is_lost_when_postgresql_crashes_under_load(serve):
    with Cluster() as own:
        server = serve(own.create_database("games"))
        load = Load(server.port)
        own.stop()
        wait_for(lambda: 503 in load.answers)
        assert Remote().ask(server.port, "GET", "/healthz").status == 503
        own.start()
        load.finish(server.database)
        assert Remote().ask(server.port, "GET", "/healthz").status == 200
    assert load.answers == {200, 503}
    assert PASSWORD not in server.output
    assert "Traceback" not in server.output


def test_a_connection_that_was_dropped_while_idle_is_replaced_unnoticed(cluster, monkeypatch):
    monkeypatch.setattr(postgres, "PING_AFTER_SECONDS", 0)
    location = cluster.create_database("dropped")
    game = Visitor(create_app(Config(database=location))).paste()
    with closing(Database(location)) as other, other.write() as tx:
        others = "datname = 'dropped' AND pid != pg_backend_pid()"
        end = f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {others}"
        assert tx.exec_driver_sql(end).all()
    assert game.send("flag:0,0").cells == {"0,0": "flag"}


def test_two_processes_start_together_and_race_on_one_game(serve, new_location):
    location = new_location()
    servers = [serve(location, wait=False) for _ in range(2)]
    for server in servers:
        server.wait()
    player = Remote()
    game = player.start(servers[0].port, level="expert")

    def play(page, server):
        """Each page's requests go to both servers, as a retry would."""
        moves = ["reveal:8,15", *(f"flag:{page},{col}" for col in range(30))]
        return {
            player.send(server.port, game, n, [it], f"p{page}") for n, it in enumerate(moves, 1)
        }

    def daily_board(server):
        page = Remote().ask(server.port, "GET", "/daily")
        assert page.status == 200

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, [0, 0, 1, 1], servers * 2)) == [{200}] * 4
        list(pool.map(daily_board, servers * 2))
    with closing(Database(location)) as db:
        flags = [it.cell for it in events_of(db, game) if it.kind == "flag"]
        assert len(events_of(db, game)) == 62
        assert sorted(flags, key=lambda cell: cell // 30) == list(range(60))
        assert_log_gives_snapshot(db, game)
        with db.read() as tx:
            assert tx.exec_driver_sql("SELECT count(*) FROM daily_boards").scalar() == 3


def test_a_locked_database_is_a_503_until_it_is_free(new_location, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 1)
    location = new_location()
    game = Visitor(create_app(Config(database=location))).paste()
    with closing(Database(location)) as other, other.write() as tx:
        tx.exec_driver_sql("UPDATE game_states SET version = version")
        refused = game.send("flag:0,0")
        assert (refused.code, refused.response.headers["Retry-After"]) == (503, "1")
        if location.startswith("postgresql"):
            tx.exec_driver_sql("LOCK TABLE events IN SHARE MODE")
        assert game.visitor.get("/healthz").code == 503
    assert game.visitor.get("/healthz").code == 200
    assert game.send("flag:0,0").cells == {"0,0": "flag"}


def test_a_full_database_is_a_503_until_there_is_room(tmp_path):
    app = create_app(Config(database=str(tmp_path / "games.db")))
    db, game = app.extensions["minesweeper"].db, Visitor(app).paste()

    def no_more_pages(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")

    with db.at_length() as tx:
        tx.exec_driver_sql("VACUUM")  # Migrations leave free pages.
    db.close()
    event.listen(db._engine, "connect", no_more_pages)
    moves = ["flag:0,0"] * 499
    assert game.send(*moves).code == 503
    assert events_of(db, game.id) == []
    assert game.visitor.get("/healthz").code == 503
    event.remove(db._engine, "connect", no_more_pages)
    db.close()
    assert game.visitor.get("/healthz").code == 200
    assert game.send(*moves).cells == {"0,0": "flag"}
    assert_log_gives_snapshot(db, game.id)


def test_a_backup_of_a_live_database_is_whole(serve, tmp_path):
    server, copy = serve(), tmp_path / "copy.db"
    load = Load(server.port)
    acknowledged = dict(load.acknowledged)
    assert main(["backup", str(copy), "--database", server.database]) == 0
    load.finish(server.database)
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    restored = serve(copy)
    with closing(Database(str(copy))) as db:
        for game, player in load.players.items():
            assert len(events_of(db, game)) >= acknowledged[game]
            assert_log_gives_snapshot(db, game)
            assert player.ask(restored.port, "GET", f"/games/{game}").status == 200
