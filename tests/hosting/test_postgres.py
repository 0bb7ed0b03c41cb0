"""PostgreSQL as hosts have it: frozen, behind a pooler, and with settings of their own."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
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


@pytest.fixture
def program():
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer") or missing("PgBouncer")


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_the_game_works_through_pgbouncer_with_its_defaults(cluster, program, mode):
    location = cluster.create_database(f"pooled_by_{mode}")
    with cluster.pooler(program, mode) as port:
        app = create_app(Config(database=location.replace(str(cluster.port), str(port))))
        games = [Visitor(app).paste() for _ in range(4)]

        def play(game):
            return {game.send("flag:4,4").code for _ in range(12)}

        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(play, games)) == [{200}] * 4
        assert games[0].win().status == "won"


@pytest.mark.parametrize("hosts_own", [None, "7s", "0"])
def test_the_timeouts_hold_in_every_session_of_a_pooler_and_for_no_other_client(
    cluster, program, hosts_own
):
    location = cluster.create_database(name := f"timeouts_{hosts_own}".lower())
    if hosts_own:
        with psycopg.connect(location) as host:
            host.execute(f"ALTER DATABASE {name} SET lock_timeout = '{hosts_own}'")
    show = """SELECT pg_backend_pid(), current_setting('lock_timeout'),
        current_setting('idle_in_transaction_session_timeout')"""
    with cluster.pooler(program, "transaction") as port, ExitStack() as stack:
        pooled = location.replace(str(cluster.port), str(port))
        db, backends = stack.enter_context(closing(Database(pooled))), set()
        for transaction in db.read, db.write, db.read:
            with transaction() as tx:
                backend, *timeouts = tx.connection.cursor().execute(show).fetchone()
            assert timeouts == [hosts_own or "3s", "1min"]
            backends.add(backend)
            # Another client takes that session and keeps it, so ours gets a new one next time.
            other = stack.enter_context(psycopg.connect(pooled))
            assert other.execute(show).fetchone() == (backend, hosts_own or "0", "0")
        assert len(backends) == 3


def test_a_transaction_begins_as_asked_and_its_timeouts_cost_no_round_trip(cluster, monkeypatch):
    location, waits, wait = cluster.create_database("beginning"), [], postgres.Connection.wait
    with closing(Database(location, read_only=True)) as db, db.read() as tx:
        tx.execution_options(isolation_level="REPEATABLE READ")
        monkeypatch.setattr(postgres.Connection, "wait", lambda *it: waits.append(0) or wait(*it))
        names = "lock_timeout", "transaction_read_only", "transaction_isolation"
        shown = [tx.exec_driver_sql(f"SHOW {name}").scalar() for name in names]
        assert (shown, len(waits)) == (["3s", "on", "repeatable read"], 1 + len(names))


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
