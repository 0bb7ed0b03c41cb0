import base64
import csv
import json
from contextlib import closing
from datetime import date

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData

from minesweeper.config import Config
from minesweeper.store import Database, migrations, tables
from minesweeper.web import create_app
from tests.store.make_release import RELEASES, seen
from tests.support.boards import assert_log_gives_snapshot
from tests.support.visitor import OpenGame, Visitor

DECODE = {bytes: base64.b64decode, date: date.fromisoformat}


def restore(location, version, rows):
    """Make a database as that version left it."""
    db = Database(location)
    db.migrate(version)
    with closing(db), db.write() as tx:
        schema = MetaData()
        schema.reflect(tx)
        for name, stored in rows.items():
            table = schema.tables[name]
            for row in stored:
                for column, value in row.items():
                    decode = DECODE.get(table.c[column].type.python_type)
                    row[column] = decode(value) if decode and value is not None else value
            tx.execute(table.insert(), stored)


@pytest.mark.parametrize("version", migrations.versions())
def test_a_database_of_each_version_opens_whole(new_location, version, time):
    release, location = json.loads((RELEASES / f"{version}.json").read_text()), new_location()
    restore(location, version, release["rows"])
    app = create_app(Config(database=location))
    db, player = app.extensions["minesweeper"].db, Visitor(app)
    assert app.secret_key == release["rows"]["secrets"][0]["value"]
    with player.client.session_transaction() as session:
        session["player"] = release["player"]

    history = csv.DictReader(player.get("/history.csv").response.text.splitlines())
    for was, now in zip(csv.DictReader(release["csv"].splitlines()), history, strict=True):
        assert was.items() <= now.items()
    assert player.get("/history").all("[data-level=intermediate] a")
    assert player.get("/daily").text(".nickname") == "Ada"
    assert player.get("/data").all("input[readonly]")
    assert player.get("/")["html"]["data-theme"] == "space"
    for name, was in release["games"].items():
        game = OpenGame(player, f"/games/{was.pop('id')}")
        assert seen(player, game.url) == was, name
        if was["status"] in ("playing", "paused"):
            game.send("resume")
            assert game.play(f"reveal:{game.places(mined=True)[-1]}").status == "lost"
        assert_log_gives_snapshot(db, game.id)


def test_the_migrations_give_the_schema_that_the_code_uses(db):
    with db.read() as tx:
        assert compare_metadata(MigrationContext.configure(tx), tables.metadata) == []
