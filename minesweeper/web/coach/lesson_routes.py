"""The list of lessons, and playing one."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.explaining.notes import Mark
from minesweeper.messages import Message
from minesweeper.model.game import ANSWER
from minesweeper.model.lesson import Goal, Lesson
from minesweeper.play.coach import lessons
from minesweeper.play.coach.course import COURSES, FIRST_COURSE, LESSONS
from minesweeper.play.coach.lessons import Attempt, Refusal, Slip
from minesweeper.play.game.solver_tasks import shown_odds
from minesweeper.rules.view import FLAG
from minesweeper.web import visitor
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.words.advice import with_odds
from minesweeper.web.coach.forms import as_field, chosen_cell, chosen_move, moves_in, proof_step
from minesweeper.web.coach.lesson_words import refusal_note, task_note, way_note
from minesweeper.web.services import database

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/learn")
def page() -> str:
    """Show the courses, with the finished lessons ticked and a link to the next."""
    finished = lessons.finished(database(), visitor.player_or_stranger())
    return render_template(
        "coach/learn.html",
        courses=COURSES,
        pictures={name: Drawing(it.tasks[0].minefield().view) for name, it in LESSONS.items()},
        finished=finished,
        upcoming=next((it for it in LESSONS.values() if it.name not in finished), None),
    )


@blueprint.get("/learn/<token:name>")
def lesson(name: str) -> str:
    """Show one task of a lesson, after the moves in the address.

    The query has the number of the `task`, the moves `made`, a refused move that was `tried` and
    whether the right button was `let_go` before it, the step of a proof as `why`, and the `side`
    that the switch is on.
    """
    visitor.known_player()  # Loads their theme and language.
    found, number, attempt = _attempt(name)
    task, tried = attempt.task, moves_in("tried", attempt.view.size)[:1]
    refusal = Attempt(task, attempt.made).play(*tried[0], let_go=_let_go()) if tried else None
    if refusal and refusal.slip is Slip.LET_GO:
        attempt = Attempt(task, attempt.made[:-1])  # The motion starts again with its flag.
    made, side = as_field(attempt.made), _side()
    state: dict[str, Any] = {"task": number, "made": made, "tried": refusal and as_field(tried)}
    later = [*LESSONS.values()][[*LESSONS].index(name) + 1 :]
    return render_template(
        "coach/lesson.html",
        lesson=found,
        number=number,
        attempt=attempt,
        made=made,
        side=side,
        refused=bool(refusal),
        board=_board(attempt, refusal),
        step_url=lambda why: url_for(".lesson", name=name, why=why, side=side, **state),
        may_show=_may_show(attempt),
        following=later[0] if later else None,
        ends_first_course=found is FIRST_COURSE.lessons[-1],
    )


@blueprint.post("/learn/<token:name>")
def move(name: str) -> Response:
    """Try the posted move in a lesson's task, and redirect to the task with it made or refused.

    If that completes the last task, store the lesson as finished, creating a player if need be.
    """
    found, number, attempt = _attempt(name)
    tried = chosen_move(), chosen_cell(attempt.view.size)
    refusal = attempt.play(*tried, let_go=_let_go())
    if attempt.done and number == len(found.tasks):
        lessons.finish(database(), visitor.ensure_player(), found)
    state: dict[str, Any] = {"made": as_field(attempt.made), "tried": refusal and as_field([tried])}
    state["let_go"] = "on" if refusal and refusal.slip is Slip.LET_GO else None
    return redirect(url_for(".lesson", name=name, task=number, side=_side(), **state), 303)


def _let_go() -> bool:
    return "let_go" in request.values


def _side() -> str | None:
    """Return "flag" if the switch is on that side. A page with no script posts it as the move."""
    return "flag" if request.values.get("side", request.form.get("move")) == "flag" else None


def _may_show(attempt: Attempt) -> bool:
    return not attempt.done and attempt.task.goal not in (Goal.START, Goal.READ)


def _attempt(name: str) -> tuple[Lesson, int, Attempt]:
    found, number = LESSONS.get(name), request.values.get("task", 1, type=int)
    if found is None or not 1 <= number <= len(found.tasks):
        abort(404, Message("There is no such lesson."))
    task = found.tasks[number - 1]
    return found, number, Attempt(task, moves_in("made", task.minefield().size))


def _board(attempt: Attempt, refusal: Refusal | None) -> Drawing:
    task, view, step = attempt.task, attempt.view, proof_step()
    if refusal:
        note = refusal_note(refusal, view, step or ANSWER)
    elif step and _may_show(attempt):
        note = way_note(attempt, step)
    else:
        note = task_note(attempt)
    if task.helped and not attempt.done and not note.step and Mark.CLUE not in note.marks.values():
        note = note.marking(Mark.CLUE, task.cells("!"))
    if task.goal is Goal.START and not attempt.done:
        note = note.marking(Mark.START, attempt.to_open)
    if task.goal.is_guess:
        note = note.marking(Mark.GUESS, [cell for _, cell in attempt.made])
    if task.goal in (Goal.GUESS, Goal.BEST_GUESS) and (task.helped or attempt.done):
        odds = shown_odds(view)
        unflagged = {cell: it for cell, it in odds.frontier.items() if view.cells[cell] != FLAG}
        odds = odds._replace(frontier=unflagged)
        return Drawing(view, with_odds(note, odds), odds)
    return Drawing(view, note)
