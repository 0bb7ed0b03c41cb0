"""The schema refuses what cannot be true, and a long upgrade can be watched and killed."""

import signal
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import MetaData, func, select

from minesweeper.store import Database, StoreError, migrations, tables
from tests.support.old_database import stock_old_database

UPGRADE_AND_DIE = """
import os, signal, sys
from minesweeper.store import Database, migrations

def until_killed(steps):
    yield from steps[:-3]
    os.kill(os.getpid(), signal.SIGKILL)

migrations._with_bar = until_killed
Database(sys.argv[1]).migrate()
"""


@pytest.mark.parametrize(
    ("table", "values"),
    [
        (tables.games, {"mines": 26}),
        (tables.game_states, {"status": "drawn"}),
        (tables.results, {"solved": 1000}),
        (tables.results, {"personal_best": True, "was_paused": True}),
        (tables.history, {"status": "playing"}),
        (tables.history, {"timed_win": True}),
        (tables.history, {"plain_win": True}),
        (tables.history, {"graded": 1, "accurate": 2}),
        (tables.members, {"role": "king"}),
    ],
)
def test_a_row_that_contradicts_itself_is_refused(db, player, table, values):
    player.paste().lose()
    player.post("/rooms", nickname="Ann")
    with pytest.raises(StoreError, match=r"(?i)check constraint"), db.write() as tx:
        tx.execute(table.update().values(values))


def all_rows(db):
    with db.read() as tx:
        (schema := MetaData()).reflect(tx)
        return {name: set(tx.execute(it.select())) for name, it in schema.tables.items()}


def test_a_killed_upgrade_changes_nothing_and_the_next_shows_its_progress(new_location, capsys):
    stock_old_database(location := new_location(), count := migrations.MANY_GAMES + 1)
    with closing(Database(location)) as db:
        before = all_rows(db)
        killed = subprocess.run([sys.executable, "-c", UPGRADE_AND_DIE, location], check=False)
        assert (killed.returncode, all_rows(db) == before) == (-signal.SIGKILL, True)
        db.migrate()
        with db.read() as tx:
            copies = [
                tx.scalar(select(func.count()).where(it.c.game_id.startswith("copy")))
                for it in (tables.game_states, tables.results, tables.history)
            ]
    assert (copies, capsys.readouterr().err) == ([count] * 3, "Upgrading the database\n")
