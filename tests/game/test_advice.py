import pytest

from minesweeper import solver
from minesweeper.formats import write_tatham
from tests.support.boards import SMALL, assert_log_gives_snapshot, layout_of, stored

pytestmark = pytest.mark.sqlite_suffices

# After revealing 0,0, one mine is under 0,2 or 1,2, and nothing says which.
COIN_FLIP = "..*\n..."


def test_a_hint_highlights_first_and_explains_second(player):
    game = player.paste()
    game.send("reveal:0,0")
    first = game.send("hint")
    assert (set(first.marks.values()), first.text("#hint")) == ({"clue"}, "Explain")
    assert first.text("#said").startswith("Look at the highlighted")
    second = game.send("hint")
    assert second.text("#said") == (
        "Step 1 of 2. This 1 touches only one covered cell, so it is a mine. "
        "Highlighted: row 2, column 1. A mine: row 3, column 1. Sure mines"
    )
    assert (second.text("#hint"), second["#advice .pattern"]["href"]) == ("Next", "/learn/corner")
    last = game.send("hint")
    safe = {place for place, mark in last.marks.items() if mark == "safe"}
    assert safe
    assert safe <= set(game.places(mined=False))
    assert last["#cell-1-0"].get("data-mark") is None
    assert game.send("hint").text("#said") == last.text("#said")
    after = game.play("reveal:3,0")
    assert (after.marks, after.text("#advice")) == ({}, "")
    assert "Assisted" in after.text("#caption")


def test_one_press_jumps_to_the_answer_and_another_goes_back(db, player):
    game = player.paste()
    game.send("reveal:0,0")
    first, answer = game.play("hint", "hint"), game.play("answer")
    assert (answer.text("#hint"), "safe" in answer.marks.values()) == ("Hint", True)
    assert game.play("step-back").marks == first.marks
    assert game.play("hint").marks == answer.marks
    assert_log_gives_snapshot(db, game.id)


def test_a_hint_points_out_a_provably_wrong_flag(player):
    assert player.paste().play("reveal:0,0", "flag:3,0", "answer").marks["3,0"] == "wrong"


def test_a_hint_admits_a_guess_and_gives_its_odds(player):
    page = player.paste(COIN_FLIP).play("reveal:0,0", "hint", "hint")
    assert "guess" in page.marks.values()
    assert "50%" in page.text("#advice")


def test_before_the_first_reveal_odds_are_refused_and_a_hint_says_it_is_safe(player):
    game = player.deal()
    assert "after the first reveal" in game.send("show-odds").text("#problem")
    assert "always safe" in game.send("hint").text("#advice")


@pytest.mark.parametrize("fields", [{"level": "expert"}, {"layout": SMALL}], ids=["dealt", "given"])
def test_asking_for_help_before_the_first_reveal_leaves_the_game_unassisted(player, db, fields):
    game = player.deal(**fields)
    page = game.play("hint", "hint", "show-odds", "reveal:0,0")
    assert (page.all("[data-odds], [data-mark]"), page["#odds"]["aria-pressed"]) == ([], "false")
    assert "Assisted" not in page.text("#caption")
    assert "Assisted" in game.play("hint").text("#caption")
    assert_log_gives_snapshot(db, game.id)


def test_odds_follow_each_move_and_leave_the_game_assisted(player):
    game = player.paste(".*...*")
    page = game.play("reveal:0,0", "show-odds")
    assert [cell.text for cell in page.all("[data-odds]")] == ["100"]
    assert page.text("#advice") == "Cells with no figure: 25% each."
    assert page["#cell-0-2"]["aria-label"] == "Covered, 25% risk, row 1, column 3"
    answer = game.send("reveal:0,2")
    assert [cell.text for cell in answer.all("[data-odds]")] == ["0"]
    assert [cell.text for cell in game.look().all("[data-odds]")] == ["100", "0"]
    assert answer.text("#advice") == "Cells with no figure: 50% each."
    page = game.play("hide-odds")
    assert (page.all("[data-odds]"), "Assisted" in page.text("#caption")) == ([], True)


def test_a_move_with_the_odds_on_leaves_out_the_face_and_caption_unless_its_page_lacks_them(player):
    game = player.paste(".*...*")
    game.send("reveal:0,0")
    behind = game.another_tab()
    assert "Assisted" in game.send("show-odds").text("#caption")
    answer = game.send("reveal:0,2")
    assert (len(answer.all("#advice")), answer.all("#face, #banner, #caption")) == (1, [])
    assert "Assisted" in behind.send("flag:0,1").text("#caption")
    last = game.send("reveal:0,5")
    assert (last["#face"]["data-mood"], last.text("#caption")) == ("lost", "")


def test_odds_are_written_on_certain_cells_that_touch_no_number(player):
    page = player.paste(".*...").play("reveal:0,0", "show-odds")
    assert [cell.text for cell in page.all("[data-odds]")] == ["100", "0", "0", "0"]
    assert page.text("#advice") == ""


def test_the_verdict_says_when_a_mine_was_provable(player):
    page = player.paste().play("reveal:0,0", "reveal:2,0")
    assert "number shows that this cell was a mine." in page.text("#verdict")
    assert list(page.marks.values()) == ["clue"]
    review = player.get(page["#verdict a"]["href"])
    assert "That was provably a mine." in review.text("#advice")
    assert {"clue", "mine"} <= set(review.marks.values())


def test_the_verdict_says_when_a_guess_was_needless(player):
    page = player.paste(".*...*").play("reveal:0,0", "reveal:0,2", "reveal:0,5")
    assert page.text("#verdict .words") == "You did not have to guess: the ticked cell was safe."
    assert page.marks == {"0,3": "safe"}
    last = player.get(page["#to-review"]["href"])
    assert "A needless guess, with a risk of 50%" in last.text("#advice")
    assert last.marks == {"0,1": "known-mine", "0,2": "clue", "0,3": "safe", "0,5": "played"}
    first = player.get(page["#verdict a"]["href"])
    assert "This 1 touches only one covered cell" in first.text("#advice")
    assert first.marks == {"0,0": "clue", "0,1": "mine", "0,5": "played"}


def test_a_verdict_that_counts_mines_marks_what_it_speaks_of(player):
    game = player.paste("......\n.....*\n.....*\n..**..\n**....")
    page = game.play("reveal:0,0", "reveal:1,5")
    assert (page.marks, page.text("#lesson")) == ({}, "Lesson: Counting the mines")
    assert page.text("#verdict .words") == "You could have known that this cell was a mine."
    marks = player.get(page["#to-review"]["href"]).marks
    assert [marks[it] for it in ("0,4", "0,5", "1,5")] == ["clue", "known-safe", "mine"]
    answer = player.get(page["#verdict a"]["href"].replace("why=1", "why=-2"))
    assert answer.text("#advice").startswith("Mines left: 6 − 5 proved = 1. The highlighted")
    assert {answer.marks["1,5"], answer.marks["0,5"]} == {"shared", "safe"}


def test_the_verdict_says_when_a_guess_was_forced(player):
    page = player.paste(COIN_FLIP).play("reveal:0,0", "reveal:0,2")
    assert "you had to guess, and no cell had better odds" in page.text("#verdict")
    assert page.text("#lesson") == "Lesson: Guessing well"
    review = player.get(page["#verdict a"]["href"])
    assert "The risk was 50%, and no cell had better odds" in review.text("#advice")
    page = player.paste("*......*").play("reveal:0,1", "reveal:0,0")
    assert "the marked cell’s risk was 20%, and this one’s 50%" in page.text("#verdict")
    review = player.get(page["#verdict a"]["href"]).text("#advice")
    assert "The risk was 50%; the best available, on the marked cell, was 20%" in review
    assert list(page.marks.values()) == ["guess"]


def test_the_verdict_calls_ignoring_the_marked_start_a_needless_guess(player):
    page = player.paste(write_tatham(layout_of(SMALL), 2)).play("reveal:2,0")
    assert page.text("#verdict").startswith("You did not have to guess")
    assert page.marks == {"0,2": "safe"}
    assert player.get(page["a.button[href*=replays]"]["href"]).all("[data-grade=needless]")


def test_the_verdict_on_a_chord_marks_the_wrong_flag(player):
    page = player.paste().play("reveal:0,0", "flag:3,0", "chord:2,1")
    assert "chord on the highlighted 1 trusted a wrong flag" in page.text("#verdict")
    assert page.marks == {"2,1": "clue", "3,0": "wrong"}
    assert page.text("#lesson") == "Lesson: The chord"


def test_take_it_back_starts_a_practice_game_just_before_the_fatal_move(player, time, db):
    lost = player.paste()
    before = lost.play("reveal:0,0", "flag:3,0")
    time.advance(7)
    over = lost.play("chord:2,1")
    time.advance(500)
    practice = player.enter(player.submit(over["#take-back"]))
    page = practice.look()
    assert (page.status, page.picture, page.text("#clock")) == ("playing", before.picture, "7")
    assert "Assisted" in page.text("#caption")
    practice.send("flag:3,0")
    assert practice.win().status == "won"
    assert lost.look().picture == over.picture
    assert_log_gives_snapshot(db, practice.id)
    assert player.post(f"{practice.url}/take-back").code == 403


def test_following_hints_clears_a_no_guess_board(player):
    game = player.deal("custom", width="9", height="9", mines="24", no_guess="on")
    page = game.send("reveal:0,8")
    while page.status == "playing":
        marks = game.send("hint", "hint").marks
        moves = {"safe": "reveal", "mine": "flag"}
        assert "guess" not in marks.values()
        page = game.send(*(f"{moves[mark]}:{at}" for at, mark in marks.items() if mark in moves))
    assert page.status == "won"


@pytest.mark.parametrize("mines", ["1600", "1591", "481", "0"])
def test_too_many_mines_for_no_guessing_names_the_most(player, mines):
    page = player.post("/games", level="custom", width="40", height="40", mines=mines, no_guess="1")
    assert page.code == 422
    assert page.text("[role=alert]") == "A no-guess board of 40×40 holds 1 to 480 mines."


@pytest.mark.usefixtures("jobs_done")
def test_a_board_that_cannot_be_made_stays_unstarted_and_says_so(player, db, monkeypatch):
    def give_up(*_):
        raise solver.OutOfBudgetError("No board was found.")

    game = player.deal(no_guess="on")
    with monkeypatch.context() as patch:
        patch.setattr(solver, "no_guess_layout", give_up)
        answer = game.send("reveal:4,4", "flag:0,0")
        assert (answer.status, answer.text("#problem")) == ("ready", "No board was found.")
        player.post(f"{game.url}/moves", cell="4,4", move="reveal")
        assert game.look().text("#notice") == "No board was found."
    assert stored(db, game.id).minefield.layout is None
    assert game.send("reveal:4,4").cells["4,4"] == "0"


@pytest.mark.parametrize("work", ["no_guess_layout", "hint", "odds", "judge"])
def test_the_solver_never_holds_the_write_lock(player, db, monkeypatch, jobs_done, work):
    real, calls = getattr(solver, work), []

    def write_meanwhile(*arguments):
        with db.write() as tx:
            calls.append(tx.exec_driver_sql("UPDATE game_states SET version = version").rowcount)
        return real(*arguments)

    monkeypatch.setattr(solver, work, write_meanwhile)
    game = player.deal("expert", no_guess="on")
    assert game.send("reveal:4,4", "hint", "show-odds").code == 200
    assert game.lose().status == "lost"
    assert calls
    # Only on some boards does the hardest pattern take a worker.
    assert len([it for it in jobs_done if it != "hardest_pattern"]) == 4
