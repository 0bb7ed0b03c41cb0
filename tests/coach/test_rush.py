import json
import re

import pytest

from minesweeper import solver
from minesweeper.formats.position_code import read_code, write_code
from minesweeper.model.rush import LENGTH, RushPuzzle
from minesweeper.play.game import solver_tasks
from minesweeper.store import rushes
from tests.solver.positions import drawn
from tests.support.archives import download, restore, unzip, zip_up
from tests.support.visitor import Visitor, connect, identity

# The mine is at 0,1, and 0,3 is safe. Either of the last two may be a mine.
PUZZLE = RushPuzzle(write_code(drawn(2, "1.1...")), [3])
RIGHT, MINE, GUESS = "0,3", "0,1", "0,4"


@pytest.fixture
def six_puzzles(monkeypatch, jobs_done):
    monkeypatch.setattr(solver_tasks, "rush_puzzles", lambda _length: (PUZZLE,) * 6)


def start(player):
    assert player.post("/rush").code == 303
    return player.get("/rush")


def answer(player, page, *cells, **fields):
    for cell in cells:
        hidden = {it["name"]: it["value"] for it in page.all("#fields input")}
        page = player.post("/rush/moves", cell=cell, **hidden, **fields)
        if page.code == 303:
            page = player.get(page.response.location)
    return page


def result(player):
    return player.get("/rush").text("#score")


@pytest.mark.sqlite_suffices
def test_a_real_rush_gets_harder_and_its_page_holds_only_the_position_asked(player, db):
    page = start(player)
    with db.read() as tx:
        puzzles = rushes.find(tx, identity(player)[0]).puzzles
    solved = [solver.solution("safe", read_code(it.position)) for it in puzzles]
    assert [sorted(it.right) for it in solved] == [it.safe for it in puzzles]
    points = [it.difficulty for it in solved]
    assert (len(points), points) == (LENGTH, sorted(points))
    assert points[0] < 1000 < 1900 < points[-1]
    assert not [it for it in puzzles if it.position in page.response.text]
    assert page.marks == {}
    covered = page.all("#board [data-state=hidden]")
    assert len({re.sub(r'\d+| autofocus=""', "", str(it)) for it in covered}) == 1


@pytest.mark.usefixtures("six_puzzles")
class TestRush:
    def test_three_misses_end_it_and_each_is_listed_with_its_proof(self, player):
        page = answer(player, start(player), RIGHT, MINE, RIGHT, GUESS)
        assert page.text("#tally") == "Score: 2 · Misses: 2 of 3"
        assert page.text("#advice") == "Missed! Now puzzle 5."
        page = answer(player, page, MINE)
        assert page.text("#score") == "Score: 2 · A new best!"
        proofs = [player.get(it["href"]) for it in page.all("#misses a")]
        assert [it.text("#advice")[:9] for it in proofs] == [f"Puzzle {n}." for n in (2, 4, 5)]
        assert "is a mine" in proofs[0].text("#advice")
        assert "a guess, with a risk of 50%" in proofs[1].text("#advice")
        assert player.get(proofs[0]["#next-step"]["href"]).marks[RIGHT] == "safe"

    def test_an_answer_after_three_minutes_does_not_count(self, player, time):
        page = start(player)
        time.advance(179.999)
        page = answer(player, page, RIGHT)
        assert page.number("clock", "data-left") == 1
        time.advance(0.001)
        assert answer(player, page, RIGHT).text("#score").startswith("Score: 1 ")

    @pytest.mark.sqlite_suffices
    def test_the_last_puzzle_ends_it(self, player):
        page = answer(player, start(player), *[RIGHT] * 6)
        assert page.text("#advice") == "That was the last puzzle. Score: 6 · A new best!"

    def test_a_repeated_answer_and_a_second_start_change_nothing(self, player, time):
        first = start(player)
        answer(player, first, RIGHT)
        time.advance(10)
        for page in answer(player, first, MINE), answer(player, first, RIGHT), start(player):
            assert page.text("#tally") == "Score: 1 · Misses: 0 of 3"
            assert page.text("#clock") == "170"

    @pytest.mark.sqlite_suffices
    def test_a_tab_that_is_behind_is_told_that_its_move_did_not_count(self, player):
        behind = start(player)
        answer(player, behind, RIGHT)
        page = answer(player, behind, MINE)
        told = "That puzzle was already over, so your move did not count. Now puzzle 2."
        assert (page.text("#advice"), page.all("#advice.right")) == (told, [])
        assert answer(player, page, RIGHT).text("#advice") == "Right! Now puzzle 3."

    @pytest.mark.sqlite_suffices
    def test_a_page_of_an_earlier_rush_cannot_answer(self, player, time):
        old = start(player)
        player.post("/rush", stop="on")
        time.advance(1)
        start(player)
        assert answer(player, old, MINE).text("#tally") == "Score: 0 · Misses: 0 of 3"

    @pytest.mark.sqlite_suffices
    def test_no_address_shows_a_proof_while_it_runs_or_of_a_puzzle_not_reached(self, player):
        answer(player, start(player), MINE)
        assert [player.get(f"/rush?puzzle={n}&why=2").marks for n in (1, 2)] == [{}, {}]
        player.post("/rush", stop="on")
        told = [bool(player.get(f"/rush?puzzle={n}").all(".step")) for n in (1, 2, 3)]
        assert told == [True, True, False]

    @pytest.mark.sqlite_suffices
    def test_a_flag_or_an_open_cell_is_no_answer_and_flags_stay_with_their_puzzle(self, player):
        flagged = answer(player, start(player), MINE, move="flag")
        address = flagged.response.headers["Content-Location"]
        assert answer(player, flagged, MINE, "0,0").picture == "1F1..."
        assert player.get(address).picture == "1F1..."
        assert answer(player, flagged, RIGHT).picture == player.get(address).picture == "1.1..."

    @pytest.mark.sqlite_suffices
    def test_an_answer_holds_each_changing_part_as_the_page_has_it(self, player, time):
        def parts(page):
            found = page.all("[data-part], #face, #mines-left")
            return page.cells, {it["id"]: (it.attrs, it.text.split()) for it in found}

        page = start(player)
        for cell, move in (MINE, "flag"), (RIGHT, "reveal"), (MINE, "reveal"):
            page = answer(player, page, cell, move=move)
            assert parts(page) == parts(player.get(page.response.headers["Content-Location"]))

    @pytest.mark.sqlite_suffices
    def test_a_plain_form_is_redirected_and_no_answer_asks_the_solver(self, player, jobs_done):
        page = start(player)
        jobs_done.clear()
        turn = answer(player, page, RIGHT)["[name=turn]"]["value"]
        plain = player.post("/rush/moves", {"Accept": "text/html"}, turn=turn, cell=MINE)
        assert (plain.code, plain.response.location, jobs_done) == (303, "/rush", [])

    @pytest.mark.sqlite_suffices
    def test_a_crowd_that_starts_together_waits_for_one_set_of_puzzles(self, app, time, jobs_done):
        for _ in range(3):
            start(Visitor(app))
        assert len(jobs_done) == 1
        time.advance(5)
        start(Visitor(app))
        assert len(jobs_done) == 2

    def test_the_best_score_is_kept_through_worse_rushes_linking_and_data_zip(
        self, app, player, time
    ):
        answer(player, start(player), RIGHT, RIGHT, MINE, MINE, MINE)
        answer(player, start(player), RIGHT, MINE, MINE, MINE)
        assert result(player) == "Score: 1 · Your best: 2."
        time.advance(1)
        phone, restored = Visitor(app), Visitor(app)
        running = answer(phone, start(phone), RIGHT)
        connect(phone, player)
        answer(phone, running, MINE, MINE, MINE)
        assert result(player) == "Score: 1 · Your best: 2."
        assert restore(restored, download(phone))[2] == []
        assert "Your best: 2." in restored.get("/rush").text("#advice")

    @pytest.mark.sqlite_suffices
    def test_an_impossible_best_in_a_file_is_refused(self, app, player):
        start(player)
        files = unzip(download(player))
        files["player.json"] = json.dumps(json.loads(files["player.json"]) | {"best_rush": 51})
        [problem] = restore(Visitor(app), zip_up(files))[2]
        assert "best_rush" in problem

    def test_deleting_removes_it(self, player, db):
        answer(player, start(player), RIGHT)
        player_id, _ = identity(player)
        player.post("/data/delete", sure="on")
        with db.read() as tx:
            assert not rushes.find(tx, player_id).puzzles
