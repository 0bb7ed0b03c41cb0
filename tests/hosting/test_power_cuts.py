"""No answer leaves before what it acknowledges or shows is on SQLite's disk."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper.config import Config
from minesweeper.store import Database, tables
from minesweeper.store.database import syncing
from minesweeper.web import create_app
from minesweeper.web.guards import request_queue
from tests.support.boards import events_of
from tests.support.fake_disk import FakeDisk
from tests.support.http import Remote
from tests.support.needs import missing
from tests.support.server import wait_for
from tests.support.visitor import Visitor

# The real command, but SQLite copies its log into the database, and reuses it, every few moves.
WITH_A_SHORT_LOG = """
import sys
from sqlalchemy import Engine, event
from minesweeper.cli import main
event.listen(Engine, "connect", lambda it, _: it.execute("PRAGMA wal_autocheckpoint = 30"))
sys.exit(main(sys.argv[1:]))
"""


def test_a_power_cut_just_after_any_answer_keeps_its_move(serve, tmp_path):
    if sys.platform != "linux" or not shutil.which("cc"):
        missing("Linux and a C compiler")
    disk, location = FakeDisk(tmp_path, sync_milliseconds=5, can_cut=True), tmp_path / "games.db"
    flags = "--no-browser", "--port", "0", "--database", str(location)
    command = [sys.executable, "-c", WITH_A_SHORT_LOG, *flags]
    server = serve(location, command=command, environment=disk.environment)

    def play(number):
        game, cuts = (player := Remote()).start(server.port, level="expert"), []
        for move in range(1, 16):
            assert player.send(server.port, game, move, [f"flag:0,{move}"]) == 200
            cuts.append((game, move, disk.cut_power(location.name, tmp_path / f"{number}-{move}")))
        return cuts

    with ThreadPoolExecutor(4) as pool:
        cuts = [cut for cuts in pool.map(play, range(4)) for cut in cuts]
    # This part of the log's header changes each time that the log is reused.
    assert len({Path(f"{left}-wal").read_bytes()[16:24] for _, _, left in cuts}) > 1
    for game, moves, left in cuts:
        with closing(sqlite3.connect(left)) as file:
            assert file.execute("PRAGMA quick_check").fetchall() == [("ok",)]
            kept = file.execute("SELECT count(*) FROM events WHERE game_id = ?", [game])
            assert kept.fetchall() == [(moves,)]
        shutil.rmtree(left.parent)


class Syncs:
    """Counts the syncs of the log. They wait while `go` is clear, and raise any `error`."""

    def __init__(self):
        self.begun, self.error, self.go = 0, None, threading.Event()
        self.go.set()

    def __call__(self, _descriptor):
        self.begun += 1
        assert self.go.wait(60)
        if self.error:
            raise self.error


@pytest.fixture
def syncs(monkeypatch):
    monkeypatch.setattr(syncing, "sync_file", counted := Syncs())
    yield counted
    counted.go.set()


@pytest.fixture
def new_app(tmp_path):
    """Each app that it makes is like one more process on the same file."""
    made = []

    def make():
        made.append(create_app(Config(database=str(tmp_path / "games.db"))))
        return made[-1], made[-1].extensions["minesweeper"].db

    yield make
    for app in made:
        app.extensions["minesweeper"].close()


def test_moves_are_made_during_a_sync_and_then_share_the_next(new_app, syncs, monkeypatch):
    monkeypatch.setattr(request_queue, "STUCK_SECONDS", 600)
    app, db = new_app()
    first, *others = games = [Visitor(app).paste() for _ in range(8)]
    syncs.begun = 0
    syncs.go.clear()
    with ThreadPoolExecutor(8) as pool:
        answers = [pool.submit(first.send, "flag:0,0")]
        wait_for(lambda: syncs.begun)
        answers += [pool.submit(game.send, "flag:0,0") for game in others]
        wait_for(lambda: all(events_of(db, game.id) for game in games))
        assert not any(it.done() for it in answers)
        syncs.go.set()
    assert ({it.result().code for it in answers}, syncs.begun) == ({200}, 2)


@pytest.mark.parametrize("asks_for", ["the same move", "the page"])
def test_another_process_syncs_before_it_answers_with_an_unsynced_move(new_app, syncs, asks_for):
    (app, db), (other_app, _) = new_app(), new_app()
    game = Visitor(app).paste()
    again = Visitor(other_app)
    again.client._cookies = game.visitor.client._cookies
    assert again.get(game.url).code == 200
    fields = {"page": "p", "first": 1, "version": 0, "moves": "flag:0,0"}

    def move(visitor):
        return visitor.client.post(f"{game.url}/moves", data=fields, headers={"HX-Request": "1"})

    syncs.begun = 0
    syncs.go.clear()
    with ThreadPoolExecutor(2) as pool:
        pool.submit(move, game.visitor)
        wait_for(lambda: syncs.begun)
        if asks_for == "the page":
            answer = pool.submit(again.client.get, game.url)
        else:
            answer = pool.submit(move, again)
        wait_for(lambda: syncs.begun == 2 or answer.done())
        assert not answer.done()
        syncs.go.set()
    assert 'data-state="flag"' in answer.result().text
    assert len(events_of(db, game.id)) == 1


def test_reading_what_is_on_the_disk_needs_no_sync(new_app, syncs):
    game = Visitor(new_app()[0]).paste()
    game.send("flag:0,0")
    syncs.begun = 0
    assert (game.visitor.get("/history").code, syncs.begun) == (200, 0)


@pytest.mark.parametrize("durable", [True, False])
def test_a_write_is_synced_unless_it_says_that_it_need_not_be(new_app, syncs, durable):
    _, db = new_app()
    syncs.begun = 0

    def write():
        with db.write(durable=durable) as tx:
            tx.execute(tables.probes.insert(), {"filler": b""})

    write()
    assert syncs.begun == durable
    with db.answering(before_waiting=list):
        write()
        write()
    assert syncs.begun == 2 * durable


def test_a_failed_sync_is_a_503_and_that_log_is_not_relied_on_again(new_app, syncs, caplog):
    app, db = new_app()
    game = Visitor(app).paste()
    syncs.error = OSError(errno.EIO, os.strerror(errno.EIO))
    assert game.post_batch(["flag:0,0"], 1, version=0).code == 503
    assert os.strerror(errno.EIO) in caplog.text
    syncs.error = None
    assert game.post_batch(["flag:0,0"], 1, version=0).cells == {"0,0": "flag"}
    assert Path(f"{db.name}-wal").stat().st_size == 0
    assert len(events_of(db, game.id)) == 1


def test_syncing_keeps_the_locks_that_stop_another_process_from_removing_the_log(tmp_path):
    (tmp_path / "link.db").symlink_to(location := tmp_path / "games.db")
    with closing(Database(str(tmp_path / "link.db"))) as db:
        db.prepare()
        db.check()
        # The last connection to close removes the log, and learns that it is last from the locks.
        visit = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('VACUUM')"
        subprocess.run([sys.executable, "-c", visit, location], check=True)
        assert Path(f"{location}-wal").exists()
