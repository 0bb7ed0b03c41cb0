"""What protects a database from a migration, shown with one that is made up here."""

import shutil
from contextlib import closing

import pytest

from minesweeper.config import Config
from minesweeper.store import Database, StoreError, migrations
from minesweeper.web import create_app
from tests.support.visitor import Visitor

NEXT = """
from alembic import op
revision, down_revision = "next", "{}"
def upgrade():
    with op.batch_alter_table("players", recreate="always"):
        pass
    {}
"""


@pytest.fixture
def upgrade_with(tmp_path, monkeypatch):
    """Plays a move, and returns a function that makes its database a version old."""
    location = str(tmp_path / "games.db")
    Visitor(create_app(Config(database=location))).paste().send("reveal:0,0")

    def add(statement):
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        (folder / "versions/next.py").write_text(NEXT.format(migrations.versions()[-1], statement))
        monkeypatch.setattr(migrations, "FOLDER", folder)
        return closing(Database(location))

    return add


def answers(db, *queries):
    with db.write() as tx:
        return [tx.exec_driver_sql(query).scalar() for query in queries]


def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(upgrade_with):
    with upgrade_with("") as db:
        db.migrate()
        queries = "SELECT count(*) FROM events", "SELECT * FROM alembic_version"
        assert answers(db, *queries, "PRAGMA foreign_keys") == [1, "next", 1]


def test_a_migration_that_orphans_rows_is_undone(upgrade_with):
    with upgrade_with('op.execute("DELETE FROM players")') as db:
        with pytest.raises(StoreError, match=r"is unchanged: a row of \w+ would refer"):
            db.migrate()
        queries = "SELECT count(*) FROM players", "SELECT * FROM alembic_version"
        assert answers(db, *queries) == [1, migrations.versions()[-2]]


def test_a_levels_unfinished_games_are_found_without_reading_its_finished_ones(tmp_path):
    query = (
        "EXPLAIN QUERY PLAN SELECT mode FROM history WHERE player_id = 'p' AND level = 'expert' "
        "AND status = 'playing' AND started_at IS NOT NULL ORDER BY started_at DESC, game_id DESC"
    )
    with closing(Database(str(tmp_path / "games.db"))) as db:
        db.migrate()
        with db.read() as tx:
            assert "history_by_status" in tx.exec_driver_sql(query).one().detail
