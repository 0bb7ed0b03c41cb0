"""Records a database at the newest schema, for the upgrade test of every later version.

Run it once after adding a migration: python -m tests.store.make_release
"""

import base64
import json
import tempfile
from datetime import date
from pathlib import Path

from minesweeper.config import Config
from minesweeper.store import migrations, tables
from minesweeper.web import create_app
from tests.support.fake_time import FakeTime
from tests.support.replay_files import bring, evf, imported_games
from tests.support.visitor import OpenGame, Visitor

RELEASES = Path(__file__).parent / "releases"
NOW = 1_800_000_000_000


def seen(visitor, url):
    """What must stay the same about a game, however its page is restyled."""
    page = visitor.get(url)
    shown = {"status": page.status, "picture": page.picture, "stats": page.stats}
    return shown | {"mines_left": page.text("#mines-left"), "clock": page.text("#clock")}


def play_every_state(player, tick):
    def game(*moves, start=player.paste):
        started = start()
        for move in moves:
            tick()
            started.send(move)
        return started

    def expert(**fields):
        return lambda: player.deal("expert", **fields)

    player.post("/settings", theme="space", question_marks="on", hold_time="400", language="en")
    player.post("/data/link")
    games = {
        "untouched": game(start=expert()),
        "flagged": game("flag:0,0", "flag:0,1", "flag:0,1", start=expert()),
        "left": game("reveal:8,8", start=expert(no_guess="on")),
        "paused": game("reveal:0,0", "pause"),
        "helped": game("reveal:0,0", "show-odds", "hint"),
        "lost": game("reveal:0,0", "flag:3,0", "chord:2,1"),
        "won": game("reveal:4,4", "flag:4,4", start=lambda: player.deal("intermediate")),
        "daily": game(
            "flag:0,0", start=lambda: player.enter(player.post("/daily/2027-01-15/beginner"))
        ),
    }
    games["daily"].send("flag:0,0")
    games["won"].win()
    games["daily"].win()
    player.post("/daily/2027-01-15/beginner/ranking", nickname="Ada")
    games["taken back"] = player.enter(player.post(f"{games['lost'].url}/take-back"))
    player.get(games["lost"].look()["a.button[href*=replays]"]["href"])
    player.post(f"{games['won'].url}/challenge")
    player.post("/learn/suppose", cell="1,1")
    player.submit(player.get("/puzzles?pattern=corner")["#board"], give_up="on")
    player.get("/puzzles?pattern=rated")
    player.post("/rush")
    for mode in "race", "coop":
        room = player.post("/rooms", mode=mode, nickname="Ada", level="expert").response.location
        player.post(f"{room}/rounds")
        for _ in range(3):
            tick()
        played = OpenGame(player, player.get(room)["#board"]["action"].removesuffix("/moves"))
        played.send(f"reveal:{played.places(mined=True)[0]}")
        player.post(f"{room}/end")
        games[mode] = OpenGame(player, player.get("/history")["#games a"]["href"])
    left = player.post("/matches").response.location
    player.post(f"{left}/role", role="left")
    player.get(left)
    player.post("/matches")
    bring(player, evf())
    [imported] = imported_games(player)
    games["imported"] = OpenGame(player, f"/games/{imported.id}")
    elsewhere = Visitor(player.app)
    elsewhere.enter(elsewhere.post("/daily/2027-01-15/expert")).win()
    bring(player, elsewhere.get("/data.zip").response.data)
    games["fair"] = game("reveal:0,0", start=lambda: player.paste(fair="on"))
    games["playing"] = game("reveal:0,0", "flag:2,0")
    return games


def encode(value):
    return value.isoformat() if isinstance(value, date) else base64.b64encode(value).decode()


def main():
    time = FakeTime(now=NOW - 100_000)
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Config(database=f"{folder}/games.db"))
        player = Visitor(app)
        games = play_every_state(player, lambda: time.advance(1.5))
        time.advance((NOW - time.now) / 1000)
        with app.extensions["minesweeper"].db.read() as tx:
            rows = {
                table.name: [row._asdict() for row in tx.execute(table.select())]
                for table in tables.metadata.sorted_tables
            }
        with player.client.session_transaction() as session:
            release = {"player": session["player"], "rows": rows}
        release["csv"] = player.get("/history.csv").response.text
        release["games"] = {
            name: seen(player, it.url) | {"id": it.id} for name, it in games.items()
        }
    with (RELEASES / f"{migrations.versions()[-1]}.json").open("x") as file:
        json.dump(release, file, default=encode, separators=(",", ":"))


if __name__ == "__main__":
    main()
