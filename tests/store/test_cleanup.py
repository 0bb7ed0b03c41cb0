from minesweeper.play.players import cleanup
from minesweeper.store import tables
from tests.support.visitor import Visitor


def count(db, table):
    with db.read() as tx:
        return len(tx.execute(table.select()).all())


def test_only_untouched_boards_and_empty_players_are_cleared(app, db, time):
    passer_by, settler, flagger, player = (Visitor(app) for _ in range(4))
    passer_by.get("/")
    settler.post("/settings", theme="dark")
    flagged, played, untouched = flagger.paste(), player.paste(), player.paste()
    flagged.send("flag:0,0")
    played.send("reveal:0,0")
    left = []
    for days in 6, 2, 400:
        time.advance(days=days)
        cleanup.Sweeper(db).sweep_if_due()
        left.append((count(db, tables.games), count(db, tables.players)))
    assert left == [(4, 4), (2, 4), (2, 3)]
    assert [game.look().code for game in (flagged, played, untouched)] == [200, 200, 404]
    assert (passer_by.get("/").status, settler.get("/")["html"]["data-theme"]) == ("ready", "dark")


def test_starting_games_works_off_a_backlog_in_batches(player, db, time, monkeypatch):
    monkeypatch.setattr(cleanup, "BATCH", 4)
    for _ in range(10):
        player.deal()
    time.advance(days=8)
    left = []
    for _ in range(3):
        player.deal()
        left.append(count(db, tables.games))
    assert left == [7, 4, 3]
