import csv
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from sqlalchemy import func, select

from minesweeper.play.history import imports
from minesweeper.runtime import pools
from minesweeper.store import tables
from minesweeper.web.guards import limits
from minesweeper.web.history import import_routes as page
from tests.support.boards import assert_log_gives_snapshot, events_of
from tests.support.replay_files import (
    LOSS,
    NAME,
    ONE_OF_EACH,
    STARTED,
    TINY_RAWVF,
    WIN_MOVES,
    avf,
    bring,
    evf,
    expected,
    imported_games,
    needs_real_files,
    rawvf,
    real_files,
)
from tests.support.visitor import HTMX, OpenGame, Visitor, connect


def outcomes(report):
    return {it.bdi.text: it["data-outcome"] for it in report.all("li[data-outcome]")}


def history(player):
    return list(csv.DictReader(player.get("/history.csv").response.text.splitlines()))


def learning(player):
    rows = csv.DictReader(player.get("/learning.csv").response.text.splitlines())
    return [(it["kind"], it["mistake"]) for it in rows]


def blunder_file(app):
    game = Visitor(app).paste()
    game.play("reveal:0,0", "reveal:2,0")
    return game.visitor.get(f"{game.url}/replay.evf").response.data


def different_games(count):
    return [rawvf(LOSS.replace("3250", f"{n + 1}")) for n in range(count)]


def rows_in(db, *names):
    with db.read() as tx:
        counts = (select(func.count()).select_from(tables.metadata.tables[it]) for it in names)
        return [tx.scalar(it) for it in counts]


def test_an_import_goes_on_past_a_bad_file_and_reports_on_each(player, db):
    odd_name = "<b>=1+1 ünï.evf"
    report = bring(player, ("cut.avf", avf()[:90]), ("win.evf", evf()), (odd_name, evf(mode=11)))
    assert report.code == 200
    assert outcomes(report) == {"cut.avf": "refused", odd_name: "refused", "win.evf": "added"}
    assert "cut.avf This AVF file is cut off." in report.text("#refused")
    assert [it.text for it in report.all("#report dd, #kept")] == ["1", "0", "2", "1"]

    [row], [game] = history(player), imported_games(player)
    wanted = {"started_utc": "2021-03-04 05:06:07", "origin": "imported", "result": "won"}
    assert row.items() >= (wanted | {"seconds": "3.25", "3bv": "3", "clicks": "8"}).items()
    assert events_of(db, game.id) == [(STARTED + at, at, 0, *move) for at, *move in WIN_MOVES]
    assert game.result.finished_at == STARTED + 3250
    assert_log_gives_snapshot(db, game.id)
    assert OpenGame(player, f"/games/{game.id}").look().status == "won"
    replay = Visitor(player.app).get(report["#taken a"]["href"] + "?step=2")
    assert replay.all("#accuracy")
    assert replay["#cursor .trail"]["points"] == "4,4 4,20 4,36"


def test_an_upload_with_nothing_to_use_is_refused(player):
    assert player.post("/imports").code == 422
    assert bring(player, ("", b"")).text(".error") == "Choose one or more replay files."
    refused = bring(player, b"PK\3\4")
    assert (refused.code, history(player)) == (422, [])
    assert "ZIP archive" in refused.text("#refused")
    fragment = bring(player, b"PK\3\4", evf(), headers=HTMX)
    assert (fragment.all("html"), outcomes(fragment)) == ([], {"0": "refused", "1": "added"})


def test_a_game_is_added_once_whatever_its_name_or_format(app, player):
    assert list(outcomes(bring(player, *ONE_OF_EACH.values())).values()).count("added") == 1
    [game] = imported_games(player)
    again = bring(player, ("copy", avf()), player.get(f"/games/{game.id}/replay.evf").response.data)
    assert outcomes(again) == {"copy": "known", "1": "known"}
    assert again["#taken a"]["href"] == f"/replays/{game.result.replay}"
    assert outcomes(bring(Visitor(app), avf())) == {"0": "added"}


def test_two_tabs_that_import_at_once_add_each_game_once(app, player):
    player.get("/")
    tabs, files = [Visitor(app) for _ in range(3)], different_games(8)
    for tab in tabs:
        connect(tab, player)
    with ThreadPoolExecutor(3) as threads:
        reports = list(threads.map(lambda tab: outcomes(bring(tab, *files)), tabs))
    assert sum(list(it.values()).count("added") for it in reports) == len(history(player)) == 8


def test_two_devices_that_imported_one_archive_have_it_once_when_joined(app, player):
    phone, files = Visitor(app), different_games(30)
    bring(player, *files[:20])
    bring(phone, *files[5:])
    connect(phone, player)
    assert len(history(player)) == len(imported_games(player)) == 30


def test_a_local_time_is_read_in_the_browsers_zone(app, time):
    def started(data, **fields):
        report = bring(player := Visitor(app), data, **fields)
        return history(player)[0]["started_utc"], "no date" in report.text("#taken")

    assert started(avf()) == started(avf(), zone="../UTC") == ("2021-03-04 05:06:07", False)
    assert started(avf(), zone="Asia/Shanghai") == ("2021-03-03 21:06:07", False)
    assert started(evf(), zone="Asia/Shanghai") == ("2021-03-04 05:06:07", False)
    for stamp in "", "2021-02-30T00:00:00", "0001-01-01T00:00:00", "2099-01-01", "9" * 16:
        assert started(rawvf(Timestamp=stamp)) == ("2027-01-15 07:59:56", True), stamp


def test_an_import_enters_no_record_and_no_ranking(app, player, db, time):
    dealt, other = player.deal("intermediate"), Visitor(app).deal("intermediate")
    for game in dealt, other:
        game.send("reveal:8,8")
        time.advance(5)
        game.win()
    with db.read() as tx:
        before = tx.execute(tables.totals.select()).all()
    bring(player, other.visitor.get(f"{other.url}/replay.evf").response.data)
    with db.read() as tx:
        assert tx.execute(tables.totals.select()).all() == before
    assert {it["origin"]: it["counts_for_records"] for it in history(player)} == {
        "dealt": "1",
        "imported": "0",
    }
    [game] = imported_games(player)
    assert player.get(f"/games/{game.id}").all("#challenge") == []
    assert player.post(f"/games/{game.id}/challenge").code == 403
    assert player.get("/").response.text.count(dealt.id), "It is not the current game either."


def test_an_imported_loss_can_be_taken_back_and_its_board_played(player):
    bring(player, avf(LOSS))
    [game] = imported_games(player)
    assert player.enter(player.post(f"/games/{game.id}/take-back")).win().status == "won"
    assert player.enter(player.post(f"/games/{game.id}/repeat")).look().status == "ready"


def test_an_imported_game_answers_on_every_route_of_a_game(app, player):
    bring(player, evf(), blunder_file(app))
    won, lost = sorted(imported_games(player), key=lambda it: it.status == "lost")
    assert "was a mine" in player.get(f"/games/{lost.id}").text("main")
    for game in won, lost:
        given = {"game_id": game.id, "token": game.result.replay, "kind": "txt", "extension": "evf"}
        for rule in app.url_map.iter_rules():
            if rule.rule.startswith(("/games/<", "/replays/<")):
                url = app.url_map.bind("").build(
                    rule.endpoint, {it: given[it] for it in rule.arguments}
                )
                fields = {"page": "p", "first": 1, "version": 1, "moves": "hint", "step": 1}
                if game is lost and url.endswith("/solution"):
                    assert player.get(url).code == 403
                elif "GET" in rule.methods:
                    assert player.get(url).code in (200, 303), url
                else:
                    assert player.post(url, HTMX, **fields).code < 500, url


def test_an_imported_first_reveal_is_graded_as_a_guess_only_if_it_hit_a_mine(player):
    report = bring(player, avf(LOSS), rawvf("2,0 lc lr"))
    safe, fatal = (player.get(it["href"]) for it in report.all("#taken a"))
    assert [it["data-grade"] for it in safe.all("#marks li")] == ["blunder"]
    assert [it["data-grade"] for it in fatal.all("#marks li")] == ["forced"]


def test_the_players_name_in_a_replay_file_is_not_stored(player, db):
    bring(player, ("Zyx.avf", avf(LOSS)), evf(), rawvf(LOSS.replace("3250", "9"), Player="Zyx"))
    games = imported_games(player)
    assert len(games) == 3
    with db.read() as tx:
        stored = [tx.execute(it.select()).all() for it in tables.metadata.tables.values()]
    assert "Zyx" not in str([tuple(row) for rows in stored for row in rows])
    for game in games:
        assert NAME[:3] not in player.get(f"/games/{game.id}/replay.evf").response.data


def test_removing_imports_removes_all_imported_games_and_no_others(app, player, db, monkeypatch):
    player.paste().play("reveal:2,0")
    bring(other := Visitor(app), evf())
    replay = bring(player, *different_games(imports.GAMES_PER_STEP + 1))["#taken a"]["href"]
    assert player.get(replay).code == 200
    assert (player.post("/imports/remove").code, len(history(player))) == (422, 14)
    monkeypatch.setattr(page, "REMOVING_SECONDS", 0)
    assert [player.post("/imports/remove", sure="on").code for _ in range(3)] == [307, 307, 303]
    assert [it["origin"] for it in history(player) + history(other)] == ["given", "imported"]
    assert player.get(replay).code == 404
    assert rows_in(db, "recordings", "reviews", "puzzles") == [1, 0, 0]
    assert outcomes(bring(player, *different_games(1))) == {"0": "added"}
    for visitor in player, other:
        visitor.post("/data/delete", sure="on")
    assert rows_in(db, "games", "recordings") == [0, 0]


def test_an_imported_mistake_is_a_puzzle_that_is_downloaded_and_goes_with_its_game(app, db, player):
    bring(player, blunder_file(app))
    player.post("/learn/suppose", cell="1,1")
    assert "From your own game" in player.get("/puzzles").text("main")
    assert learning(player) == [("lesson", ""), ("puzzle", "blunder")]
    assert learning(Visitor(app)) == []
    player.post("/imports/remove", sure="on")
    assert learning(player) == [("lesson", "")]
    bring(player, blunder_file(app))
    player.get("/puzzles")
    player.post("/data/delete", sure="on")
    assert rows_in(db, "lessons", "puzzles", "tallies") == [0, 0, 0]


def test_the_list_tells_imported_games_from_dealt_ones(player):
    bring(player, evf())
    player.deal("expert").send("reveal:8,8")
    for origin in "dealt", "imported":
        listed = player.get(f"/history.csv?boards={origin}").response.text.splitlines()
        assert [it["origin"] for it in csv.DictReader(listed)] == [origin]


def test_too_many_games_or_too_large_a_file_or_upload_is_refused(player, monkeypatch):
    monkeypatch.setattr(imports, "MOST_GAMES", 2)
    first, *others = different_games(3)
    report = bring(player, first, *others, first, TINY_RAWVF.ljust(8 * 2**20 + 1))
    assert outcomes(report) == dict(
        zip("01234", ["added", "added", "refused", "known", "refused"], strict=True)
    )
    assert "at most 2 imported games" in report.text("#refused")
    assert "at most 8 MB" in report.text("#refused")
    for files in [bytes(16 * 2**20 + 1)], [b""] * 1010:
        too_much = bring(player, *files)
        assert too_much.code == 413
        assert "at most 1,000 replay files and 16 MB" in too_much.text(".error")


def test_imports_have_a_rate_limit_of_their_own(player, monkeypatch):
    monkeypatch.setattr(limits.GAMES_PER_PLAYER, "amount", 1)
    monkeypatch.setattr(limits.READING_PER_PLAYER, "amount", 1)
    replay = bring(player, *different_games(3))["#taken a"]["href"]
    spent = bring(player, evf())
    assert (spent.code, "Retry-After" in spent.response.headers) == (429, True)
    assert (player.get(replay).code, player.deal().look().status) == (200, "ready")


def test_an_import_gets_503_when_all_slots_are_held_or_its_job_is_cancelled(player, monkeypatch):
    def cancel(_call):
        (lost := Future()).cancel()
        return lost

    with monkeypatch.context() as patch:
        patch.setattr(imports, "_places", threading.Semaphore(0))
        assert bring(player, evf()).code == 503
    with monkeypatch.context() as patch:
        patch.setattr(imports, "_places", threading.Semaphore(1))
        patch.setattr(pools.LARGE, "submit", cancel)
        assert bring(player, evf()).code == 503
        assert imports._places.acquire(blocking=False)
    assert outcomes(bring(player, evf())) == {"0": "added"}


@needs_real_files
def test_every_real_file_but_the_mvf_imports(player):
    report = outcomes(bring(player, *real_files().items()))
    assert [name for name, it in report.items() if it != "added"] == ["clone.mvf"]
    found = [
        (
            it.size.width,
            it.size.height,
            it.size.mines,
            it.status,
            it.clock / 1000,
            it.result.three_bv,
        )
        for it in imported_games(player)
    ]
    assert {tuple(it.values()) for it in expected().values()} <= set(found)
