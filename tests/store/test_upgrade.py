import base64
import csv
import json
from contextlib import closing
from datetime import date
from hashlib import sha256

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from itsdangerous import URLSafeTimedSerializer
from sqlalchemy import MetaData

from minesweeper.config import Config
from minesweeper.store import Database, migrations, tables
from minesweeper.web import create_app
from tests.store.make_release import RELEASES, seen
from tests.support.boards import assert_log_gives_snapshot
from tests.support.tallies import assert_tallies_are_right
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
            if stored:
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
        if now["paused"] == "1":
            was["counts_for_records"] = "0"
        assert was.items() <= now.items()
    # In the first recording, the player went to another game in the middle of their one win.
    has_best = version != "0001"
    assert bool(player.get("/history").all("[data-level=intermediate] .best a")) == has_best
    assert_tallies_are_right(db)
    progress = player.get("/progress?level=intermediate")
    assert progress.text("#counted").startswith("1 game, 1 won.")
    assert len(progress.all("[data-best] a")) == 3 * has_best
    assert len(progress.all("#trends .trend-card strong")) == 5
    assert player.get("/progress?games=no-guess").text("#counted").startswith("1 game, 0 won.")
    assert len(player.get("/history?sort=rate").all("#games th[scope=row]")) == len(
        release["csv"].splitlines()[1:]
    )
    assert player.get("/daily").text(".nickname") == "Ada"
    assert player.get("/daily").all(".tally") == []
    rival = Visitor(app)
    rival.enter(rival.post("/daily/2027-01-15/beginner")).win()
    assert rival.post("/daily/2027-01-15/beginner/ranking", nickname="ADA").code == 422
    for room in release["rows"].get("rooms", []):
        shown = "#board" if room.get("open_round") else "#results a"
        assert player.get(f"/rooms/{room['code']}").all(shown)
    assert player.get("/data").all("input[readonly]")
    assert player.get("/")["html"]["data-theme"] == "space"
    for name, was in release["games"].items():
        game = OpenGame(player, f"/games/{was.pop('id')}")
        assert seen(player, game.url) == was, name
        if was["status"] in ("playing", "paused"):
            game.send("resume")
            assert game.play(f"reveal:{game.places(mined=True)[-1]}").status == "lost"
        assert_log_gives_snapshot(db, game.id)


@pytest.fixture
def first_release(new_location, time):
    """The first release's recording, and a function that upgrades it and returns its player."""
    release, location = json.loads((RELEASES / "0001.json").read_text()), new_location()

    def upgrade():
        restore(location, "0001", release["rows"])
        player = Visitor(create_app(Config(database=location)))
        # As that release signed it.
        signer = URLSafeTimedSerializer(
            player.app.secret_key,
            salt="cookie-session",
            signer_kwargs={"key_derivation": "hmac", "digest_method": sha256},
        )
        name = f"minesweeper-{sha256(player.app.secret_key.encode()).hexdigest()[:8]}"
        cookie = signer.dumps({"_permanent": True, "player": release["player"]})
        player.client.set_cookie(name, cookie)
        return player

    rows = {row["id"]: row for row in release["rows"]["games"]}
    return release["rows"], {name: rows[it["id"]] for name, it in release["games"].items()}, upgrade


def test_old_logs_keep_their_times_and_old_links_still_open(first_release):
    rows, games, upgrade = first_release
    lost = games["lost"]
    # A long pause, and a server whose clock is behind, before the fatal move.
    reveal, flag, chord = (row for row in rows["events"] if row["game_id"] == lost["id"])
    for version, kind, after in (3, "away", 500), (4, "pause", 900), (5, "resume", 60_000):
        rows["events"].append(flag | {"version": version, "kind": kind, "at": flag["at"] + after})
    rows["events"].append(flag | {"version": 6, "kind": "hint", "at": flag["at"] + 59_000})
    chord |= {"version": 7, "at": flag["at"] + 60_250}
    lost |= {"version": 7, "clock": flag["at"] - reveal["at"] + 750}
    player = upgrade()
    steps = Visitor(player.app).get(f"/replays/{lost['replay']}")["#steps"]["data-steps"]
    assert [clock for clock, *_ in json.loads(steps)] == [0, 1500, 2250]
    assert Visitor(player.app).post(f"/link/{rows['players'][0]['link']}").code == 303


@pytest.mark.parametrize("paused", [False, True])
def test_an_old_win_is_no_best_if_its_page_was_hidden(first_release, paused):
    rows, games, upgrade = first_release
    # In the recording, its player was at another game for 1.5 s.
    events = [row for row in rows["events"] if row["game_id"] == games["won"]["id"]]
    assert [row["kind"] for row in events[2:4]] == ["away", "resume"]
    for row in events[3:]:
        row["at"] -= 0 if paused else 1500
    player = upgrade()
    assert len(player.get("/progress?level=intermediate").all("[data-best] a")) == 3 * (not paused)
    assert ("With a pause" in player.get("/history").text("#games")) == paused


def test_moves_resent_after_an_upgrade_from_the_first_release_apply_once(first_release):
    _, games, upgrade = first_release
    player = upgrade()
    for name, owed in ("playing", "flag:4,4"), ("left", "back"):
        game = OpenGame(player, f"/games/{games[name]['id']}")
        [(game.page_id, done)] = json.loads(games[name]["pages"]).items()
        answer = game.post_batch(["flag:2,0", owed], done, games[name]["version"])
        # A page that was left shows a covered board, so it needs every cell.
        assert answer.cells == ({"4,4": "flag"} if name == "playing" else game.look().cells)
        assert (answer.status, game.look().cells["2,0"] == "flag") == ("playing", name == "playing")


def test_an_upgrade_recounts_a_streak_that_ignored_a_loss(first_release):
    rows, games, upgrade = first_release
    won = games["won"]
    start = won["finished_at"] + 100
    # One is left, two are won, the first is lost, and two more are won.
    for n, (began, ended) in enumerate([(0, 5), (1, 2), (3, 4), (6, 7), (8, 9)]):
        times = {"started_at": start + began, "finished_at": start + ended}
        names = {"id": f"game{n}", "replay": f"replay{n}", "status": "won" if n else "lost"}
        rows["games"].append(won | times | names)
    card = upgrade().get("/history")["[data-level=intermediate]"]
    assert [it.text for it in card.select("dd")] == ["83%", "5/6", "2", "2"]


def test_the_migrations_give_the_schema_that_the_code_uses(db):
    with db.read() as tx:
        assert compare_metadata(MigrationContext.configure(tx), tables.metadata) == []
