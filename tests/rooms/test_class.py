"""What a class, its teacher and its projector see of a race."""

import csv
import io

import pytest

from minesweeper.errors import RetryLaterError
from minesweeper.play.rooms import rooms, trickiest
from minesweeper.rules.layout import BoardWithStart
from minesweeper.runtime.workers import BUSY
from minesweeper.web.downloads import as_text
from tests.support.boards import layout_of
from tests.support.room import Party, clear
from tests.support.visitor import Visitor

pytestmark = pytest.mark.sqlite_suffices

# The start, 0,0, opens the two top rows and the middle of the next two.
BOARD = layout_of("..... ..... *...* ..... ..*.. ..... *...*")
PUPILS = "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "=Hal"


@pytest.fixture
def party(app, time, jobs_done, monkeypatch):
    monkeypatch.setattr(rooms, "board_with_start", lambda *_, **__: BoardWithStart(BOARD, 0))
    size = {"level": "custom", "width": 5, "height": 7, "mines": 5}
    return Party(app, *PUPILS, watching="on", ending="all", **size)


def start(party, time):
    party.post("rounds")
    time.advance(3)
    return [party.board(it) for it in party.guests]


@pytest.fixture
def raced(party, time):
    """Five finish in order. Gus opens a cell and hits a mine, and Hal only hits that mine."""
    *quick, gus, hal = start(party, time)
    quick[0].send("reveal:6,0")
    time.advance(10)
    for game in quick:
        time.advance(1)
        clear(game)
    gus.send("reveal:3,0", "reveal:2,4")
    hal.send("reveal:2,4")
    return party


def named(page):
    return [it["data-nickname"] for it in page.all("#standings li:not([data-trails])")]


def test_the_lobby_names_and_counts_those_who_are_here(party, time):
    assert (party.look().text("#counts"), named(party.look())) == ("7 players", list(PUPILS))
    time.advance(80)
    party.look(party.guests[0])
    assert party.look().text("#counts") == "1 player"


def test_nobody_leads_a_large_race_before_they_have_made_progress(party, time):
    start(party, time)[3].send("reveal:3,0")
    assert named(party.look()) == ["Ed"]


def test_the_projector_counts_every_hit_but_names_only_the_top_five(raced):
    page = raced.look()
    assert page.text("#counts") == "Finished: 5 of 7 · Mines hit: 3"
    assert (len(page.all(".top-five")), named(page)) == (1, list(PUPILS[:5]))
    raced.post("end")
    results = raced.look().text("#results")
    assert [it in results for it in ("Flo", "Gus", "Hal", "Hit")] == [True, False, False, False]
    assert named(raced.look()) == list(PUPILS[:5])


def test_the_projector_can_name_everyone_until_it_is_told_not_to(raced):
    raced.post("end")
    for rows, discreet in (7, 0), (5, 1):
        raced.host.submit(raced.look()["form[action$=names]"])
        assert (len(raced.results()), len(raced.look().all(".top-five"))) == (rows, discreet)


def test_each_players_own_result_comes_before_the_podium(raced):
    raced.post("end")
    own = [raced.look(raced.guests[it])["#own-result:has(+ #podium)"] for it in (0, 6)]
    assert [" ".join(it.get_text(" ").split()) for it in own] == [
        "Your place: 1 of 7 Time 11.00 s Mines hit 1 Points +10",
        "You opened no safe cell in this round.",
    ]
    assert raced.look().all("#own-result") == []


def test_the_trickiest_spot_is_the_mine_that_most_hit_with_its_proof_and_no_name(raced):
    assert raced.look().all("#trickiest") == []
    raced.post("end")
    page = raced.look()
    assert page.text("#trickiest > p") == "2 players hit the circled mine."
    assert page[".cutting"]["aria-label"] == "row 3, column 5"
    assert page[".cutting mark button"]["data-mark"] == "mine"
    assert page.text("#proof").startswith("That was provably a mine.")
    assert not any(it in page.text("#trickiest") for it in PUPILS)


def test_a_mine_that_could_not_be_proved_is_shown_with_the_safe_cell_that_could(party, time):
    start(party, time)[0].send("reveal:6,0")
    party.post("end")
    page = party.look()
    assert "A needless guess" in page.text("#proof")
    assert page.all(".cutting [data-mark=safe]")
    first = party.host.get(page["#first-step"]["href"])
    assert ("Step 1 of" in first.text("#proof"), first["[autofocus]"]["id"]) == (True, "trickiest")
    assert len(first.all(".cutting button")) == len(page.all(".cutting button"))


def test_a_round_with_no_hit_has_no_trickiest_spot(party, time):
    clear(start(party, time)[0])
    party.post("end")
    assert party.look().all("#trickiest") == []


def test_results_do_not_wait_for_a_busy_solver(raced, monkeypatch):
    def busy(*_):
        raise RetryLaterError(BUSY)

    monkeypatch.setattr(trickiest, "of_round", busy)
    raced.post("end")
    assert (len(raced.results()), raced.look()["#trickiest"]["data-later"]) == (5, "1")


def test_only_the_host_downloads_the_results_and_only_after_the_round(app, raced):
    url = f"{raced.url}/results.csv"
    assert raced.host.get(url).code == 404
    raced.post("end")
    assert [it.get(url).code for it in (raced.guests[0], Visitor(app))] == [403, 403]
    assert raced.look(raced.guests[0]).all("[download]") == []
    content = raced.host.get(raced.look()["#results [download]"]["href"]).response.data
    assert content.startswith(b"\xef\xbb\xbfnickname,")
    _, first, *_, last = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert first == ["Bo", "1", "1", "won", "11.00", "100", "1", "10", "10", "0"]
    assert last == ["'=Hal", "1", "", "unfinished", "", "0", "1", "0", "0", "0"]


def test_names_that_a_spreadsheet_would_convert_are_marked_as_text():
    risky = "=A1", "+1", "-x", "@x", "\uff1d1", "007", "1e5", "3/4", "Sept2", "Mai 4", "WAHR", "'x"
    assert [as_text(it) for it in risky] == [f"'{it}" for it in risky]
    plain = "Ann", "Jan", "Player 1", "Mark 2", "小明", 'a;=1,"b"'
    assert tuple(map(as_text, plain)) == plain


def test_a_new_nickname_or_a_removal_reaches_the_results_and_tells_open_pages(raced):
    raced.post("end")
    seen = [raced.look()["#room-state"]["data-names"]]
    raced.post("join", raced.guests[0], nickname="Bob")
    seen.append(raced.look()["#room-state"]["data-names"])
    raced.post("remove", member=2)
    seen.append(raced.look()["#room-state"]["data-names"])
    assert [it.text for it in raced.look().all("#podium bdi")] == ["Bob", "Removed player", "Di"]
    assert len(set(seen)) == 3


def test_the_projectors_view_of_a_team_has_a_counter_and_a_clock_and_blames_nobody(party, time):
    party.post("rounds", mode="coop", level="custom", width=5, height=7, mines=5)
    time.advance(12)
    party.board(party.guests[0]).send("reveal:2,0")
    page = party.look()
    shown = [page.text(it) for it in ("#mines-left", "#clock", "#caption")]
    assert shown == ["4", "12", "2 lives left."]


def test_leaving_asks_first_and_says_what_it_costs(party, time):
    def question(visitor):
        return party.look(visitor)["#leave form"]["data-question"]

    assert question(party.guests[0]) == "Leave the room?"
    assert question(party.host) == "Leave the room? Someone else will become the host."
    party.post("lock")
    start(party, time)
    assert question(party.guests[0]) == (
        "Leave the room in the middle of the round? The room is locked, so you cannot come back."
    )


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("GET", "live", {"Accept": "text/event-stream"}),
        ("GET", "news", {"X-Requested-With": "fetch"}),
        ("POST", "here", {"HX-Request": "true"}),
    ],
)
def test_a_late_answer_to_a_script_does_not_bring_a_message_back(app, party, method, path, headers):
    party.post("lock")
    name = app.config["SESSION_COOKIE_NAME"]
    sent = party.host.client.get_cookie(name).value
    assert party.look().text(".success") == "The room is locked."
    slow = app.test_client(use_cookies=False)
    headers = headers | {"Cookie": f"{name}={sent}"}
    answer = slow.open(f"{party.url}/{path}", method=method, headers=headers)
    assert (answer.status_code < 300, answer.headers.get("Set-Cookie")) == (True, None)
    assert party.look().all(".success") == []
