from random import Random

import pytest

from minesweeper import solver
from minesweeper.formats.position_code import read_code, write_code
from minesweeper.model.puzzle import Score
from minesweeper.play.coach import puzzles
from minesweeper.play.game import solver_tasks
from minesweeper.solver import PUZZLE_PATTERNS, Pattern
from tests.solver.positions import drawn
from tests.support.replay_files import bring
from tests.support.room import Party, hit
from tests.support.visitor import Visitor, connect

# The mine is at 0,1, and 0,3 is safe. Either of the last two may be a mine.
URL = f"/puzzles/{write_code(drawn(2, '1.1...'))}"
OWN, MISSED = "From your own game.", "You missed this one before."


def answer(player, page, cell, **fields):
    return player.get(player.submit(page["#board"], cell=cell, **fields).response.location)


def code_of(page):
    return page["#board"]["action"].rpartition("/")[2]


def solve(player, page):
    view = read_code(code_of(page))
    return answer(player, page, "{},{}".format(*view.size.locate(min(solver.odds(view).safe))))


def score(page, pattern="corner"):
    return [" ".join(cell.text.split()) for cell in page.all(f"[data-pattern='{pattern}'] td")]


def blunder(player):
    return player.paste().play("reveal:0,0", "reveal:2,0")


def is_own(page):
    return page.text("#advice").startswith(OWN)


def test_a_safe_cell_is_right_and_is_counted_once(player, time):
    page = player.get(URL)
    assert page.marks == {}
    time.advance(4)
    right = answer(player, page, "0,3")
    assert right.text("#advice").startswith("Right!")
    assert score(right) == score(answer(player, page, "0,1")) == ["1 of 1", "4.00 s"]


@pytest.mark.parametrize(
    ("cell", "why"), [("0,1", "is a mine"), ("0,4", "a guess, with a risk of 50%")]
)
def test_a_mine_or_a_lucky_guess_is_a_miss_that_shows_the_proof(player, cell, why):
    missed = answer(player, player.get(URL), cell)
    assert why in missed.text("#advice")
    assert "Step 1 of 2" in missed.text("#advice")
    assert player.get(missed["#next-step"]["href"]).marks["0,3"] == "safe"
    assert score(missed) == ["0 of 1", "–"]


def test_a_flag_in_a_puzzle_is_no_answer_and_stops_its_cell_from_being_opened(player):
    flagged = answer(player, player.get(URL), "0,1", move="flag")
    assert answer(player, flagged, "0,1").picture == flagged.picture == "1F1..."
    assert score(answer(player, flagged, "0,3"))[0] == "1 of 1"


def test_a_miss_comes_back_at_longer_and_longer_intervals(player, time):
    player.submit(player.get(URL)["#board"], give_up="on")
    for seconds in 5 * 60, 24 * 3600, 7 * 24 * 3600:
        time.advance(seconds - 1)
        assert MISSED not in player.get("/puzzles").text("#advice")
        time.advance(1)
        again = player.get("/puzzles")
        assert again.text("#advice").startswith(MISSED)
        solve(player, again)
    time.advance(10**7)
    assert MISSED not in player.get("/puzzles").text("#advice")
    assert score(player.get(URL))[0] == "0 of 1"


def test_a_blunder_becomes_a_puzzle_that_leads_back_to_its_game(app, player):
    blunder(player)
    blunder(player)
    assert not is_own(Visitor(app).get("/puzzles"))
    puzzle = player.get("/puzzles")
    assert is_own(puzzle)
    in_game = player.get(solve(player, puzzle)["#in-game"]["href"])
    assert "provably a mine" in in_game.text("#advice")
    assert not is_own(player.get("/puzzles"))


def test_a_mistake_is_a_puzzle_for_its_player_not_the_viewer_and_survives_a_merge(app, player):
    phone = Visitor(app)
    player.get(blunder(phone)["a.button[href*=replays]"]["href"])
    assert not is_own(player.get("/puzzles"))
    connect(phone, player)
    assert is_own(player.get("/puzzles"))


def blunder_in(game):
    """Open safe cells until some mine can be proved beside a safe cell, and then that mine."""
    for place in game.places(mined=False):
        page = game.look()
        view = drawn(len(game.places(mined=True)), *page.picture.split())
        if (odds := solver.odds(view)).mines and odds.safe:
            return game.play("reveal:{},{}".format(*view.size.locate(min(odds.mines))))
        game.send(f"reveal:{place}")
    raise AssertionError


def test_todays_daily_gives_no_puzzle_until_nobody_can_be_playing_it(player, time, monkeypatch):
    # A fixed board, since on some no puzzle can be cut from the blunder.
    monkeypatch.setattr(solver_tasks, "SystemRandom", lambda: Random(1))
    lost = blunder_in(player.enter(player.post("/daily/2027-01-15/beginner")))
    player.get(lost["a.button[href*=replays]"]["href"])
    time.advance(16.5 * 3600)
    assert not is_own(player.get("/puzzles"))
    time.advance(1800)
    assert is_own(player.get("/puzzles"))


def test_a_race_is_not_reviewed_until_its_round_is_over(app, time, jobs_done):
    party = Party(app, "Bo", level="beginner")
    party.post("rounds")
    time.advance(3)
    game = party.board(party.host)
    for _ in range(6):
        hit(game)
        time.advance(11)
        party.look(party.guests[0])
    assert game.look().status == "lost"
    assert not is_own(party.host.get("/puzzles"))
    assert "packed_review" not in jobs_done
    party.post("end")
    party.host.get("/puzzles")
    assert "packed_review" in jobs_done


def test_the_weakest_pattern_is_the_one_to_practise_next():
    scored = dict.fromkeys(PUZZLE_PATTERNS, Score())
    assert puzzles.weakest(scored) is Pattern.CORNER
    assert puzzles.weakest(scored | {Pattern.CORNER: Score(3, 3, 900)}) is Pattern.ONE_ONE
    assert puzzles.weakest(scored | {Pattern.CORNER: Score(9, 2, 900)}) is Pattern.CORNER
    scored = dict.fromkeys(PUZZLE_PATTERNS, Score(5, 5, 900)) | {Pattern.COUNT: Score(5, 5, 2000)}
    assert puzzles.weakest(scored) is Pattern.COUNT
    assert puzzles.weakest(scored | {Pattern.SUPPOSE: Score(5, 4, 100)}) is Pattern.SUPPOSE


def test_the_next_puzzle_keeps_the_chosen_pattern(player):
    solved = solve(player, player.get("/puzzles?pattern=1-2-1"))
    assert score(solved, "1-2-1")[0] == "1 of 1"
    assert solved["#go-on"]["href"] == "/puzzles?pattern=1-2-1"


@pytest.mark.parametrize(
    "view", [drawn(1, ".1."), drawn(1, "8.."), drawn(9, *["1" + "." * 10] * 11)]
)
def test_a_position_with_nothing_to_find_or_too_large_is_no_puzzle(player, view):
    refused = player.get(f"/puzzles/{write_code(view)}")
    assert (refused.code, refused.text("[role=alert]")) == (404, "This position is not a puzzle.")


def test_removing_imports_keeps_answers_and_the_mistakes_of_games_played_here(app, player):
    def bring_and_review(visitor, file):
        visitor.get(bring(visitor, file)["li[data-outcome] a"]["href"])

    def kept(visitor):
        visitor.post("/imports/remove", sure="on")
        return visitor.get("/learning.csv").response.text.count("\npuzzle,")

    game = Visitor(app).paste()
    game.send("reveal:0,0", "reveal:2,0")
    file = game.visitor.get(f"{game.url}/replay.evf").response.data
    unanswered, answered = Visitor(app), Visitor(app)
    for visitor in player, unanswered, answered:
        bring_and_review(visitor, file)
    solve(answered, answered.get("/puzzles"))
    player.get(player.paste().play("reveal:0,1", "reveal:2,0")["a.button[href*=replays]"]["href"])
    assert [kept(it) for it in (player, unanswered, answered)] == [1, 0, 1]
