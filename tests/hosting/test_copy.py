"""`minesweeper copy` and `minesweeper stats`."""

import json
import sqlite3
from contextlib import closing

import pytest

from minesweeper.cli import main
from minesweeper.config import Config
from minesweeper.store import Database, migrations, tables
from minesweeper.store.database import copying
from minesweeper.web import create_app
from tests.store.make_release import RELEASES, seen
from tests.store.test_upgrade import restore
from tests.support.postgres import PASSWORD
from tests.support.visitor import Visitor


@pytest.fixture
def source(tmp_path, time):
    """The first release's database, and what its player saw."""
    release = json.loads((RELEASES / "0001.json").read_text())
    restore(location := str(tmp_path / "source.db"), "0001", release["rows"])
    return location, release


def rows_of(location):
    with closing(Database(location)) as db, db.read() as tx:
        return {it.name: set(tx.execute(it.select())) for it in tables.metadata.sorted_tables}


def test_a_copy_to_postgresql_and_back_keeps_everything(source, cluster, tmp_path, capsys):
    (location, release), back = source, str(tmp_path / "back.db")
    middle = cluster.create_database("copied")
    create_app(Config(database=middle))  # A host may well try the new database first.
    assert main(["copy", middle, "--database", location]) == 0
    assert main(["copy", middle, back]) == 0
    with closing(Database(location)) as upgraded_in_place:
        upgraded_in_place.migrate()
    assert rows_of(location) == rows_of(middle) == rows_of(back)
    player = Visitor(create_app(Config(database=middle)))
    assert player.app.secret_key == release["rows"]["secrets"][0]["value"]
    with player.client.session_transaction() as session:
        session["player"] = release["player"]
    lost = release["games"]["lost"]
    assert seen(player, f"/games/{lost.pop('id')}") == lost
    assert main(["stats", "--database", middle]) == 0
    printed = capsys.readouterr().out
    assert (printed.count("read back and match"), PASSWORD in printed) == (2, False)
    assert "Results:  2 won, 1 lost, 5 unfinished" in printed


def test_every_table_of_the_newest_release_is_copied(cluster, tmp_path):
    newest = migrations.versions()[-1]
    rows = json.loads((RELEASES / f"{newest}.json").read_text())["rows"]
    restore(location := str(tmp_path / "source.db"), newest, rows)
    target = cluster.create_database("newest")
    assert main(["copy", location, target]) == 0
    copied = rows_of(target)
    assert copied == rows_of(location)
    assert {name for name, rows in copied.items() if not rows} == {"merges_and_deletions", "probes"}


def test_a_copy_never_overwrites_or_leaves_a_bad_one(source, tmp_path, capsys, monkeypatch):
    location, target = source[0], str(tmp_path / "target.db")
    assert main(["copy", location, location]) == 1
    assert main(["copy", str(tmp_path / "missing.db"), target]) == 1
    real = copying._parts

    def losing_an_event(db, tx, table):
        return [it[db.name == target and table.name == "events" :] for it in real(db, tx, table)]

    with monkeypatch.context() as patch:
        patch.setattr(copying, "_parts", losing_an_event)
        assert main(["copy", location, target]) == 1
    assert not any(rows_of(target).values())
    taken, absent, differs = capsys.readouterr().err.splitlines()
    assert ("already has players" in taken, "no database at" in absent) == (True, True)
    assert "The copy of events differs" in differs
    assert main(["copy", location, target]) == 0


def test_stats_read_an_older_database_without_upgrading_it(source, capsys, time):
    time.advance(days=3)
    assert main(["stats", "--database", source[0]]) == 0
    time.advance(days=5)
    assert main(["stats", "--database", source[0]]) == 0
    printed = capsys.readouterr().out.splitlines()
    assert [*printed[2:4], *printed[7:9]] == [
        "Players:  1 (1 played in the last 7 days)",
        "Games:    8 (8 in the last 7 days)",
        "Players:  1 (0 played in the last 7 days)",
        "Games:    8 (0 in the last 7 days)",
    ]
    with closing(Database(source[0])) as db, db.read() as tx:
        assert tx.exec_driver_sql("SELECT * FROM alembic_version").scalar() == "0001"


def test_another_programs_file_is_refused_and_left_as_it_is(source, tmp_path, capsys):
    with closing(sqlite3.connect(other := tmp_path / "school.db")) as file:
        file.execute("CREATE TABLE pupils (name)")
    before, new = other.read_bytes(), tmp_path / "new.db"
    for command in ["stats", "--database", other], ["copy", source[0], other], ["copy", other, new]:
        assert main(list(map(str, command))) == 1
        assert "school.db is not a Minesweeper database" in capsys.readouterr().err
    assert (other.read_bytes(), new.exists()) == (before, False)
