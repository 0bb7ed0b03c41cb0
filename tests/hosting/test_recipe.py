"""The backup and restore scripts, as docs/hosting.md gives them."""

import json
import os
import re
import subprocess
import sys
import uuid
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper.store import Database, migrations, tables
from tests.store.make_release import RELEASES
from tests.store.test_upgrade import restore
from tests.support.dumps import everything_in
from tests.support.postgres import find_binaries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the recipe is for Debian")

RECIPE = Path(__file__).parents[2] / "docs/hosting.md"
SCRIPT = re.compile(r"^install /dev/stdin (\S+) <<'END'\n(.*?)^END$", re.MULTILINE | re.DOTALL)
SYSTEM_PATH = re.compile(r"/(etc|opt|usr/local|usr/sbin|var)/")
PASSWORD = "hush-hush @/:%"
OLDEST = migrations.versions()[0]


class Machine:
    """A folder that stands for the root of a server on which the recipe has been run."""

    def __init__(self, root, database):
        self.root, self.database = root, database
        self.backups = root / "var/backups/minesweeper"
        self.backups.mkdir(parents=True)
        (root / "var/lib/minesweeper").mkdir(parents=True)
        self.install("/etc/minesweeper", f"MINESWEEPER_DATABASE='{database}'\n")
        for path, text in SCRIPT.findall(RECIPE.read_text()):
            self.install(path, SYSTEM_PATH.sub(rf"{root}\g<0>", text))
        self.stand_in("/usr/sbin/runuser", 'shift 3; exec "$@"')
        self.stand_in("/bin/systemctl", f'echo "$1" >>{root}/service')
        self.stand_in("/opt/minesweeper/bin/python", f'exec {sys.executable} "$@"')
        self.stand_in(
            "/opt/minesweeper/bin/minesweeper", f'exec {sys.executable} -m minesweeper "$@"'
        )
        installed = re.search("^apt-get install (.*)", RECIPE.read_text(), re.MULTILINE)[1].split()
        folder = find_binaries() if "postgresql-client" in installed else "/not-installed"
        for name in "pg_dump", "pg_restore", "psql":
            self.stand_in(f"/bin/{name}", f'exec {folder}/{name} "$@"')

    def install(self, path, text):
        (file := self.root / path.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)

    def stand_in(self, path, command):
        self.install(path, f'#!/bin/sh\necho "$0 $*" >>{self.root}/commands\n{command}\n')

    def run(self, script, *arguments):
        (self.root / "service").write_text("")
        path = {
            "PATH": f"{self.root}/bin:{os.environ['PATH']}",
            "PYTHONPATH": str(RECIPE.parents[1]),
        }
        command = [self.root / "usr/local/bin" / script, *arguments]
        return subprocess.run(command, env=os.environ | path, capture_output=True, text=True)

    @property
    def service(self):
        """What the latest script told systemctl to do."""
        return (self.root / "service").read_text().split()

    def back_up(self):
        done = self.run("minesweeper-backup")
        assert done.returncode == 0, done.stderr
        [backup] = self.backups.iterdir()
        return backup

    def upgrade(self):
        """Migrate, and store something that no backup has."""
        with closing(Database(self.database)) as db:
            db.prepare()
            with db.write() as tx:
                tx.execute(tables.secrets.insert(), {"name": "later", "value": ""})


@pytest.fixture(params=["sqlite", "postgresql"])
def machine(request, tmp_path):
    """Its database is the first release's."""
    location = str(tmp_path / "var/lib/minesweeper/games.db")
    if request.param == "postgresql":
        cluster = request.getfixturevalue("cluster")
        location = cluster.create_owned_database(f"host_{uuid.uuid4().hex}", PASSWORD)
    made = Machine(tmp_path, location)
    restore(location, OLDEST, json.loads((RELEASES / f"{OLDEST}.json").read_text())["rows"])
    return made


def test_an_upgrade_is_undone_and_then_done_again_with_no_password_in_sight(machine):
    old, backup = everything_in(machine.database), machine.back_up()
    machine.upgrade()
    new = everything_in(machine.database)

    done = machine.run("minesweeper-restore", backup)
    assert (done.returncode, done.stderr, machine.service) == (0, "", ["stop", "start"])
    assert everything_in(machine.database) == old

    kept = Path(done.stdout.split()[-1])
    again = machine.run("minesweeper-restore", kept / "games.db" if kept.is_dir() else kept)
    assert (again.returncode, everything_in(machine.database)) == (0, new)
    assert "hush-hush" not in (machine.root / "commands").read_text()


def test_a_damaged_backup_is_refused_while_the_service_runs_on(machine):
    backup = machine.back_up()
    machine.upgrade()
    before, whole = everything_in(machine.database), backup.read_bytes()
    for damaged in whole[: len(whole) * 9 // 10], b"":
        backup.write_bytes(damaged)
        done = machine.run("minesweeper-restore", backup)
        assert (done.returncode, "stop" in machine.service) == (1, False)
        assert done.stderr
    assert everything_in(machine.database) == before
    assert not list(machine.root.glob("var/lib/minesweeper/restoring-*"))


@pytest.mark.parametrize("machine", ["postgresql"], indirect=True)
def test_a_restore_that_fails_midway_loses_nothing_and_starts_the_service(machine, cluster):
    other = cluster.create_database("not_minesweeper").replace(":not-for-the-log", "")
    with closing(Database(other)) as db, db.write() as tx:
        tx.exec_driver_sql("CREATE TABLE pupils (name text)")
    dump = machine.backups / "school.dump"
    subprocess.run([find_binaries() / "pg_dump", "-Fc", "--file", dump, other], check=True)
    before = everything_in(machine.database)
    done = machine.run("minesweeper-restore", dump)
    assert (done.returncode != 0, machine.service) == (True, ["stop", "start"])
    assert everything_in(machine.database) == before


@pytest.mark.parametrize("machine", ["postgresql"], indirect=True)
def test_a_backup_can_bypass_a_pooler(machine):
    settings = "MINESWEEPER_DATABASE='postgresql://'\nPGHOST='{}'\nDIRECT_DATABASE='{}'\n"
    # The game's own URL leads to a folder with no socket, so only the direct one can work.
    machine.install("/etc/minesweeper", settings.format(machine.root, machine.database))
    assert machine.back_up().read_bytes().startswith(b"PGDMP")
