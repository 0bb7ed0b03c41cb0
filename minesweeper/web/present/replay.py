"""A review, ready for the replay page. Its script steps through cells that are rendered here."""

from dataclasses import dataclass
from functools import cached_property

from minesweeper.play.advice import GradedMove
from minesweeper.play.review import Review, Step
from minesweeper.rules.view import View
from minesweeper.solver import Grade
from minesweeper.web.present import cells, charts
from minesweeper.web.present.cells import Look
from minesweeper.web.words.advice import NO_NOTE, Mark, Note, explain

# Enough to learn from. A page with thousands would be slow.
MOST_NOTES = 200


@dataclass(frozen=True)
class Frame:
    step: Step
    changed: list[Look]
    # For a move with a note: the marked cells as they were before it, and their places in words.
    note: Note
    marked: list[Look]
    places: str


@dataclass(frozen=True)
class Replay:
    at: int  # How many moves have been made on the board that the page opens with.
    view: View
    looks: list[Look]
    # The cells of that board as they were before any move.
    first_looks: list[Look]
    frames: list[Frame]
    bars: list[tuple[float, float, float]]

    @classmethod
    def of(cls, review: Review, at: int) -> "Replay":
        at = min(max(at, 0), len(review.steps))
        frames = _frames(review)
        view, covered = review.view_after(at), View.covered(review.size)
        # A note belongs to the position before its move.
        marks = frames[at].note.marks if at < len(frames) else {}
        differing = [
            (cell, state)
            for cell, state in enumerate(covered.cells)
            if state != view.cells[cell] or cell in marks
        ]
        first_looks = cells.looks(review.size, differing, {})
        bars = charts.thought_bars(review.steps)
        looks = cells.looks(review.size, enumerate(view.cells), marks)
        return cls(at, view, looks, first_looks, frames, bars)

    @cached_property
    def noted(self) -> list[Frame]:
        return [frame for frame in self.frames if frame.marked]


def _frames(review: Review) -> list[Frame]:
    size, steps = review.size, review.steps
    states = bytearray(View.covered(size).cells)
    frames, notes = [], 0
    for step in steps:
        note, marked, places = NO_NOTE, [], ""
        wanted = step.grade is not Grade.CERTAIN and (notes < MOST_NOTES or step is steps[-1])
        if step.judgement and wanted:
            notes += 1
            note = explain(GradedMove(step.judgement, step.cell), size)
            marks = {**note.marks, **dict.fromkeys(step.targets, Mark.PLAYED)}
            note = Note(note.text, marks)
            marked = cells.looks(size, [(cell, states[cell]) for cell in marks], marks)
            places = cells.places(note, size)
        frames.append(
            Frame(step, cells.looks(size, step.changes.items(), {}), note, marked, places)
        )
        for cell, state in step.changes.items():
            states[cell] = state
    return frames
