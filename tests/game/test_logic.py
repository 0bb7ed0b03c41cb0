"""The grade of a no-guess board, in solo games and in rooms."""

import pytest

from minesweeper.rules.logic import Logic
from tests.solver.grader import meets
from tests.support.boards import stored
from tests.support.room import Party

pytestmark = pytest.mark.sqlite_suffices

GRADES = ["easy", "medium", "hard"]
SPARSE = {"level": "custom", "width": 9, "height": 9, "mines": 3}


@pytest.mark.parametrize("logic", GRADES)
def test_a_dealt_board_meets_its_grade_from_the_first_reveal(db, player, logic):
    game = player.deal("intermediate", no_guess="on", logic=logic)
    game.send("reveal:0,15")
    assert meets(logic, stored(db, game.id).minefield.layout, 15)


def test_the_grade_is_remembered_but_has_no_effect_while_no_guessing_is_off(db, player):
    classic = player.deal("beginner", logic="hard")
    assert stored(db, classic.id).options.logic is Logic.ANY
    later = player.deal("beginner", no_guess="on", remembered="on")
    assert stored(db, later.id).options.logic is Logic.HARD
    assert stored(db, player.paste(remembered="on").id).options.logic is Logic.ANY


def test_a_grade_is_saved_for_the_next_games_with_a_size_that_allows_it(db, player):
    player.deal(**SPARSE, no_guess="on")
    assert player.post("/options", logic="hard").code == 204
    assert player.post("/options", logic="fiendish").code == 400
    page = player.get("/")
    assert page["[name=logic] [selected]"]["value"] == "hard"
    assert [it["value"] for it in page.all("#new-game .fields input")] == ["9", "9", "10"]


@pytest.mark.parametrize("path", ["/games", "/rooms"])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (SPARSE | {"logic": "hard"}, "holds 10 to 24 mines"),
        (SPARSE | {"mines": 70, "logic": "medium"}, "holds 10 to 24 mines"),
        ({"level": "expert", "logic": "fiendish"}, "one of: any, easy, medium, hard"),
    ],
)
def test_a_grade_that_cannot_be_had_is_refused_at_once(player, path, fields, words):
    page = player.post(path, no_guess="on", nickname="Ann", **fields)
    assert page.code == 422
    assert words in page.text("[role=alert]")


@pytest.mark.parametrize(("mode", "logic"), [("race", "hard"), ("coop", "medium")])
def test_a_room_names_its_grade_and_its_boards_meet_it(app, db, time, mode, logic):
    party = Party(app, "Bob", mode=mode, logic=logic)
    assert f"{logic.title()} logic" in party.look(party.guests[0]).text("#room-state")
    assert party.look()["[name=logic] [selected]"]["value"] == logic
    game = stored(db, party.start(time)[0].id)
    assert game.options.logic == logic
    assert meets(logic, game.minefield.layout, game.start)


def test_a_room_that_may_need_a_guess_has_no_grade(app, db, time):
    party = Party(app, "Bob", mode="coop", may_guess="on", logic="hard", **SPARSE | {"mines": 9})
    assert "logic" not in party.look().text("#room-state")
    assert stored(db, party.start(time)[0].id).options.logic is Logic.ANY
