"""Hints and verdicts in words, with the cells that they speak of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from minesweeper.play.advice import Advice, GradedMove, SafeStart, WrongChord
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, View
from minesweeper.solver import Grade, Hint
from minesweeper.web.words.numbers import percent

# More marks than this explain nothing further.
MOST_SAFE_MARKS = 12
ESTIMATE = " The odds are an estimate: this position is too tangled to count exactly."


class Mark(StrEnum):
    CLUE = "clue"
    SAFE = "safe"
    MINE = "mine"
    KNOWN_MINE = "known-mine"
    GUESS = "guess"
    WRONG_FLAG = "wrong"
    PLAYED = "played"
    START = "start"


@dataclass(frozen=True)
class Note:
    """Some words, and the cells that they speak of."""

    text: str = ""
    marks: Mapping[Cell, Mark] = field(default_factory=dict)


NO_NOTE = Note()


def note_on(advice: Advice, view: View) -> Note:
    """What to say and mark on the board that `advice` is about."""
    if isinstance(advice.verdict, GradedMove):
        return explain(advice.verdict)
    if advice.verdict:
        return _wrong_chord(advice.verdict, view)
    if isinstance(advice.hint, SafeStart):
        return _safe_start(advice.hint)
    if advice.hint:
        return _hint(advice.hint, view, explained=advice.explained)
    return Note(ESTIMATE.strip()) if advice.odds and not advice.odds.exact else NO_NOTE


def explain(move: GradedMove) -> Note:
    """Why a move got its grade."""
    judgement, cell = move
    chance = percent(judgement.chance)
    estimate = "" if judgement.exact else ESTIMATE
    match judgement.grade:
        case Grade.BLUNDER:
            text = f"That was provably a mine. {judgement.reason}"
            return Note(text, _marks(Mark.CLUE, judgement.clues))
        case Grade.NEEDLESS:
            safe = sorted(judgement.safe, key=lambda other: abs(other - cell))[:MOST_SAFE_MARKS]
            were = "cell was" if len(safe) == 1 else "cells were"
            text = f"A needless guess, with a {chance} risk: the ticked {were} provably safe."
            return Note(text + estimate, _marks(Mark.SAFE, safe))
        case Grade.FORCED:
            text = f"A forced guess: no cell was provably safe. The risk was {chance}"
            if judgement.best is None or judgement.chance <= judgement.best_chance + 1e-9:
                return Note(f"{text}, and no cell had better odds.{estimate}")
            text += (
                f"; the best available, on the marked cell, was {percent(judgement.best_chance)}."
            )
            return Note(text + estimate, {judgement.best: Mark.GUESS})
    return Note("That was provably safe.")


def _marks(mark: Mark, cells: Iterable[Cell]) -> dict[Cell, Mark]:
    return dict.fromkeys(cells, mark)


def _safe_start(start: SafeStart) -> Note:
    if start.cell is None:
        return Note("Start anywhere: the first reveal is always safe.")
    return Note("Start on the marked cell: it is safe.", {start.cell: Mark.START})


def _hint(hint: Hint, view: View, *, explained: bool) -> Note:
    marks = _marks(Mark.CLUE, hint.clues)
    if not explained:
        return Note(hint.prompt, marks)
    marks |= _marks(
        Mark.KNOWN_MINE, (cell for cell in hint.known_mines if view.cells[cell] != FLAG)
    )
    marks |= _marks(Mark.SAFE, hint.safe) | _marks(Mark.MINE, hint.mines)
    marks |= _marks(Mark.WRONG_FLAG, hint.wrong_flags)
    if hint.guess is not None:
        marks[hint.guess] = Mark.GUESS
    return Note(hint.text, marks)


def _wrong_chord(chord: WrongChord, view: View) -> Note:
    wrong = chord.wrong_flags
    flags = "a wrong flag" if len(wrong) == 1 else f"{len(wrong)} wrong flags"
    text = (
        f"Your chord on the highlighted {view.cells[chord.cell]} trusted {flags}, now crossed out."
    )
    return Note(text, {chord.cell: Mark.CLUE} | _marks(Mark.WRONG_FLAG, wrong))
