from itertools import product

import pytest

from minesweeper import solver
from minesweeper.explaining.names import step_name
from minesweeper.explaining.notes import Note
from minesweeper.model.lesson import Goal
from minesweeper.play.coach.course import FIRST_COURSE, LESSONS, lesson_on
from minesweeper.play.coach.lessons import Attempt
from minesweeper.rules.minefield import Move
from minesweeper.rules.view import FLAG, HIDDEN
from minesweeper.solver import Pattern, ProofStep
from minesweeper.web.board import pictures
from tests.solver.positions import follows
from tests.support.learner import right_moves
from tests.support.visitor import Visitor, connect

TASKS = [
    pytest.param(lesson, task, id=f"{lesson.name}-{number}")
    for lesson in LESSONS.values()
    for number, task in enumerate(lesson.tasks, 1)
]


@pytest.mark.parametrize(("lesson", "task"), TASKS)
def test_the_task_has_no_empty_cell_beside_a_covered_one(lesson, task):
    view = task.minefield().view
    assert all(view.cells[it] for cell in task.cells("#o*mFW") for it in view.size.neighbours(cell))


@pytest.mark.parametrize(
    ("lesson", "task"), [it for it in TASKS if it.values[0] in FIRST_COURSE.lessons]
)
def test_the_solver_agrees_with_the_task(lesson, task):
    field = task.minefield()
    view, counts = field.view, field.layout.counts
    odds, safe, mines = solver.odds(view), task.cells("oW"), task.cells("m")
    covered = [cell for cell, state in enumerate(view.cells) if state == HIDDEN]
    if task.goal is Goal.START:
        assert [counts[cell] for cell in safe] == [0]
    elif task.goal is Goal.READ:
        assert safe == [cell for cell in covered if counts[cell] == counts[safe[0]]]
        assert f" {counts[safe[0]]} mines" in str(task.asks)
        assert view.mines_left == 0
    elif task.goal is Goal.GUESS:
        lowest = min(odds.chances.values())
        assert lowest > 0
        assert task.cells("om") == [cell for cell in covered if odds.chances[cell] == lowest]
    else:
        assert odds.safe >= set(safe)
        assert odds.mines >= {*mines, *task.cells("F")}
        proof = Attempt(task).next_step()
        assert lesson.pattern is Pattern.CORNER or lesson is lesson_on(
            proof.conclusion.pattern, reduced=proof.conclusion.reduced
        )
        assert lesson.pattern is not Pattern.CORNER or proof.pattern in ("corner", "satisfied")
        if task.helped:
            step = ProofStep(
                None, None, task.cells("!"), safe, mines, False, lesson.name == "count"
            )
            assert follows(view, step, dict.fromkeys(task.cells("F"), 1))


@pytest.mark.parametrize(("lesson", "task"), TASKS)
def test_a_task_ends_with_its_last_right_move_and_no_move_hits_a_mine(lesson, task):
    attempt = Attempt(task)
    for cell in task.cells("*"):
        assert attempt.play(Move.REVEAL, cell)
    for move in right_moves(attempt):
        assert not attempt.done
        assert attempt.play(*move) is None
    assert attempt.done


def test_every_pattern_has_a_lesson():
    assert {lesson_on(it).name for it in Pattern} <= LESSONS.keys()


@pytest.mark.parametrize("board", [*pictures.RULES, *pictures.HINTS])
def test_the_solver_agrees_with_the_pictures_on_the_help_page(board):
    odds = solver.odds(board.view)
    marked = {
        kind: {at for at, it in board.note.marks.items() if it == kind} for kind in ("safe", "mine")
    }
    assert odds.safe >= marked["safe"]
    assert odds.mines >= marked["mine"]
    assert board.view.cells.count(FLAG) <= board.view.size.mines


def move(player, page, kind, cell, **more):
    posted = player.submit(page["#board"], move=kind, cell=cell, **more)
    return player.get(posted.response.location)


def finish(player, name):
    page = player.get(f"/learn/{name}")
    for number, task in enumerate(LESSONS[name].tasks):
        page = player.get(page["#go-on"]["href"]) if number else page
        attempt = Attempt(task)
        for kind, cell in right_moves(attempt):
            attempt.play(kind, cell)
            page = move(player, page, kind.value, "{},{}".format(*attempt.view.size.locate(cell)))
    return page


def done(player):
    return [it["href"].removeprefix("/learn/") for it in player.get("/learn").all("[data-done] a")]


def test_a_wrong_move_is_explained_and_tried_again(player):
    page = player.get("/learn/corner")
    wrong = move(player, page, "reveal", "2,2")
    assert wrong.picture == page.picture
    assert wrong.text("#advice .words") == (
        "That would open a mine. This 1 touches only one covered cell, so it is a mine."
    )
    assert wrong.marks == {"1,1": "clue", "2,2": "mine"}
    assert "would be a guess" in move(player, wrong, "reveal", "4,4").text("#advice")
    assert "needs no flag" in move(player, wrong, "flag", "2,3").text("#advice")
    assert move(player, wrong, "flag", "2,2").text("#advice").startswith("Right!")
    assert done(player) == []


@pytest.mark.parametrize(("lesson", "task"), TASKS)
def test_every_move_that_is_allowed_either_does_the_task_or_gets_a_word(lesson, task):
    for kind, cell in product([Move.REVEAL, Move.FLAG], task.cells("#*F!.")):
        attempt = Attempt(task)
        opens = set(attempt.minefield.targets(Move.CHORD, cell)) & set(attempt.to_open)
        if attempt.play(kind, cell) is None and not attempt.done and task.goal is not Goal.CLICKS:
            assert attempt.strayed or opens or attempt.to_open != task.cells("oW")
    attempt = Attempt(task)
    for it in right_moves(attempt):
        attempt.play(*it)
        assert attempt.done or not attempt.strayed


@pytest.mark.sqlite_suffices
@pytest.mark.parametrize(
    ("url", "kind", "cell", "words"),
    [
        ("1-2-1?task=2", "reveal", "1,2", "That was provably safe too, but the task is not done"),
        (
            "early-fifty-fifty?task=3&made=r20",
            "flag",
            "3,0",
            "That is provably a mine too, but the task is not done",
        ),
        ("flags?task=2", "flag", "2,2", "You took off a flag that was right."),
    ],
)
def test_a_move_that_was_not_asked_for_is_played_and_gets_a_word(player, url, kind, cell, words):
    page = player.get(f"/learn/{url}")
    moved = move(player, page, kind, cell)
    assert moved.picture != page.picture
    assert moved.text("#advice").startswith(words)
    assert moved.text("#advice .words").endswith(page.text("#advice .words"))


@pytest.mark.sqlite_suffices
def test_without_a_script_the_switch_stays_on_its_side_from_task_to_task(player):
    flagged = move(player, player.get("/learn/corner"), "flag", "2,2")
    second = player.get(flagged["#go-on"]["href"])
    for page in second, player.get(second["#hint"]["href"]), move(player, second, "flag", "1,2"):
        assert page["#switch [checked]"]["value"] == "flag"
    # A script names the side, since a right click flags from either.
    clicked = move(player, second, "flag", "1,2", side="reveal")
    assert clicked["#switch [checked]"]["value"] == "reveal"


@pytest.mark.sqlite_suffices
def test_a_pattern_has_one_name_in_hints_puzzles_and_lessons(player):
    titles = {it["href"]: it.text for it in player.get("/learn").all("#lessons a")}
    rows = player.get("/puzzles?pattern=corner").all("#scores [data-pattern]")
    in_puzzles = {it["data-pattern"]: it.a.text for it in rows}
    assert in_puzzles
    for pattern in set(Pattern) - {Pattern.OVERLAP}:
        name = str(step_name(Note(pattern=pattern)))
        assert name == titles[f"/learn/{pattern}"] == in_puzzles.get(pattern, name)


def test_progress_is_kept_and_survives_a_merge(app, player):
    assert finish(player, "numbers").text("#advice").startswith("Lesson done!")
    assert player.get("/learn")["#go-on"]["href"] == "/learn/corner"
    phone = Visitor(app)
    for name in "numbers", "1-1":
        finish(phone, name)
    connect(phone, player)
    assert done(player) == ["numbers", "1-1"]
    player.post("/data/delete", sure="on")
    assert done(phone) == []


def test_only_a_first_visit_is_offered_the_first_lesson(player):
    assert player.get("/")["#welcome a"]["href"] == "/learn/numbers"
    assert not player.deal().look().all("#welcome")
