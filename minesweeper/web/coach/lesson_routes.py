"""The list of lessons, and playing one."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from minesweeper.messages import Message
from minesweeper.model.game import ANSWER
from minesweeper.model.lesson import Goal, Lesson
from minesweeper.play.coach import lessons
from minesweeper.play.coach.course import LESSONS
from minesweeper.play.coach.lessons import Attempt, Refusal
from minesweeper.play.game.solver_tasks import shown_odds
from minesweeper.web import visitor
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.words import proofs
from minesweeper.web.board.words.advice import with_odds
from minesweeper.web.board.words.notes import Mark, Note
from minesweeper.web.coach.forms import as_field, chosen_cell, chosen_move, moves_in, proof_step
from minesweeper.web.coach.lesson_words import refusal_note
from minesweeper.web.services import database
from minesweeper.web.words.keys import naming_key

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/learn")
def page() -> str:
    """Show the list of lessons, with the finished ones ticked and a link to the next."""
    finished = lessons.finished(database(), visitor.player_or_stranger())
    return render_template(
        "coach/learn.html",
        lessons={it: Drawing(it.tasks[0].minefield().view) for it in LESSONS.values()},
        finished=finished,
        upcoming=next((it for it in LESSONS.values() if it.name not in finished), None),
    )


@blueprint.get("/learn/<token:name>")
def lesson(name: str) -> str:
    """Show one task of a lesson, after the moves in the address.

    The query has the number of the `task`, the moves `made`, a refused move that was `tried`, and
    the step of a proof as `why`.
    """
    visitor.known_player()  # Loads their theme and language.
    found, number, attempt = _attempt(name)
    made, tried = as_field(attempt.made), moves_in("tried", attempt.view.size)[:1]
    refusal = Attempt(attempt.task, attempt.made).play(*tried[0]) if tried else None
    state: dict[str, Any] = {"task": number, "made": made, "tried": refusal and as_field(tried)}
    later = [*LESSONS.values()][[*LESSONS].index(name) + 1 :]
    return render_template(
        "coach/lesson.html",
        lesson=found,
        number=number,
        attempt=attempt,
        made=made,
        refused=bool(refusal),
        board=_board(attempt, refusal),
        step_url=lambda why: url_for(".lesson", name=name, why=why, **state),
        may_show=attempt.task.goal in (Goal.PROVE, Goal.CHORD),
        following=later[0] if later else None,
    )


@blueprint.post("/learn/<token:name>")
def move(name: str) -> Response:
    """Try the posted move in a lesson's task, and redirect to the task with it made or refused.

    If that completes the last task, store the lesson as finished, creating a player if need be.
    """
    found, number, attempt = _attempt(name)
    tried = chosen_move(), chosen_cell(attempt.view.size)
    refusal = attempt.play(*tried)
    if attempt.done and number == len(found.tasks):
        lessons.finish(database(), visitor.ensure_player(), found)
    state: dict[str, Any] = {"made": as_field(attempt.made), "tried": refusal and as_field([tried])}
    return redirect(url_for(".lesson", name=name, task=number, **state), 303)


def _attempt(name: str) -> tuple[Lesson, int, Attempt]:
    found, number = LESSONS.get(name), request.values.get("task", 1, type=int)
    if found is None or not 1 <= number <= len(found.tasks):
        abort(404, Message("There is no such lesson."))
    task = found.tasks[number - 1]
    return found, number, Attempt(task, moves_in("made", task.minefield().size))


def _board(attempt: Attempt, refusal: Refusal | None) -> Drawing:
    task, view, step = attempt.task, attempt.view, proof_step()
    note = Note([task.then if attempt.done else naming_key(task.asks, "flag")])
    if refusal:
        note = refusal_note(refusal, view, step or ANSWER)
    elif step and (proof := attempt.next_step()):
        note = proofs.step_note(proof, step)
    if task.helped and not attempt.done and not note.step and Mark.CLUE not in note.marks.values():
        note = note.marking(Mark.CLUE, task.cells("!"))
    if task.goal is Goal.START and not attempt.done:
        note = note.marking(Mark.START, attempt.to_open)
    if task.goal is Goal.GUESS and (task.helped or attempt.done):
        odds = shown_odds(view)
        note = note.marking(Mark.GUESS, [cell for _, cell in attempt.made])
        return Drawing(view, with_odds(note, odds), odds)
    return Drawing(view, note)
