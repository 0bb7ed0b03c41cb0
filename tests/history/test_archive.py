"""Downloading a player's data as data.zip, and restoring it."""

import csv
import json
import re
import tracemalloc
import zipfile
from contextlib import closing

import pytest
from sqlalchemy import select

from minesweeper.config import Config
from minesweeper.errors import RefusedError, RetryLaterError
from minesweeper.formats import archive
from minesweeper.play.history import imports
from minesweeper.play.history.archive import download as downloading
from minesweeper.play.history.archive import restore as restoring
from minesweeper.rules.modes import MODES
from minesweeper.store import migrations, tables
from minesweeper.web import create_app
from minesweeper.web.history import import_routes as page
from tests.store import test_upgrade
from tests.store.make_release import RELEASES
from tests.support.archives import GAMES, download, games_in, restore, unzip, with_lines, zip_up
from tests.support.replay_files import bring, evf, played_with_path
from tests.support.room import Party, clear, hit
from tests.support.tallies import assert_tallies_are_right
from tests.support.visitor import HTMX, OpenGame, Visitor, connect

pytestmark = pytest.mark.usefixtures("time", "jobs_done")


@pytest.fixture
def elsewhere(tmp_path):
    """Another server."""
    app = create_app(Config(database=str(tmp_path / "elsewhere.db")))
    app.testing = True
    with closing(app.extensions["minesweeper"].db):
        yield app
        app.extensions["minesweeper"].merges_and_deletions.close()


def dealt(player, time, ending, *moves):
    game = player.deal("intermediate")
    game.send("reveal:8,8", *moves)
    time.advance(7)
    if ending:
        getattr(game, ending)()
    time.advance(1)
    return game


def play_everything(app, time):
    """Returns a player who has a game of every mode, and their teammate."""
    party = Party(app, "Bo", level="beginner")
    player, [friend] = party.host, party.guests
    player.post("/settings", theme="space", question_marks="on", hold_time="400", language="en")
    player.enter(player.post("/daily/2027-01-15/beginner")).win()
    for mode in "race", "coop":
        mine, theirs = party.start(time, mode=mode, level="intermediate")
        theirs.send(f"flag:{theirs.places(mined=True)[0]}")
        time.advance(2)
        hit(mine)
        time.advance(30)
        if mode == "coop":
            clear(theirs)
        party.post("end")
    time.advance(days=1)
    won, *_ = [dealt(player, time, it) for it in ("win", "win", None, "lose", "win")]
    dealt(player, time, "win", "pause", "resume")
    dealt(player, time, "win", "hint", "show-odds")
    given = played_with_path(player, time)
    for game in given, dealt(player, time, "lose"):
        player.enter(player.post(f"{game.url}/take-back")).win()
        time.advance(1)
    replay = won.look()["a.button[href*=replays]"]["href"]
    repeat = player.enter(player.post(f"{replay}/play"))
    repeat.send("reveal:8,8")
    repeat.lose()
    challenge = friend.submit(dealt(friend, time, "win").look()["#challenge"]).response.location
    player.enter(player.post(challenge, nickname="Ann")).win()
    bring(player, evf())
    player.post("/learn/suppose", cell="1,1")
    player.submit(player.get("/puzzles?pattern=corner")["#board"], give_up="on")
    player.post("/data/link")
    return player, friend


def links(player, kind):
    return [it["href"] for it in player.get("/history").all(f"#games a[href*={kind}]")]


def shown(player, url):
    """A page's main part, without the ids that a restore gives anew."""
    answer = player.get(url)
    assert answer.code == 200, url
    html = re.sub(r"/(games|replays)/[\w-]+", r"/\1/ID", str(answer["main"]))
    # Which of two equal bests is shown is up to the database.
    html = re.sub(r'(class="best">.*?</span>)<small>.*?</small>', r"\1", html)
    return re.sub(r'<td class="links">.*?</td>', "", html, flags=re.S).splitlines()


def all_that_shows(player):
    # Opening a replay reviews its game, which the other pages then count.
    pages = {n: shown(player, it) for n, it in enumerate(links(player, "replays"))}
    for url in "/history", "/history?sort=time", "/progress", "/learn", "/settings":
        pages[url] = shown(player, url)
    return pages | {it: player.get(it).response.text for it in ("/history.csv", "/learning.csv")}


def history(player):
    return list(csv.DictReader(player.get("/history.csv").response.text.splitlines()))


def totals(player):
    pages = (player.get(f"/history?boards={it}") for it in ("ordinary", "fair", "no-guess"))
    return [it.text for page in pages for it in page.all("[data-level]")]


def rows(db, table):
    with db.read() as tx:
        return tx.execute(select(table)).all()


def test_all_data_is_restored_on_another_server_and_restoring_again_adds_nothing(
    app, db, elsewhere, time
):
    player, _ = play_everything(elsewhere, time)
    before, data = all_that_shows(player), download(player)
    count = len(history(player))
    assert {it["mode"] for it in games_in(data)} == set(MODES)
    assert "puzzle," in before["/learning.csv"]

    moved = Visitor(app)
    assert restore(moved, data) == (count, 0, [])
    assert moved.get("/history.csv").response.text == before["/history.csv"], "before any review"
    assert all_that_shows(moved) == before
    assert unzip(download(moved)) == unzip(data)
    assert_tallies_are_right(db)
    assert [moved.get(it).code for it in links(moved, "games")] == [200] * (count - 1)
    for again in moved, player:
        assert restore(again, download(moved)) == (0, count, [])
        assert all_that_shows(again) == before


@pytest.mark.parametrize("copy_owns_link", [False, True])
def test_restoring_as_another_player_leaves_the_original_alone_and_merging_keeps_one_copy(
    app, db, time, copy_owns_link
):
    player, _ = play_everything(app, time)
    before, replays, copy = all_that_shows(player), links(player, "replays"), Visitor(app)
    restore(copy, download(player))
    assert set(links(copy, "replays")).isdisjoint(replays)
    assert all_that_shows(player) == before
    connect(*((player, copy) if copy_owns_link else (copy, player)))
    assert all_that_shows(copy) == before
    assert links(copy, "replays") == replays, "The originals are the ones that stay."
    assert_tallies_are_right(db)


@pytest.mark.parametrize("version", migrations.versions())
def test_a_history_from_each_schema_version_can_be_downloaded_and_restored(
    tmp_path, elsewhere, version
):
    release = json.loads((RELEASES / f"{version}.json").read_text())
    test_upgrade.restore(location := str(tmp_path / "old.db"), version, release["rows"])
    player, moved = Visitor(create_app(Config(database=location))), Visitor(elsewhere)
    with closing(player.app.extensions["minesweeper"].db):
        with player.client.session_transaction() as session:
            session["player"] = release["player"]
        assert restore(moved, download(player)) == (len(history(player)), 0, [])
        assert (history(moved), totals(moved)) == (history(player), totals(player))
        own = player.get(f"/games/{release['games']['won']['id']}/replay.evf").response.data
        for each in player, moved:
            assert bring(each, own)["#taken li"]["data-outcome"] == "known"


def test_the_file_holds_no_secret(app, db, time):
    player, _ = play_everything(app, time)
    text = b"".join(unzip(download(player)).values()).decode()
    secrets = [it.key for it in rows(db, tables.logins)]
    secrets += [it for row in rows(db, tables.players) for it in (row.id, row.link)]
    secrets += [it.challenge for it in rows(db, tables.games)]
    secrets += [it.replay for it in rows(db, tables.results)]
    secrets += [it for row in rows(db, tables.rooms) for it in (row.id, row.code)]
    assert [it for it in secrets if it and it in text] == []


def test_a_secret_board_is_only_a_line_of_history_until_a_later_download(app, db, time):
    party = Party(app, "Bo")
    player, copy = party.host, Visitor(app)
    clear(party.start(time, mode="race", level="beginner")[0])
    daily = player.enter(player.post("/daily/2027-01-15/beginner"))
    daily.look()
    time.advance(1)
    daily.win()
    dealt(player, time, "win")
    unfinished = dealt(player, time, None)
    data = download(player)
    assert [(it["mode"], bool(it["layout"]), bool(it["log"])) for it in games_in(data)] == [
        *[(it, False, False) for it in sorted(["race", "daily"], key=modes_of(player).index)],
        ("dealt", True, True),
        ("dealt", False, True),
    ]

    report = bring(copy, data)
    assert "without a board, which was unfinished or still secret: 3." in report.text("#restored")
    assert (history(copy), totals(copy)) == (history(player), totals(player))
    boardless = [it for it in rows(db, tables.games) if it.layout is None]
    replays = {it.game_id: it.replay for it in rows(db, tables.results)}
    assert len(boardless) == 3
    for game in boardless:
        assert copy.get(f"/games/{game.id}").code == 404
        assert OpenGame(copy, f"/games/{game.id}").send("reveal:0,0").code == 404
        assert copy.get(f"/replays/{replays.get(game.id)}").code == 404
    assert [copy.get(it).code for it in ("/progress", "/puzzles", "/")] == [200] * 3

    unfinished.win()
    party.post("end")
    time.advance(days=1)
    later = all_that_shows(player)
    assert restore(copy, download(player)) == (3, 1, [])
    assert restore(copy, data) == (0, 4, [])
    assert all_that_shows(copy) == later
    assert_tallies_are_right(db)


def test_a_puzzle_from_a_daily_is_left_out_until_its_day_is_over(db, player, time):
    daily = player.enter(player.post("/daily/2027-01-15/beginner"))
    daily.lose()
    player.submit(player.get("/puzzles?pattern=corner")["#board"], give_up="on")
    with db.write() as tx:
        tx.execute(tables.puzzles.update().values(game_id=daily.id, move=2, grade="blunder"))
    assert unzip(download(player))["puzzles.jsonl"] == b""
    time.advance(days=1)
    assert daily.id.encode() in unzip(download(player))["puzzles.jsonl"]


def modes_of(player):
    """The oldest first."""
    return [it["origin"] for it in reversed(history(player))]


def test_a_restored_game_enters_no_ranking_and_sets_no_challenge(app, db, elsewhere, time):
    away, player = Visitor(elsewhere), Visitor(app)
    away.enter(away.post("/daily/2027-01-15/beginner")).win()
    time.advance(1)
    dealt(away, time, "win")
    restore(player, download(away))
    assert player.post("/daily/2027-01-15/beginner/ranking", nickname="Ann").code >= 400
    assert rows(db, tables.daily_tries) == []
    assert player.get("/daily").text("#streak") == "Streak: 1 day"
    won = links(player, "games")[0]
    assert player.get(won).all("#challenge") == []
    assert player.post(f"{won}/challenge").code == 403
    assert player.enter(player.post("/daily/2027-01-15/beginner")).look().status == "playing"


def test_days_won_and_a_longest_streak_outlast_restoring_and_linking(app, db, time):
    player, other, owner = Visitor(app), Visitor(app), Visitor(app)
    player.enter(player.post("/daily/2027-01-15/beginner")).win()
    dealt(player, time, "win")
    dealt(other, time, "lose")
    dealt(player, time, "win")
    restore(other, download(player))
    owner.get("/")
    connect(other, owner)
    about = json.loads(unzip(download(owner))["player.json"])
    assert about["longest_streaks"] == [
        {"level": "intermediate", "no_guess": False, "fair": False, "wins": 2}
    ]
    assert about["daily_days_won"] == ["2027-01-15"]


def test_a_deleted_teammates_nickname_leaves_restored_copies_too(app, db, time):
    party, early, late = Party(app, "Zebedee"), Visitor(app), Visitor(app)
    clear(party.start(time, mode="coop", level="beginner")[1])
    party.post("end")
    restore(early, data := download(party.host))
    assert "Zebedee" in early.get(links(early, "replays")[0]).response.text
    party.guests[0].post("/data/delete", sure="on")
    restore(late, data)
    assert {it.nickname for it in rows(db, tables.seats)} == {"Ann", None}


def test_a_game_and_the_import_of_its_replay_file_are_kept_as_one_game(app, elsewhere, time):
    away = Visitor(elsewhere)
    game = dealt(away, time, "win")
    file, data = away.get(f"{game.url}/replay.evf").response.data, download(away)
    first, second = Visitor(app), Visitor(app)
    for each in first, second:
        bring(each, file)
    assert restore(first, data) == (1, 0, [])
    assert modes_of(first) == ["dealt"]
    connect(first, second)
    assert history(second) == history(away)


def test_a_restore_keeps_the_players_own_settings_and_says_so(app, player):
    player.post("/settings", theme="space", hold_time="400")
    player.deal("expert")
    chooser = Visitor(app)
    chooser.post("/settings", theme="dark")
    report = bring(chooser, download(player))
    assert "Your settings here were kept" in report.text("#restored")
    about = json.loads(unzip(download(chooser))["player.json"])
    assert (about["settings"]["theme"], about["settings"]["hold_time"]) == ("dark", 300)
    assert about["options"]["mines"] == 99


def test_a_bad_game_is_named_with_its_cause_and_the_rest_is_kept(app, player, time):
    played_with_path(player, time)
    [game] = games_in(data := download(player))
    first, last = game["log"]
    spoilt = [
        ({"status": "won"}, "The log gives another “status”: lost."),
        ({"time": 1}, "The log gives another “time”: 2000."),
        ({"solved": 99}, "The log gives another “solved”"),
        ({"log": [first]}, "The log neither clears the board nor loses the game."),
        ({"log": [first, last, last]}, "Event 3 of the log is not possible."),
        ({"log": [first, [*last[:4], 9, 9]]}, "Event 2 of the log is not possible."),
        ({"log": [first, [0, 0, 1, *last[3:]]]}, "Event 2 of the log is not possible."),
        ({"log": [first, [0, 0, 0, "time-up", 0, 0]]}, "Event 2 of the log is not possible."),
        ({"layout": None, "status": "won"}, "“layout” is missing or wrong."),
        ({"mines": 1}, "“layout” is missing or wrong."),
        ({"started_at": 10**17}, "“started_at” is missing or wrong."),
        ({"path": game["path"] | {"x": [9999, 0, 0]}}, "“path” is missing or wrong."),
        ({"seats": [{"yours": True, "nickname": "\0"}]}, "made of visible characters."),
    ]
    lines = [*(game | change for change, _ in spoilt), [], game]
    added, _, problems = restore(moved := Visitor(app), with_lines(data, lines))
    assert (added, history(moved)) == (1, history(player))
    causes = [*(cause for _, cause in spoilt), "This is not a JSON object."]
    for number, (problem, cause) in enumerate(zip(problems, causes, strict=True), 1):
        assert problem.startswith(f"{GAMES}, line {number}: ")
        assert cause in problem


def odd_versions(value):
    """Copies of a JSON value, each with one part of it replaced by something odd."""
    yield from (None, True, -1, 0, 2**31, 2**70, 0.5, "", "\0\ud800", [], [[]], {})
    if isinstance(value, dict):
        for name, part in value.items():
            yield from (value | {name: odd} for odd in odd_versions(part))
    elif isinstance(value, list) and value:
        flat = not isinstance(value[0], list | dict)
        for at in range(len(value) if flat and len(value) <= 6 else 1):
            yield from ([*value[:at], odd, *value[at + 1 :]] for odd in odd_versions(value[at]))


def test_no_odd_value_in_any_field_breaks_the_restore_or_a_page(app, player, time, monkeypatch):
    monkeypatch.setattr(restoring, "MOST_PROBLEMS", 10_000)
    played_with_path(player, time)
    player.get("/puzzles")
    files, moved = unzip(data := download(player)), Visitor(app)
    games = [
        odd | {"id": f"g{n}"} if isinstance(odd, dict) and odd.get("id") == game["id"] else odd
        for game in games_in(data)
        for n, odd in enumerate(odd_versions(game))
    ]
    added, _, problems = restore(moved, with_lines(data, games))
    assert added > 10
    assert len(problems) > 400
    puzzles = odd_versions(json.loads(files["puzzles.jsonl"]))
    assert len(restore(moved, with_lines(data, puzzles, "puzzles.jsonl"))[2]) > 50
    urls = ["/history", "/history.csv", "/learning.csv", "/progress", "/puzzles"]
    assert {moved.get(it).code for it in [*urls, *links(moved, "replays")[:3]]} == {200}
    assert restore(Visitor(app), download(moved))[2] == []


def test_a_bad_part_of_player_json_is_skipped_and_the_rest_is_restored(app, player):
    player.post("/learn/suppose", cell="1,1")
    about = json.loads(unzip(data := download(player))["player.json"])
    about["settings"]["theme"] = '"><script>'
    about["options"]["mines"] = 80
    about |= {"nickname": "x" * 25, "daily_days_won": ["2999-01-01"], "longest_streaks": [{}]}
    moved = Visitor(app)
    assert restore(moved, with_lines(data, [about], "player.json"))[2] == [
        "player.json: The field “theme” is missing or wrong.",
        "player.json: A board of 9×9 holds 1 to 72 mines.",
        "player.json: A nickname has 1 to 24 characters.",
        "player.json: The field “daily_days_won” is missing or wrong.",
        "player.json: The field “level” is missing or wrong.",
    ]
    assert unzip(download(moved))["player.json"] == unzip(data)["player.json"]


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize(
    ("folder", "encoding"), [("my data/", "utf-8-sig"), ("a\\b\\", "utf-16"), ("", "utf-8")]
)
def test_a_file_that_was_unpacked_and_zipped_again_reads_the_same(
    app, player, time, folder, encoding
):
    played_with_path(player, time)
    files, again = unzip(download(player)), {f"{folder}.DS_Store": b"\0", f"{folder}games/": b""}
    for name, content in reversed(files.items()):
        text = content.decode().replace("\n", "\r\n") + "\r\n"
        again[folder + name] = text.encode(encoding)
        again[re.sub(r"([^/\\]+)$", r"._\1", f"__MACOSX/{folder}{name}")] = b"\0\5\26\7"
    again[f"{folder}games/._0001.jsonl"] = b"\0\5\26\7"
    assert restore(moved := Visitor(app), zip_up(again)) == (1, 0, [])
    assert unzip(download(moved)) == files


@pytest.mark.sqlite_suffices
def test_a_zip_that_cannot_be_used_is_refused_with_its_cause(player, monkeypatch, jobs_done):
    monkeypatch.setattr(archive, "ALWAYS_UNPACKED", archive.MB)
    files = unzip(data := download(player))
    newer = json.dumps({"format": archive.FORMAT, "version": 2})
    both = {f"{it}/{name}": text for name, text in files.items() for it in "ab"}
    for sent, cause in [
        (zip_up({"win.evf": evf()}), "Unpack it, and bring the replay files in it."),
        (zip_up({"manifest.json": "{}"}), "is not a download of your data."),
        (zip_up({"manifest.json": "{"}), "manifest.json: This is not a JSON object."),
        (data[:-30], "cut off or damaged."),
        (zip_up(files | {"manifest.json": newer}), "from a newer version"),
        (zip_up(both), "several downloads"),
        (zip_up(files, zipfile.ZIP_BZIP2), "unusual compression"),
        (zip_up(files | {GAMES: bytes(archive.MB)}), "unpacks to over 1 MB."),
        (zip_up(files | dict.fromkeys(map(str, range(1000)), "")), "at most 1,000 files."),
        (zip_up({f"{n:060000}": "" for n in range(20)}), "at most 1,000 files."),
        (files["player.json"], "zip its folder again"),
    ]:
        report = bring(player, sent)
        assert (report.code, cause in report.text("#refused")) == (422, True), cause
    monkeypatch.setattr(archive, "LARGEST_ZIP", len(data) - 1)
    assert "at most 256 MB" in bring(player, data).text("#refused")
    assert jobs_done == ["read_each"]


@pytest.mark.sqlite_suffices
def test_reading_stops_at_the_limits_on_lines_and_problems(app, player, time, monkeypatch):
    bring(player, evf())
    files = unzip(data := download(player))

    def last_problem(games):
        return restore(Visitor(app), zip_up(files | {GAMES: games}))[2][-1]

    assert last_problem("x\n" * 500).endswith("the rest was not read.")
    assert last_problem("x" * (4 * archive.MB + 1)).endswith("at most 4 MB.")
    monkeypatch.setattr(imports, "MOST_GAMES", 0)
    assert restore(Visitor(app), data)[2] == [
        f"{GAMES}, line 1: You can keep at most 0 imported games."
    ]
    monkeypatch.setattr(archive, "MOST_LINES", 100)
    assert last_problem("\n" * 101).endswith("at most 100 lines.")


def test_a_long_restore_shows_progress_and_can_be_sent_again(app, db, player, time, monkeypatch):
    monkeypatch.setattr(page, "SILENT_SECONDS", 0)
    monkeypatch.setattr(restoring, "LINES_PER_JOB", 1)
    for ending in "win", "lose", "win", "win":
        dealt(player, time, ending)
    data, moved, in_worker, calls = download(player), Visitor(app), imports.in_worker, []

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise RetryLaterError(imports.BUSY)
        return in_worker(*arguments)

    monkeypatch.setattr(imports, "in_worker", fail_once)
    assert restore(moved, data) == (
        *(2, 0),
        [f"Stopped early: {imports.BUSY} To go on, bring the same file again."],
    )
    assert sorted(it.played for it in rows(db, tables.totals)) == [
        2,
        4,
    ]
    report = bring(moved, data, headers=HTMX)
    assert re.match(r"(<!--\d+%-->){4}\s*<li", report.response.text)
    assert all_that_shows(moved) == all_that_shows(player)


def test_a_download_reads_games_only_as_it_is_taken(player, time, monkeypatch):
    monkeypatch.setattr(downloading, "STEP_SECONDS", 0)
    monkeypatch.setattr(downloading, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(downloading, "GAMES_PER_FILE", 2)
    for _ in range(3):
        played_with_path(player, time)
    files = unzip(download(player))
    assert [text.count(b"\n") for name, text in files.items() if "games/" in name] == [2, 1]
    with player.client.get("/data.zip", headers={"Accept-Encoding": "gzip"}) as answer:
        player.post("/data/delete", sure="on")
        # It must not end like a whole file.
        with pytest.raises(RefusedError):
            answer.get_data()


def test_a_new_visitor_gets_an_empty_file_that_can_be_restored(app, db, player):
    data = download(player)
    assert rows(db, tables.players) == []
    assert restore(player, data) == (0, 0, [])


@pytest.mark.sqlite_suffices
def test_a_large_upload_is_not_held_in_memory(player):
    padding = {"film.mp4": bytes(20 * archive.MB)}
    data = zip_up(unzip(download(player)) | padding, zipfile.ZIP_STORED)
    tracemalloc.start()
    try:
        assert bring(player, data, headers=HTMX)["li"]["data-outcome"] == "added"
        assert tracemalloc.get_traced_memory()[1] < len(data) / 2
    finally:
        tracemalloc.stop()
