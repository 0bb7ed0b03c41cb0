"""What a puzzle's board shows and says: the task, or the verdict on an answer."""

from collections.abc import Collection

from minesweeper.explaining import proofs
from minesweeper.explaining.notes import Mark, Note
from minesweeper.messages import Message
from minesweeper.model.game import ANSWER
from minesweeper.model.puzzle import Kind
from minesweeper.play.coach import study
from minesweeper.play.coach.click_puzzle import ClickPuzzle
from minesweeper.play.coach.lessons import Slip, wasted
from minesweeper.play.game.solver_tasks import ShownOdds
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, HIDDEN, View
from minesweeper.solver import Solution
from minesweeper.web import metered
from minesweeper.web.board.cells import Drawing
from minesweeper.web.board.words import verdicts
from minesweeper.web.coach.lesson_words import CLICK_MARKS, SENTENCES, WIN_CHANCES, clicks_left
from minesweeper.web.words.numbers import percent

GAVE_UP = -1  # Stands for the cell in the answer of a player who gave none.
TASKS = {
    Kind.SAFE: Message("Find a cell that is certainly safe, and open it."),
    Kind.GUESS: Message("No cell is certainly safe. Pick the guess that wins most often."),
}
# The puzzle is over by now and takes no move, so these ask for none.
_SHOWN_CLICK = {
    Move.FLAG: Message("The shortest way flags the marked cell, for a chord."),
    Move.CHORD: Message("The shortest way chords the highlighted number."),
    Move.REVEAL: Message("The shortest way opens the ticked cell."),
}


def task(kind: Kind, view: View, flags: Collection[Cell]) -> Drawing:
    """Return a puzzle that asks for one cell, with the flags that the player has put on it."""
    states = (FLAG if cell in flags else state for cell, state in enumerate(view.cells))
    return Drawing(View(view.size, bytes(states)), Note([TASKS[kind]]))


def verdict(view: View, solution: Solution, answer: Cell, step: int | None) -> Drawing:
    """Return the verdict on the cell that was picked, or the solution for `GAVE_UP`.

    Without a `step`, a miss shows the first step of the proof and a right answer the last.
    """
    if solution.clicks:
        return _shortest_way(view, solution, step or 1)
    if not solution.proof:
        return _guess_verdict(view, solution, answer)
    note = proofs.step_note(solution.proof, step or 1)
    if answer == GAVE_UP:
        return Drawing(view, note)
    graded = study.grade_reveal(view, answer, metered.solve)
    if answer in solution.right and graded.proof:
        return Drawing(view, proofs.step_note(graded.proof, step or ANSWER))
    if note.step == 1:
        note = note.prepend(verdicts.puzzle_missed(graded.judgement))
    return Drawing(view, note.marking(Mark.TRIED, [answer]))


def clicks_so_far(played: ClickPuzzle) -> Drawing:
    """Return a puzzle of the fewest clicks after right clicks, with what is left to do."""
    if played.minefield.over:
        return Drawing(played.minefield.view, Note([Message("No way takes fewer clicks.")]))
    left = clicks_left(played.allowed - len(played.made), begun=bool(played.made))
    rules = Message("Flags and chords count. Ghost flags show the mines.")
    return _with_mines(played, Note([left, rules]))


def wrong_click(view: View, solution: Solution, played: ClickPuzzle) -> Drawing:
    """Return the board before the last click, which hit a mine or was wasted, and say which."""
    *earlier, (move, cell) = played.made
    before = ClickPuzzle(view, solution, earlier)
    why = SENTENCES[wasted(before.minefield, move, cell)]
    if played.minefield.status is Status.LOST:
        why = SENTENCES[Slip.MINE]
    elif move is Move.FLAG and cell not in played.mines:
        why = SENTENCES[Slip.SAFE]
    return _with_mines(before, Note([why], {cell: Mark.TRIED}, steps=played.allowed))


def _shortest_way(view: View, solution: Solution, step: int) -> Drawing:
    clicks = solution.clicks
    step = min(max(step, 1), len(clicks))
    move, cell = clicks[step - 1]
    note = Note([_SHOWN_CLICK[move]], {cell: CLICK_MARKS[move]}, step=step, steps=len(clicks))
    return _with_mines(ClickPuzzle(view, solution, clicks[: step - 1]), note)


def _with_mines(played: ClickPuzzle, note: Note) -> Drawing:
    view = played.minefield.view
    mines = [cell for cell in played.mines if view.cells[cell] == HIDDEN]
    return Drawing(view, note.marking(Mark.KNOWN_MINE, mines))


def _guess_verdict(view: View, solution: Solution, answer: Cell) -> Drawing:
    [best], wins, risks = solution.right, solution.wins, solution.risks
    others = [cell for cell in wins if cell != best]
    compared = WIN_CHANCES.having(
        best=percent(wins[best]), second=percent(max(wins[cell] for cell in others))
    )
    why = Message("It has the lowest risk, as the figures show.")
    if min(risks[cell] for cell in others) <= risks[best]:
        why = Message("Another cell is at least as safe, but leaves a worse game.")
    note = Note([Message("The best choice is marked."), why, compared], {best: Mark.GUESS})
    if answer not in (best, GAVE_UP):
        missed = Message("No: your cell wins %(chance)s of games.", chance=percent(wins[answer]))
        note = note.prepend(missed).marking(Mark.TRIED, [answer])
    unflagged = {cell: risk for cell, risk in risks.items() if view.cells[cell] == HIDDEN}
    return Drawing(view, note, ShownOdds(unflagged, far=None, exact=True))
