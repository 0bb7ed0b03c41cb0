import csv
from datetime import date, timedelta
from random import Random

import ms_toollib
import pytest

from minesweeper.model.player import Player
from minesweeper.play.history import history, imports, progress
from minesweeper.play.replays import replays
from minesweeper.rules.layout import MINED, random_layout
from minesweeper.rules.measures import openings_and_islands
from minesweeper.rules.size import LEVELS
from minesweeper.web.history import progress_routes as progress_page
from tests.support.replay_files import bring
from tests.support.tallies import assert_tallies_are_right
from tests.support.visitor import Visitor, connect

DAY = 24 * 3600
# Revealing 0,0 opens six rows, whose numbers prove the seventh. The last row takes guesses.
BOARD = """
00000000
00000000
00000000
00000000
00000000
00000000
**0*0*0*
0***00**
"""


def replay_file(day, seconds, *, until=None, wasted=0):
    """An 8×8 game, won in reading order or lost at the cell `until`."""
    rows = BOARD.split()
    safe = [(r, c) for r in (6, 7) for c in range(8) if rows[r][c] == "0"]
    clicks = [(0, 0)] * (1 + wasted) + ([until] if until else safe)
    lines = [f"Timestamp: {date(2020, 1, 1) + timedelta(day)}T12:00:00", "Width: 8", "Height: 8"]
    lines += ["Mines: 10", "Board:", *rows, "Events:"]
    for n, (row, col) in enumerate(clicks):
        at = seconds * n / (len(clicks) - 1)
        lines += [f"{at:.3f} {act} ({16 * col + 8} {16 * row + 8})" for act in ("lc", "lr")]
    return "\n".join([*lines, ""]).encode()


@pytest.fixture(autouse=True)
def _reviews_here(jobs_done, monkeypatch):
    monkeypatch.setattr(progress_page, "BEFORE_SHOWING", 600)
    monkeypatch.setattr(progress_page, "WHEN_ASKED", 600)


@pytest.fixture
def begin(time):
    def start(visitor, seconds, *moves, level="intermediate", **fields):
        """A game that the first reveal has not won."""
        time.advance(1)
        game = visitor.deal(level, **fields)
        assert game.send("reveal:4,4", *moves).status in ("playing", "paused")
        time.advance(seconds)
        return game

    return start


def table(page, measure):
    """A chart's text form, oldest first: the values and the rolling averages."""
    rows = page.all(f"#trend-{measure} tbody tr")[::-1]
    return [tuple(it.text.replace("\xa0", " ") for it in row.select("td")) for row in rows]


def bests(page):
    return {it["data-best"]: it.a.text.replace("\xa0", " ") for it in page.all("[data-best]")}


def test_empty_pages_have_no_tabs_or_charts_and_say_how_to_fill_them(player):
    for url in "/history", "/progress":
        page = player.get(url)
        assert page.all("#trends, [data-choice], #filter") == []
        assert page["#no-games .primary"]["href"] == "/"
        assert page.all("main a[href='/imports']")
    assert "“level” is one of: 8x8" in player.get("/progress?level=custom").response.text


@pytest.mark.parametrize("has_played", [False, True])
def test_progress_leads_to_history_after_importing_only_a_custom_size(player, begin, has_played):
    if has_played:
        begin(player, 5).lose()
    lost = replay_file(0, 9, until=(6, 0))
    report = bring(player, lost.replace(b"s: 10", b"s: 9").replace(b"**0*0*0*", b"**0*0*00"))
    page = player.get(report["#report a[href^='/progress']"]["href"])
    assert page.text("#no-games p").startswith("Your games are in History.")
    assert "Imported" in player.get(page["#no-games .primary"]["href"]).text("#games")


def test_only_levels_kinds_and_periods_with_games_are_offered(player, begin, time):
    def offered(url):
        navs = player.get(url).all("[data-choice]")
        return {it["data-choice"]: [link.text for link in it.select("a")] for it in navs}

    begin(player, 5).lose()
    assert offered("/progress") == offered("/history") == {}
    time.advance(days=3)
    begin(player, 5, level="expert").lose()
    begin(player, 5, level="expert", fair="on")
    begin(player, 5).lose()
    kinds = {"games": ["Classic", "Fair guesses"]}
    assert offered("/history") == kinds
    assert offered("/progress") == kinds | {
        "level": ["Intermediate", "Expert"],
        "span": ["Latest games", "All time"],
    }
    fair = player.get("/progress").all("[data-choice=games] a")[1]["href"]
    assert player.get(fair).text("#track") == "Expert · Fair guesses"


def test_a_card_with_nothing_to_show_is_empty_and_one_dot_makes_no_chart(player, begin):
    begin(player, 5, "hint").win()
    page = player.get("/progress")
    assert [it["id"] for it in page.all(".trend-card, #losses") if it.contents] == [
        "trend-win-rate"
    ]
    assert (page.text("#trend-win-rate p"), page.all(".chart")) == ("Average: 100%.", [])


def test_the_filter_and_the_links_to_other_pages_lead_to_the_list(player, begin, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    for _ in range(2):
        begin(player, 5)
    page = player.get("/history")
    older = page["[rel=next]"]["href"]
    newest = player.get(older)["#list .actions a"]["href"]
    assert {it.partition("#")[2] for it in (page["#filter"]["action"], older, newest)} == {"list"}


def test_single_games_are_charted_with_their_rolling_average(player, begin, db):
    for seconds in 30, 20:
        fastest = begin(player, seconds).win()
    begin(player, 2).lose()
    begin(player, 5, "hint").win()
    begin(player, 2)
    begin(player, 7, no_guess="on").win()
    player.paste().send("reveal:2,0")
    page = player.get("/progress?games=dealt")
    assert page.text("#counted").startswith("5 games, 3 won.")
    assert table(page, "time") == [("30.00 s", "30.00 s"), ("20.00 s", "25.00 s")]
    assert table(page, "rate")[-1][0] == fastest.stats["3bv-per-second"]
    assert table(page, "efficiency")[-1][0] == fastest.stats["efficiency"] + "%"
    assert [it for _, it in table(page, "win-rate")] == ["100%", "100%", "67%", "75%", "60%"]
    replay = fastest["a[href*=replays]"]["href"]
    accuracy = player.get(replay).text("#accuracy strong").split()[1].strip("%.>")
    assert len(table(page, "accuracy")) == 3
    assert float(table(page, "accuracy")[1][0][:-1]) == pytest.approx(float(accuracy), abs=1)
    assert (bests(page)["time"], page["[data-best=time] a"]["href"]) == ("20.00 s", replay)
    assert bests(player.get("/progress"))["time"] == "7.00 s"
    assert_tallies_are_right(db)


def test_games_over_many_days_are_charted_by_date(player, db, monkeypatch):
    monkeypatch.setattr(progress, "MOST_STRETCHES", 30)
    played = [(0, 40), (0, 20), (0, 30), (1, 10), (40, 9), (41, 8), (60, 7), (67, 6), (80, 5)]
    files = [replay_file(*it) for it in played] + [replay_file(90, 6, wasted=3)]
    bring(player, *files[::-1], replay_file(90, 4, until=(6, 0)), *files[:2])
    weekly, daily = player.get("/progress?span=all"), player.get("/progress?span=month")
    assert weekly.text("#counted").startswith("11 games, 10 won. A dot is the average of 7 days")
    assert weekly.text("#trend-time .dates") == "1 Jan 202012 Feb 202025 Mar 2020"
    # The first week's four games weigh four times as much as one.
    assert table(weekly, "time") == [
        *(("25.00 s", "25.00 s"), ("8.50 s", "19.50 s"), ("7.00 s", "17.71 s")),
        *(("6.00 s", "16.25 s"), ("5.00 s", "15.00 s"), ("6.00 s", "6.83 s")),
    ]
    assert weekly.text("#trend-time p") == "Rolling average: 6.83 s now, 15.00 s at first."
    across = [float(it["cx"][:-1]) for it in daily.all("#trend-time circle")]
    assert across == [0, pytest.approx(100 * 13 / 23, abs=0.1), 100]
    assert table(daily, "win-rate")[-1] == ("50%", "75%")
    assert bests(daily) == {"time": "5.00 s", "rate": "1.40", "efficiency": "100%"}
    assert player.get("/progress?level=8x8&games=dealt").all("#trends") == []
    assert_tallies_are_right(db)
    player.post("/imports/remove", sure="on")
    assert player.get("/progress").all("#trends") == []
    assert_tallies_are_right(db)


def test_progress_shows_why_games_were_lost_and_which_patterns_took_time(player, monkeypatch):
    monkeypatch.setattr(progress, "LATEST", 4)
    lost = [(7, 1), (6, 0), (6, 1), (6, 3), (7, 7)]
    bring(player, *(replay_file(n, 2 + n / 2, until=it) for n, it in enumerate(lost)))
    bring(player, replay_file(9, 12))
    page = player.get("/progress?span=all")
    assert page.text("#losses p") == "Your last 4 losses: 3 blunders and 1 needless guess."
    assert page.text("#losses .note").startswith("1 of these")
    spent = [float(it.b.text[:-2]) for it in page.all("#patterns li")]
    assert spent == sorted(spent, reverse=True)
    assert 2 <= 5 * sum(spent) <= 12
    assert player.get(page["#patterns a"]["href"]).code < 400
    assert page.text("#waiting").startswith("1 game has no review yet")
    after = player.get(player.submit(page["#reviews"]).response.location)
    assert (after["#reviews"].has_attr("hidden"), len(table(after, "accuracy"))) == (True, 6)
    rows = csv.DictReader(player.get("/history.csv").response.text.splitlines())
    assert [row["lost_by"] for row in rows] == ["", "needless", *["blunder"] * 3, "needless"]


def test_a_paused_win_is_no_best_and_a_flag_win_is_marked_and_can_be_left_out(player, begin, time):
    begin(player, 40).win()
    paused = begin(player, 0)
    time.advance(30)
    paused.send("pause", "resume")
    paused.win()
    hidden = player.deal("intermediate").in_browser(time)
    hidden.send("back", "flag:0,0", "flag:0,0")
    hidden.stay(5)
    hidden.send("reveal:4,4", "away")
    time.advance(60)
    hidden.send("back")
    hidden.stay(20)
    hidden.win()
    flagged = begin(player, 10, flag_win="on")
    flagged.send(*(f"flag:{place}" for place in flagged.places(mined=True)))

    def shown(page, within):
        return [" ".join(it.text.split()) for it in page.all(f"{within} .best")]

    for url, within, marked in [
        ("/history", "#records", ["10.00 s flag win", "40.00 s"]),
        ("/progress", "[data-best=time]", ["10.00 s flag win"]),
    ]:
        page = player.get(url)
        plain = player.get(page["#plain a"]["href"])
        assert (shown(page, within), shown(plain, within)) == (marked, ["40.00 s"])
        assert shown(player.get(plain["#plain a"]["href"]), within) == marked
    rows = csv.DictReader(player.get("/history.csv").response.text.splitlines())
    assert [row["won_by_flags"] + row["paused"] for row in rows] == ["10", "01", "01", "00"]


def test_merging_and_deleting_keep_the_sums_right(app, player, begin, db):
    phone = Visitor(app)
    for device, own in (player, 5), (phone, 6):
        bring(device, replay_file(0, 9), replay_file(0, own))
        begin(device, 10).win()
        device.get("/progress")
    left = begin(phone, 5)
    connect(phone, player)
    left.win()
    assert_tallies_are_right(db)
    assert player.get("/progress").text("#counted").startswith("3 games, 3 won.")
    assert phone.get("/progress?level=8x8").text("#counted").startswith("3 games, 3 won.")
    player.post("/data/delete", sure="on")
    assert_tallies_are_right(db)


def test_a_loss_shows_its_pace_and_details(player, time):
    game = player.paste()
    game.send("reveal:0,0", "reveal:0,0", "flag:2,0", "flag:0,0", "chord:1,0", "chord:2,3")
    time.advance(5.5)
    page = game.play("reveal:4,0", "reveal:2,4")
    assert page.text("[data-estimate]") == "8.2 s"
    assert {it["data-detail"]: int(it.text) for it in page.all("#banner [data-detail]")} == {
        **{"left": 4, "right": 2, "chords": 2},
        **{"wasted": 4, "openings": 3, "islands": 0},
    }
    assert player.get("/history").text("#games .measure") == "2/3"
    assert "8.25" in player.get("/history.csv").response.text
    assert player.paste().play("reveal:2,0").all("[data-estimate]") == []
    assert player.paste().win().all("[data-estimate]") == []


def test_openings_and_islands_agree_with_ms_toollib():
    rng, size = Random(1), LEVELS["expert"]
    for _ in range(20):
        layout = random_layout(size, 0, rng)
        cells = [-1 if count == MINED else count for count in layout.counts]
        theirs = ms_toollib.Board([cells[n : n + 30] for n in range(0, 480, 30)])
        assert openings_and_islands(layout) == (theirs.op, theirs.isl)


def every_row(player, url):
    while url:
        page = player.get(url)
        yield from page.all("#games tr:has(th[scope=row])")
        url = next((it["href"] for it in page.all("[rel=next]")), None)


def test_each_column_sorts_both_ways_through_every_page(player, begin, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 3)
    files = [replay_file(n, seconds, wasted=n % 3) for n, seconds in enumerate([7, 9, 7, 30, 7])]
    bring(player, *files, replay_file(9, 4, until=(6, 0)))
    begin(player, 8).win()
    for _ in range(3):
        begin(player, 5).send("flag:0,0")
    for column, best_first in (1, False), (2, True), (3, True), (4, True):
        page = player.get("/history")
        for descending in best_first, not best_first:
            url = "/history?sort=" + page.all("#games button")[column]["value"]
            page, rows = player.get(url), list(every_row(player, url))
            assert page["[aria-sort]"]["aria-sort"] == ("descending" if descending else "ascending")
            assert len({row.a["href"] for row in rows}) == len(rows) == 10
            assert [row.td.text for row in rows[7:]] == ["Unfinished"] * 3
            texts = [row.select("td")[column].text for row in rows[:7]]
            values = [float(it.split("/")[-1].strip("%s\xa0")) for it in texts]
            assert values == sorted(values, reverse=descending)
    dates = [row.time["datetime"] for row in every_row(player, "/history?sort=date-reversed")]
    assert (dates, len(dates)) == (sorted(dates), 10)
    assert len(list(every_row(player, "/history?sort=rate&result=unfinished"))) == 3
    assert len(list(every_row(player, "/history?sort=rate&result=won&level=custom"))) == 5


def test_quick_resets_are_folded_into_one_line(player, begin, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 3)
    monkeypatch.setattr(history, "MOST_GAMES", 7)
    for seconds in 9, 9, 3, 2, 0, 1:
        begin(player, seconds).lose()
    begin(player, 0)
    begin(player, 0)
    page = player.get("/history")
    assert [len(it.select("th")) for it in page.all("#games tbody")] == [1, 4, 1]
    assert page.text(".resets summary").startswith("4 quick resets")
    assert len(list(every_row(player, "/history"))) == 8


def test_progress_is_shown_when_a_game_is_removed_while_it_is_reviewed(player, db, monkeypatch):
    bring(player, replay_file(0, 20))
    prepare = replays._prepare

    def removed_meanwhile(db, game):
        work = prepare(db, game)
        imports.remove_all(db, Player(game.player_id), seconds=600)
        return work

    monkeypatch.setattr(replays, "_prepare", removed_meanwhile)
    assert player.get("/progress").code == 200
    assert player.get("/imports").text("#kept") == "0"
