import re
from random import Random

import pytest

from minesweeper import solver
from minesweeper.formats.position_code import read_puzzle_code, write_code, write_puzzle_code
from minesweeper.model.puzzle import Kind
from minesweeper.model.rating import PUZZLES
from minesweeper.play.game import solver_tasks
from minesweeper.store import ratings
from tests.solver.positions import drawn
from tests.support.archives import download, restore
from tests.support.visitor import Visitor, connect, identity

# Cell 1,5 wins two games of three, and each other cell one.
GUESS = drawn(10, "02F...", "02F5..", "233F32", "FF23F2", "2212F2", "000111")
# A flag at 1,1 and a chord on 1,2 clear it. With no flag it takes four clicks.
CLICKS = drawn(1, "1..", "1.1", "1..")
URLS = {
    kind: f"/puzzles/{write_puzzle_code(kind, view)}"
    for kind, view in [(Kind.GUESS, GUESS), (Kind.CLICKS, CLICKS)]
}


def click(player, page, *moves):
    for move, cell in (it.split(":") for it in moves):
        page = player.get(player.submit(page["#board"], move=move, cell=cell).response.location)
    return page


def path(page):
    return page.attribute("game", "data-path")


def solve(player, page):
    kind, view = read_puzzle_code(path(page).rpartition("/")[2])
    found = solver.solution(kind, view)
    moves = found.clicks or [("reveal", min(found.right))]
    return click(player, page, *("{}:{},{}".format(it, *view.size.locate(at)) for it, at in moves))


def give_up(player, page):
    return player.get(player.submit(page["#board"], give_up="on").response.location)


def changes(db, player):
    with db.read() as tx:
        return ratings.latest(tx, identity(player)[0], PUZZLES, 100)


def difficulty(page):
    return int(re.search(r"Difficulty: (\d+)", page.text("#measure"))[1])


@pytest.fixture(params=["stranger", "player"])
def anyone(request, player):
    if request.param == "player":
        player.paste()
    return player


def test_a_rated_puzzle_stays_until_it_is_answered_and_is_rated_once(anyone, db, time):
    page, second_tab = anyone.get("/puzzles"), anyone.get("/puzzles")
    assert path(page) == path(second_tab)
    assert "Your rating: 1500?" in page.text("#measure")
    missed = give_up(anyone, page)
    [change] = changes(db, anyone)
    assert change.gain < 0
    assert missed.text("#gain") == f"−{-change.gain}"
    assert "Already rated" in solve(anyone, second_tab).text("#measure")
    assert path(anyone.get("/puzzles")) != path(page)
    time.advance(300)
    repeat = anyone.get("/puzzles")
    assert path(repeat) == path(page)
    solve(anyone, repeat)
    assert changes(db, anyone) == [change]


@pytest.mark.sqlite_suffices
def test_an_answer_typed_into_the_address_tells_nothing_of_a_rated_puzzle(anyone):
    page = anyone.get("/puzzles")
    for answer in -1, [*page.cells.values()].index("hidden"):
        typed = anyone.get(f"{path(page)}?answer={answer}&why=1")
        assert (typed.marks, typed.text("#advice")) == ({}, page.text("#advice"))


@pytest.mark.sqlite_suffices
def test_an_old_cookie_does_not_rate_a_puzzle_again(player, db):
    page = player.get("/puzzles")
    [(name, cookie)] = [(it.key, it.value) for it in player.client._cookies.values()]
    give_up(player, page)
    player.client.set_cookie(name, cookie)
    solve(player, page)
    assert [it.gain < 0 for it in changes(db, player)] == [True]


@pytest.mark.sqlite_suffices
def test_only_the_puzzle_that_was_dealt_is_rated(app, player, db):
    player.paste().play("reveal:0,0", "reveal:2,0")
    own = player.get("/puzzles")
    dealt = player.get(own["#rated"]["href"])
    others = [f"/puzzles/{write_code(drawn(2, '1.1...'))}", path(Visitor(app).get("/puzzles"))]
    for page in own, *map(player.get, [*others, "/puzzles?pattern=1-1", "/puzzles?pattern=clicks"]):
        assert "Unrated" in solve(player, page).text("#measure")
    assert changes(db, player) == []
    assert solve(player, dealt).text("#gain").startswith("+")


def test_a_rated_puzzle_is_still_rated_after_linking(app, player, db):
    (phone := Visitor(app)).paste()
    player.paste()
    page = phone.get("/puzzles")
    connect(phone, player)
    solve(phone, page)
    assert len(changes(db, player)) == 1


@pytest.mark.sqlite_suffices
def test_right_answers_lead_to_harder_puzzles_and_to_every_kind(player, jobs_done, monkeypatch):
    rng = Random(1)
    monkeypatch.setattr(solver_tasks, "SystemRandom", lambda: rng)
    pages = []
    for _ in range(11):
        pages.append(player.get("/puzzles"))
        assert solve(player, pages[-1]).text("#gain").startswith("+")
    kinds = [read_puzzle_code(path(it).rpartition("/")[2])[0] for it in pages]
    assert kinds == [*["safe"] * 4, "guess", *["safe"] * 4, "clicks", "safe"]
    assert difficulty(pages[0]) < 1350 < 1700 < difficulty(pages[-1])


@pytest.mark.sqlite_suffices
def test_the_best_guess_is_right_and_any_other_is_told_what_it_wins(player):
    page = player.get(URLS[Kind.GUESS])
    assert not page.all("[data-odds]")
    missed, right = click(player, page, "reveal:0,3"), click(player, page, "reveal:1,5")
    assert missed.text("#advice").startswith("No: your cell wins 33% of games.")
    assert missed.marks == {"0,3": "tried", "1,5": "guess"}
    assert right.text("#advice").startswith("Right!")
    assert "67%, against 33%" in right.text("#advice")


@pytest.mark.sqlite_suffices
def test_the_fewest_clicks_are_right_and_a_click_that_does_nothing_is_free(player):
    page = player.get(URLS[Kind.CLICKS])
    assert "in 2 clicks" in page.text("#advice")
    assert page.marks == {"1,1": "known-mine"}
    page = click(player, page, "chord:1,2", "flag:1,1", "reveal:1,1")
    assert "1 click left" in page.text("#advice")
    assert click(player, page, "chord:1,2").text("#advice").startswith("Right!")


@pytest.mark.sqlite_suffices
def test_a_tap_on_a_mine_that_is_shown_flags_it(player):
    assert click(player, player.get(URLS[Kind.CLICKS]), "reveal:1,1").picture == "1.. 1F1 1.."


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize(
    ("move", "why"),
    [("flag:0,2", "needs no flag"), ("reveal:0,2", "but a chord")],
)
def test_a_wasted_click_is_a_miss_that_leads_to_the_shortest_way(player, move, why):
    missed = click(player, player.get(URLS[Kind.CLICKS]), move)
    assert why in missed.text("#advice")
    assert missed.text("[data-pattern=clicks] td") == "0 of 1"
    first = player.get(missed["#next-step"]["href"])
    assert "The shortest way flags the marked cell" in first.text("#advice")
    assert "way chords" in player.get(first["#next-step"]["href"]).text("#advice")


@pytest.mark.sqlite_suffices
def test_typed_clicks_tell_nothing_of_a_rated_puzzle(player):
    with player.client.session_transaction() as session:
        session["puzzle"] = URLS[Kind.CLICKS].rpartition("/")[2]
    for made in "r2", "f4c5", "f2c5":
        assert player.get(f"{URLS[Kind.CLICKS]}?made={made}").status == "playing"


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize("kind", URLS)
def test_a_miss_of_another_kind_travels_in_data_zip_and_comes_back(app, player, time, kind):
    give_up(player, player.get(URLS[kind]))
    assert restore(other := Visitor(app), download(player))[2] == []
    time.advance(300)
    assert path(other.get("/puzzles")) == URLS[kind]
