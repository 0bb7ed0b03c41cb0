"""The daily grows harder through the week."""

import pytest
from sqlalchemy import update

from minesweeper.store.tables import days
from tests.daily.test_daily import TODAY, start
from tests.solver.grader import meets
from tests.support.boards import stored


@pytest.mark.sqlite_suffices
def test_each_days_boards_meet_the_grade_that_its_page_names(player, db, time):
    time.advance(days=3)  # To a Monday.
    for logic in ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2:
        assert player.get("/daily").text("#logic").startswith(f"{logic.title()} logic")
        game = stored(db, start(player, "intermediate").id)
        assert game.options.logic == logic
        assert meets(logic, game.minefield.layout, game.start)
        time.advance(days=1)


def test_a_day_that_was_stored_without_a_grade_keeps_its_boards_and_claims_none(
    player, stranger, db, time
):
    before = stored(db, start(player).id)
    with db.write() as tx:
        tx.execute(update(days).values(logic="any"))
    after = stored(db, start(stranger).id)
    assert (after.minefield.layout, after.options.logic) == (before.minefield.layout, "any")
    time.advance(days=1)
    assert not player.get(TODAY).all("#logic")


@pytest.mark.sqlite_suffices
def test_grades_begin_with_2027(player, time):
    time.advance(days=-15)
    page = player.get("/daily")
    assert (page["#days time"]["datetime"], page.all("#logic")) == ("2026-12-31", [])
    time.advance(days=1)
    assert player.get("/daily")["#logic"]["data-logic"] == "medium"
