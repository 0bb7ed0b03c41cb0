"""The one control for the kind of board, and the steps from the lessons up through the grades."""

import pytest

from minesweeper.play.coach.course import FIRST_COURSE
from minesweeper.play.coach.lessons import Attempt
from minesweeper.rules.minefield import Move
from minesweeper.rules.options import BoardKind
from tests.support.boards import stored

pytestmark = pytest.mark.sqlite_suffices


def chosen(page):
    return page["#choose-kind [name=kind][checked]"]["value"]


def try_again(player, refused, **changes):
    """Start a game from a refused form, with what its visible fields hold as well."""
    form = refused["#new-game"]
    shown = {it["name"]: it["value"] for it in form.select("[checked], .fields input")}
    shown["logic"] = form.select_one("[name=logic] [selected]")["value"]
    return player.enter(player.submit(form, **shown | changes))


def finish(player, time, *moves, won=True, **fields):
    time.advance(1)
    game = player.deal("intermediate", **fields)
    game.send("reveal:8,8", *moves)
    time.advance(9)
    return game.win() if won else game.lose()


@pytest.mark.parametrize("kind", BoardKind)
def test_classic_is_the_default_and_every_form_keeps_the_chosen_kind(db, player, kind):
    page = player.get("/")
    assert chosen(page) == "classic"
    assert page.all("[name=no_guess], [name=fair], #new-game [name=logic]") == []
    player.post("/options", kind="no-guess" if kind == "fair" else "fair")
    page = player.enter(player.submit(page["#choose-kind"], kind=kind.value)).look()
    for form in "#levels", "#new-game", "#restart":
        game = player.enter(player.submit(page[form], level="expert"))
        assert (stored(db, game.id).options.kind, chosen(game.look())) == (kind, kind)


def test_an_unknown_kind_is_refused_with_those_allowed(player):
    refused = player.post("/games", level="expert", kind="lucky")
    assert (refused.code, player.post("/options", kind="lucky").code) == (422, 400)
    assert "one of: classic, fair, no-guess" in refused.text("[role=alert]")


def test_without_a_script_a_kind_that_the_size_refuses_is_kept_for_another_size(db, player):
    dense = player.deal("custom", width=10, height=10, mines=80).look()
    refused = player.submit(dense["#choose-kind"], kind="no-guess", logic="easy")
    assert refused.code == 422
    game = try_again(player, refused, level="beginner")
    options = stored(db, game.id).options
    assert (options.kind, options.logic) == ("no-guess", "easy")


def test_the_button_names_the_board_on_screen_and_the_form_the_next_one(player):
    game = player.deal("custom", width=6, height=6, mines=5)
    player.post("/options", kind="no-guess", logic="hard")
    page = game.look()
    assert (page.text("#kind summary"), chosen(page)) == ("Kind of board Classic", "no-guess")
    assert "your next game" in page.text("#not-in-play")
    page = player.enter(player.post("/games", layout="*..\n...\n...", remembered="on")).look()
    assert (page.text("#kind summary"), chosen(page)) == ("Kind of board Classic", "no-guess")
    assert "stays as it is" in page.text("#not-in-play")


@pytest.mark.parametrize(
    ("change", "kind"), [({"logic": "easy"}, "no-guess"), ({"kind": "fair"}, "fair")]
)
def test_a_refusal_lets_the_kind_or_the_grade_be_changed(db, player, change, kind):
    game = player.deal("custom", width=6, height=6, mines=5)
    player.post("/options", kind="no-guess", logic="hard")
    refused = player.submit(game.look()["#restart"])
    assert refused["#more[open] select[name=logic] [selected]"]["value"] == "hard"
    assert len(refused.all("#more[open] [type=radio][name=kind]")) == len(BoardKind)
    options = stored(db, try_again(player, refused, **change).id).options
    assert (options.size.width, options.kind) == (6, kind)


@pytest.mark.parametrize(("logic", "side", "other"), [("easy", 3, 4), ("hard", 8, 8)])
def test_the_size_that_a_refusal_advises_allows_the_grade(player, logic, side, other):
    fields = {"kind": "no-guess", "logic": logic, "mines": side}
    refused = player.post("/games", width=2, height=9, **fields)
    assert f"at least {side}×{other}, or play it as a classic" in refused.text("[role=alert]")
    assert player.post("/games", width=side, height=other, **fields).code == 303


def test_history_shows_the_totals_of_one_kind_and_its_control_filters_the_list(player, time):
    finish(player, time)
    finish(player, time, won=False, no_guess="on")
    page = player.get("/history")
    assert [it["data-level"] for it in page.all("[data-level]")] == ["intermediate-no-guess"]
    assert len(page.all("#games th[scope=row]")) == 2
    assert page.all(".kinds [aria-current]") == []
    assert "The totals below are for “No guessing”." in page.text(".kinds p")
    links = {it.text: it["href"] for it in page.all(".kinds a")}
    assert list(links) == ["Classic", "No guessing"]
    page = player.get(links["Classic"])
    assert [it["data-level"] for it in page.all("[data-level]")] == ["intermediate"]
    assert (page.text(".kinds [aria-current]"), len(page.all("#games .won"))) == ("Classic", 1)
    assert (page.all("#games .lost"), page["#filter [name=boards]"]["value"]) == ([], "ordinary")
    assert player.get("/history?boards=fair").all("[data-level], #games") == []
    assert [it.text for it in player.get("/progress").all(".kinds a")] == list(links)


def test_the_first_course_leads_on_to_an_easy_no_guess_board(db, player):
    lesson = FIRST_COURSE.lessons[-1]
    task = lesson.tasks[-1]
    size = task.minefield().size
    safest = next(it for it in range(size.cells) if Attempt(task).play(Move.REVEAL, it) is None)
    cell = "{},{}".format(*size.locate(safest))
    done = player.post(f"/learn/{lesson.name}", task=len(lesson.tasks), move="reveal", cell=cell)
    game = player.enter(player.submit(player.get(done.response.location)["#onward form"]))
    options = stored(db, game.id).options
    assert (options.size.level, options.kind, options.logic) == ("beginner", "no-guess", "easy")


def test_three_wins_in_a_row_suggest_the_next_grade(db, player, time):
    easy = {"no_guess": "on", "logic": "easy"}
    pages = [finish(player, time, **easy) for _ in range(3)]
    assert [bool(it.all("#next-grade")) for it in pages] == [False, False, True]
    options = stored(db, player.enter(player.submit(pages[-1]["#next-grade"])).id).options
    assert (options.size.level, options.kind, options.logic) == (
        "intermediate",
        "no-guess",
        "medium",
    )


@pytest.mark.parametrize(
    ("moves", "fields"), [(["hint"], {}), ([], {"won": False}), ([], {"logic": "any"})]
)
def test_help_a_loss_or_another_grade_ends_the_run(player, time, moves, fields):
    easy = {"no_guess": "on", "logic": "easy"}
    finish(player, time, **easy)
    finish(player, time, *moves, **easy | fields)
    assert finish(player, time, **easy).all("#next-grade") == []


def test_the_room_form_says_that_its_boards_need_no_guess(player):
    assert player.get("/rooms").text("p[data-needs=no_guess]").startswith("No guessing:")
