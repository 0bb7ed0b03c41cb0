"""`copy`, `backup` and `stats` leave what they read as it was."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from minesweeper.cli import main
from minesweeper.store import Database, migrations
from tests.store.make_release import RELEASES
from tests.store.test_upgrade import restore
from tests.support.dumps import everything_in
from tests.support.http import Remote

OLDEST, *_, PREVIOUS, NEWEST = migrations.versions()
RUN_EACH = """
import json, sys
from minesweeper.cli import main
sys.exit(any(main(it) for it in json.loads(sys.argv[1])))
"""


def fill(location, version):
    restore(str(location), version, json.loads((RELEASES / f"{version}.json").read_text())["rows"])


@pytest.fixture
def source(tmp_path):
    """Where to put a database. A URI has to escape its folder's name."""
    (folder := tmp_path / "100% my #1 games").mkdir()
    return folder / "games.db"


def commands(source, tmp_path):
    given = [["stats"], ["backup", f"{tmp_path}/backup.db"], ["copy", f"{tmp_path}/copy.db"]]
    return [[*command, "--database", str(source)] for command in given]


def files_beside(source):
    """The -shm file holds no data: it is an index that every reader updates."""
    return {it.name: it.name.endswith("-shm") or it.read_bytes() for it in source.parent.iterdir()}


def assert_only_read(source, tmp_path):
    before = files_beside(source)
    for command in commands(source, tmp_path):
        assert main(command) == 0
        assert files_beside(source) == before, command


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
@pytest.mark.parametrize("version", [OLDEST, NEWEST])
def test_a_closed_file_is_read_and_left_unchanged(source, tmp_path, version, journal):
    fill(source, version)
    with closing(sqlite3.connect(source)) as file:
        file.execute(f"PRAGMA journal_mode = {journal}")
    assert_only_read(source, tmp_path)
    assert everything_in(f"{tmp_path}/backup.db") == everything_in(str(source))


@pytest.mark.parametrize("killed", [False, True], ids=["running", "killed"])
def test_a_game_that_is_only_in_the_write_ahead_log_is_read_too(source, tmp_path, serve, killed):
    server = serve(source)
    game = Remote().start(server.port)
    if killed:
        server.kill()
    assert game.encode() not in source.read_bytes()
    assert_only_read(source, tmp_path)
    for made in "backup.db", "copy.db":
        assert [it.id for it in everything_in(f"{tmp_path}/{made}")["games"][1]] == [game]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
@pytest.mark.parametrize("protected", ["file", "folder"])
def test_a_file_or_folder_that_may_not_be_written_can_still_be_read(source, tmp_path, protected):
    fill(source, NEWEST)
    (source if protected == "file" else source.parent).chmod(0o500)
    before = files_beside(source)
    # Root may write anywhere, until it gives that right up.
    obeying = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    each = json.dumps(commands(source, tmp_path))
    subprocess.run([*obeying, sys.executable, "-c", RUN_EACH, each], check=True)
    assert files_beside(source) == before
    assert everything_in(f"{tmp_path}/copy.db") == everything_in(str(source))


@pytest.mark.parametrize("version", [OLDEST, PREVIOUS])
def test_an_older_postgresql_database_is_upgraded_only_in_the_copy(cluster, tmp_path, version):
    fill(location := cluster.create_database(f"only_read_{version}"), version)
    before = everything_in(location)
    assert main(["stats", "--database", location]) == 0
    assert main(["copy", location, copy := f"{tmp_path}/copy.db"]) == 0
    assert everything_in(location) == before
    with closing(Database(location)) as db:
        db.migrate()
    assert everything_in(copy) == everything_in(location)


def test_a_refused_target_is_left_as_it_was_too(source, tmp_path, capsys):
    fill(source, OLDEST)
    with closing(Database(empty := str(source.with_name("empty.db")))) as db:
        db.migrate(OLDEST)
    with closing(sqlite3.connect(source)) as file:
        file.execute("PRAGMA journal_mode = DELETE")
    shutil.copy(source, taken := source.with_name("taken.db"))
    before = files_beside(source)
    assert (main(["copy", str(source), str(taken)]), main(["copy", empty, empty])) == (1, 1)
    has_players, itself = capsys.readouterr().err.splitlines()
    assert ("already has players" in has_players, "into itself" in itself) == (True, True)
    assert files_beside(source) == before
