"""What the lessons on speed and guessing claim, worked out by trying every way to play."""

from dataclasses import replace
from functools import cache

import pytest

from minesweeper import solver
from minesweeper.model.lesson import Goal
from minesweeper.play.coach.course import FIRST_COURSE, LESSONS
from minesweeper.play.coach.lessons import Attempt, Slip, click_counts, quickest
from minesweeper.play.coach.second_course import SECOND_COURSE
from minesweeper.rules.minefield import Move
from minesweeper.rules.mouse import Button, Mouse
from minesweeper.rules.view import FLAG, HIDDEN
from minesweeper.solver import Pattern, ProofStep
from tests.coach.test_lessons import finish, move
from tests.solver.positions import all_layouts, covered, follows
from tests.solver.test_choices import wins_by_first_cell
from tests.support.learner import right_moves

pytestmark = pytest.mark.sqlite_suffices


def tasks_of(*goals):
    return [
        pytest.param(task, id=f"{lesson.name}-{number}")
        for lesson in SECOND_COURSE.lessons
        for number, task in enumerate(lesson.tasks, 1)
        if task.goal in goals
    ]


def played(task):
    attempt = Attempt(task)
    for it in right_moves(attempt):
        assert attempt.play(*it) is None
    return attempt


def highest(figures):
    return [cell for cell in sorted(figures) if figures[cell] == max(figures.values())]


def safe_moves(field):
    mines = field.layout.mines
    for cell, state in enumerate(field.cells):
        if state == HIDDEN:
            yield Move.FLAG if cell in mines else Move.REVEAL, cell
        elif field.targets(Move.CHORD, cell):
            yield Move.CHORD, cell


def after(field, *moves):
    field = field.copy()
    for it in moves:
        field.play(*it)
    return field


def fewest_by_trial(start, *, flags=True):
    """Tries every order of reveals and chords. A flag is placed when its first chord needs it."""
    mines = set(start.layout.mines)

    @cache
    def fewest(cells):
        field, ways = replace(start, cells=bytearray(cells)), []
        hidden = {cell for cell, state in enumerate(cells) if state == HIDDEN}
        for cell, state in enumerate(cells):
            around = hidden.intersection(field.size.neighbours(cell))
            if cell in hidden - mines:
                ways.append([(Move.REVEAL, cell)])
            elif state < HIDDEN and around - mines and (flags or not around & mines):
                ways.append([*((Move.FLAG, it) for it in around & mines), (Move.CHORD, cell)])
        return min((len(it) + fewest(bytes(after(field, *it).cells)) for it in ways), default=0)

    return fewest(bytes(start.cells))


def test_the_course_has_its_six_lessons():
    assert [it.name for it in SECOND_COURSE.lessons] == [
        "flag-to-chord",
        "one-and-a-half-click",
        "no-flags",
        "openings",
        "early-fifty-fifty",
        "choosing-guesses",
    ]


@pytest.mark.parametrize("task", tasks_of(Goal.CLICKS))
def test_a_board_to_clear_needs_no_guess_and_its_click_counts_are_the_least(task):
    field = task.minefield()
    assert set(solver.odds(field.view).chances.values()) == {0, 1}
    assert FLAG not in field.cells
    flagged = after(field, *((Move.FLAG, it) for it in field.layout.mines))
    assert click_counts(field) == (
        fewest_by_trial(field),
        fewest_by_trial(field, flags=False),
        field.size.mines + fewest_by_trial(flagged),
    )
    assert len(played(task).made) == click_counts(field).fewest


def test_a_click_is_refused_exactly_when_it_is_in_no_shortest_way():
    task = LESSONS["flag-to-chord"].tasks[1]
    attempt, slips = Attempt(task), set()
    for right in right_moves(attempt):
        field = attempt.minefield
        for it in safe_moves(field):
            refusal = Attempt(task, attempt.made).play(*it)
            assert (refusal is None) == (fewest_by_trial(after(field, it)) < fewest_by_trial(field))
            slips.add(refusal and refusal.slip)
        attempt.play(*right)
    assert slips == {None, Slip.WASTED_FLAG, Slip.WASTED_REVEAL, Slip.WASTED_CHORD}
    assert Attempt(task, attempt.made[:1]).play(*attempt.made[0]).slip is Slip.WASTED_UNFLAG


def test_flagging_only_to_chord_beats_flagging_all_and_flagging_none():
    used = []
    for task in LESSONS["flag-to-chord"].tasks:
        fewest, no_flags, all_flags = click_counts(task.minefield())
        assert fewest < min(no_flags, all_flags)
        moves = [it for it, _ in quickest(task.minefield())]
        used.append((task.minefield().size.mines, moves.count(Move.FLAG), moves.count(Move.CHORD)))
    assert used == [(2, 1, 1), (4, 1, 2), (6, 2, 2)]


@pytest.mark.parametrize("task", tasks_of(Goal.FLAG_AND_CHORD))
def test_one_right_press_serves_each_flag_and_the_chords_after_it(task):
    attempt, mouse = Attempt(task), Mouse(task.minefield())
    for kind, cell in right_moves(attempt):
        if kind is Move.FLAG:
            assert mouse.release(Button.RIGHT, cell) is None
            click = mouse.press(Button.RIGHT, cell)
        else:
            assert task.minefield().size.distance(attempt.made[-1][1], cell) == 1
            click = mouse.press(Button.LEFT, cell) or mouse.release(Button.LEFT, cell)
        assert click == (kind, cell)
        assert attempt.play(*click) is None
        mouse.minefield.play(*click)
    assert len(attempt.made) <= len(task.cells("o"))


def test_letting_go_before_the_chord_takes_the_flag_back(player):
    page = player.get("/learn/one-and-a-half-click")
    flagged = move(player, page, "flag", "1,1")
    apart = move(player, flagged, "chord", "1,2", let_go="")
    assert (apart.picture, apart.text("#advice")[:10]) == (page.picture, "You let go")
    again = move(player, apart, "flag", "1,1")
    assert move(player, again, "chord", "1,2").text("#advice").startswith("Right!")


def test_a_second_flag_waits_for_the_chord_of_the_first():
    task = LESSONS["one-and-a-half-click"].tasks[1]
    first, second, _ = task.cells("m")
    assert Attempt(task, [(Move.FLAG, first)]).play(Move.FLAG, second).slip is Slip.CHORD_FIRST


@pytest.mark.parametrize("task", tasks_of(Goal.NO_FLAGS))
def test_the_safe_cells_follow_from_mines_that_may_not_be_flagged(task):
    view, safe = task.minefield().view, task.cells("o")
    mines = solver.odds(view).mines
    assert mines
    assert {Attempt(task).play(Move.FLAG, it).slip for it in mines} == {Slip.WANTS_NO_FLAG}
    numbers = [cell for cell, state in enumerate(view.cells) if state < HIDDEN]
    assert follows(view, ProofStep(None, None, numbers, safe, ()), {})


def test_the_pattern_behind_the_unflagged_mine_is_a_1_2_1():
    last = Attempt(LESSONS["no-flags"].tasks[1]).next_step().conclusion
    assert (last.pattern, last.reduced) == (Pattern.ONE_TWO_ONE, True)


def test_where_safe_cells_lie_apart_every_flag_wastes_a_click():
    task = LESSONS["no-flags"].tasks[2]
    mines = task.minefield().layout.mines
    assert {Attempt(task).play(Move.FLAG, it).slip for it in mines} == {Slip.WASTED_FLAG}


def test_the_rim_of_an_opening_is_a_wasted_click():
    task = LESSONS["openings"].tasks[0]
    field = task.minefield()
    empty = [it for it in covered(field.view) if field.layout.counts[it] == 0]
    rim = {it for cell in empty for it in field.size.neighbours(cell) if field.covers(it)}
    assert {Attempt(task).play(Move.REVEAL, it) for it in empty} == {None}
    slips = {Attempt(task).play(Move.REVEAL, it).slip for it in rim.difference(empty)}
    assert slips == {Slip.WASTED_REVEAL}


def test_the_task_that_asks_for_an_empty_cell_takes_no_other():
    task = LESSONS["openings"].tasks[0]
    field = task.minefield()
    taken = [it for it in safe_moves(field) if Attempt(task).play(*it) is None]
    assert {(kind, field.layout.counts[cell]) for kind, cell in taken} == {(Move.REVEAL, 0)}


@pytest.mark.parametrize("task", tasks_of(Goal.OPENING))
def test_the_cell_most_likely_to_be_empty_is_as_safe_as_any_and_does_open(task):
    field, right = task.minefield(), task.cells("om")
    chances = solver.odds(field.view).chances
    assert right == highest(solver.opening_chances(field.view))
    assert {(chances[it], field.layout.counts[it]) for it in right} == {(min(chances.values()), 0)}


def test_the_openings_are_hunted_among_three_safe_cells_and_then_in_corners():
    _, safe, corners = LESSONS["openings"].tasks
    view = safe.minefield().view
    [number] = safe.cells("!")
    around = [it for it in view.size.neighbours(number) if view.cells[it] == HIDDEN]
    assert (len(around), solver.odds(view).safe) == (3, set(around))
    view = corners.minefield().view
    assert not solver.odds(view).safe
    assert {len(view.size.neighbours(it)) for it in corners.cells("o")} == {3}


@pytest.mark.parametrize("task", tasks_of(Goal.FIFTY_FIFTY))
def test_the_fifty_fifty_outlasts_every_other_cell_and_waiting_wins_no_more(task):
    field, pair = task.minefield(), task.cells("om")
    assert set(pair) == solver.fifty_fifties(field.view)
    safe, wins = solver.odds(field.view).safe, solver.win_chances(field.view)
    assert safe
    assert {wins[it] for it in (*pair, *safe)} == {max(wins.values())}
    end = after(field, *((Move.REVEAL, it) for it in task.cells("#")))
    assert [solver.odds(end.view).chances[it] for it in pair] == [0.5, 0.5]


def test_the_pairs_that_only_look_like_a_fifty_fifty_are_settled_by_a_safe_cell():
    for task in LESSONS["early-fifty-fifty"].tasks[1:]:
        field = task.minefield()
        odds = solver.odds(field.view)
        halves = {cell for cell, chance in odds.chances.items() if chance == 0.5}
        pair = halves - solver.fifty_fifties(field.view)
        later = solver.odds(after(field, *((Move.REVEAL, it) for it in odds.safe)).view)
        assert sorted(later.chances[it] for it in pair) == [0, 1]
    assert played(task).minefield.over


@pytest.mark.parametrize("task", tasks_of(Goal.BEST_GUESS))
def test_the_best_guess_wins_the_most_layouts(task):
    view = task.minefield().view
    assert not solver.odds(view).safe
    assert task.cells("om") == highest(wins_by_first_cell(view))
    assert solver.hint(view).guess in task.cells("om")


def test_the_best_guess_is_first_among_equal_risks_and_last_a_larger_one():
    found = []
    for task in LESSONS["choosing-guesses"].tasks:
        view, best = task.minefield().view, task.cells("om")[0]
        safest = highest({cell: -it for cell, it in solver.odds(view).chances.items()})
        survived = sum(best not in it for it in all_layouts(view))
        found.append((len(safest), best in safest, wins_by_first_cell(view)[best] == survived))
    assert found == [(3, True, True), (4, True, True), (1, False, True)]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("flag-to-chord", "Clear the board in 2 clicks."),
        ("flag-to-chord?made=f6", "1 click left."),
        ("flag-to-chord?why=1", "Flag the marked mine"),
        ("flag-to-chord?made=f6c7", "clicks: 2. With no flags: 3. With every mine flagged: 3."),
        ("openings?task=3&tried=r1", "chance of being empty is 46%."),
        ("openings?task=3&made=r0", "empty: 78%, against 67% for the next best."),
        ("early-fifty-fifty?tried=r10", "That cell is safe, and can wait."),
        ("early-fifty-fifty?task=2&tried=r16", "risk of 50%, but later numbers can tell"),
        ("choosing-guesses?tried=r1", "risk of 33%, and with perfect play it wins 33% of games."),
        ("choosing-guesses?tried=r3", "That cell is a mine, as its flag shows."),
        ("choosing-guesses?why=1", "marked. Chance of a win: 67%, against 33%"),
    ],
)
def test_a_lesson_gives_the_figures(player, query, words):
    assert words in player.get(f"/learn/{query}").text("#advice")


def test_each_course_is_finished_by_itself(player):
    def progress():
        return [it.text for it in player.get("/learn").all("#lessons section > .row > :last-child")]

    for lesson in FIRST_COURSE.lessons:
        finish(player, lesson.name)
    assert progress() == ["Course finished", "Done: 0 of 6. Each takes about a minute."]
    assert player.get("/learn")["#go-on"]["href"] == "/learn/flag-to-chord"
    for lesson in SECOND_COURSE.lessons:
        assert finish(player, lesson.name).text("#advice").startswith("Lesson done!")
    assert progress() == ["Course finished"] * 2
