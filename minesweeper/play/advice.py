"""What the solver adds to a board: hints, odds, and the verdict on a loss."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from minesweeper import solver
from minesweeper.play.moves import Meter
from minesweeper.rules.attempt import HINT_STEPS, Attempt
from minesweeper.rules.game import Game, Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, WRONG_FLAG, View
from minesweeper.solver import Grade, Judgement, percent
from minesweeper.store import Database, log
from minesweeper.store.games import SavedGame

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


@dataclass(frozen=True)
class Advice:
    note: Note = Note()
    odds: solver.Odds | None = None


NO_ADVICE = Advice()


def advise(db: Database, saved: SavedGame, meter: Meter) -> Advice:
    attempt, status = saved.attempt, saved.game.status
    if status is Status.LOST:
        with meter():
            return Advice(_verdict(db, saved))
    if attempt.pause or status is Status.WON or not (attempt.hint_step or attempt.odds):
        return NO_ADVICE
    if status is Status.READY and (saved.game.layout is None or saved.start is not None):
        return Advice(_before_safe_start(saved))
    with meter():
        odds = solver.odds(attempt.view) if attempt.odds else None
        note = _hint(attempt.view, attempt.hint_step) if attempt.hint_step else Note()
    if odds and not odds.exact and not note.text:
        note = Note(ESTIMATE.strip())
    return Advice(note, odds)


def judge_start(game: Game, start: Cell | None, targets: list[Cell]) -> Judgement | None:
    """Grade a first reveal where one cell was promised to be safe, which no view shows."""
    if start is None or game.status is not Status.READY:
        return None
    judgement = solver.judge(game.view, targets)
    if targets == [start]:
        return replace(judgement, grade=Grade.CERTAIN, chance=0.0)
    return replace(judgement, grade=Grade.NEEDLESS, safe=(start,))


def explain(judgement: Judgement, cell: Cell) -> Note:
    """Why the move at `cell` got its grade."""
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


def _before_safe_start(saved: SavedGame) -> Note:
    if not saved.attempt.hint_step:
        return Note("The odds appear after the first reveal.")
    if saved.start is None:
        return Note("Start anywhere: the first reveal is always safe.")
    return Note("Start on the marked cell: it is safe.", {saved.start: Mark.START})


def _hint(view: View, step: int) -> Note:
    hint = solver.hint(view)
    marks = _marks(Mark.CLUE, hint.clues)
    if step < HINT_STEPS:
        return Note(hint.prompt, marks)
    marks |= _marks(
        Mark.KNOWN_MINE, (cell for cell in hint.known_mines if view.cells[cell] != FLAG)
    )
    marks |= _marks(Mark.SAFE, hint.safe) | _marks(Mark.MINE, hint.mines)
    marks |= _marks(Mark.WRONG_FLAG, hint.wrong_flags)
    if hint.guess is not None:
        marks[hint.guess] = Mark.GUESS
    return Note(hint.text, marks)


def _verdict(db: Database, lost: SavedGame) -> Note:
    with db.read() as tx:
        *events, fatal = log.read(tx, lost.id)
    if fatal.kind is Move.CHORD:
        shown = lost.game.view.cells
        wrong = [cell for cell in lost.size.neighbours(fatal.cell) if shown[cell] == WRONG_FLAG]
        flags = "a wrong flag" if len(wrong) == 1 else f"{len(wrong)} wrong flags"
        text = (
            f"Your chord on the highlighted {shown[fatal.cell]} trusted {flags}, now crossed out."
        )
        return Note(text, {fatal.cell: Mark.CLUE} | _marks(Mark.WRONG_FLAG, wrong))
    before, targets = Attempt.replayed(lost.game, events).game, [fatal.cell]
    judgement = judge_start(before, lost.start, targets) or solver.judge(before.view, targets)
    return explain(judgement, fatal.cell)
