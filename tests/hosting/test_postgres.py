"""PostgreSQL as hosts have it: frozen, behind a pooler, and with settings of their own."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from minesweeper.config import Config
from minesweeper.store import Database
from minesweeper.store.database import postgres
from minesweeper.web import create_app
from tests.support.needs import missing
from tests.support.visitor import Visitor


def test_a_frozen_server_is_a_503_until_it_thaws(cluster, monkeypatch):
    location = cluster.create_database("frozen")
    game = Visitor(app := create_app(Config(database=f"{location}?connect_timeout=2"))).paste()
    db = app.extensions["minesweeper"].db
    with db.read() as one, db.read() as other:
        for tx in one, other:
            tx.connection.dbapi_connection.answer_seconds = 0.2
    monkeypatch.setattr(postgres, "PING_SECONDS", 0.2)
    with cluster.frozen(), ThreadPoolExecutor(3) as pool:
        # Two meet a connection that has gone silent, and one must open its own.
        asked = [pool.submit(Visitor(app).get, "/healthz") for _ in range(2)]
        asked.append(pool.submit(game.send, "flag:0,0"))
        assert [it.result(60).code for it in asked] == [503] * 3
    assert game.send("flag:0,0").cells == {"0,0": "flag"}
    assert game.visitor.get("/healthz").code == 200


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_the_game_works_through_pgbouncer_with_its_defaults(cluster, mode):
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if not program:
        missing("PgBouncer")
    location = cluster.create_database(f"pooled_by_{mode}")
    with cluster.pooler(program, mode) as port:
        app = create_app(Config(database=location.replace(str(cluster.port), str(port))))
        games = [Visitor(app).paste() for _ in range(4)]

        def play(game):
            return {game.send("flag:4,4").code for _ in range(12)}

        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(play, games)) == [{200}] * 4
        assert games[0].win().status == "won"


def test_what_the_host_sets_is_kept(cluster, monkeypatch):
    location = cluster.create_database("settings")

    def settings(query=""):
        with closing(Database(location + query)) as db, db.read() as tx:
            names = "lock_timeout", "idle_in_transaction_session_timeout", "work_mem"
            shown = [tx.exec_driver_sql(f"SHOW {name}").scalar() for name in names]
            return tx.connection.dbapi_connection.info.get_parameters()["connect_timeout"], *shown

    assert settings() == ("3", "3s", "1min", "4MB")
    assert settings("?connect_timeout=9&options=-c work_mem=5MB") == ("9", "3s", "1min", "5MB")
    monkeypatch.setenv("PGOPTIONS", "-c lock_timeout=4s -c work_mem=6MB")
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "7")
    assert settings() == ("7", "4s", "1min", "6MB")
