"""What a screen reader says after a move."""

from collections.abc import Sequence

from minesweeper.play.moves import Action, Presence
from minesweeper.rules.attempt import Control, Event
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, QUESTION, is_open
from minesweeper.web.present.board import Board
from minesweeper.web.present.cells import STATES
from minesweeper.web.present.words import counted, seconds, themed

CONTROLS = {
    Control.RESUME: "Resumed.",
    Control.SHOW_ODDS: "Odds on. Each covered cell now names its risk.",
    Control.HIDE_ODDS: "Odds off.",
}


def announcement(
    board: Board, applied: list[tuple[Event, list[Cell]]], asked: Sequence[Action]
) -> str:
    note = board.note.text
    if board.status == "won":
        best = " A personal best!" if board.personal_best else ""
        return f"You won in {seconds(board.milliseconds)} seconds.{best}"
    if board.status == "lost":
        return themed(f"Game Over. You hit a mine. {note} {board.places}").strip()
    kinds = [action.kind for action in asked]
    if board.paused_by_player and set(kinds) - {Control.AWAY, Presence.BACK}:
        return "Paused. Press P to resume."
    if board.status == "ready" and Control.PAUSE in kinds:
        return "There is nothing to pause: the clock starts at the first reveal."
    # Asking once more repeats the hint, although it adds no event.
    if note and (Control.HINT in kinds or (Control.SHOW_ODDS in kinds and board.status == "ready")):
        return themed(f"{note} {board.places}").strip()
    if not applied:
        return ""
    event, changed = applied[-1]
    if isinstance(event.kind, Control):
        return CONTROLS.get(event.kind, "")
    return _move(board, event, changed)


def _move(board: Board, event: Event, changed: list[Cell]) -> str:
    state = board.view.cells[event.cell]
    if not changed:
        if event.kind is Move.CHORD and is_open(state):
            return "Nothing opened."
        return "Flagged, so not opened." if state == FLAG else "Nothing changed."
    if event.kind in (Move.FLAG, Move.MARK):
        done = {FLAG: "Flagged", QUESTION: "Question mark"}.get(state, "Mark removed")
        return themed(f"{done}. {counted(board.mines_left, 'mine')} left.")
    if len(changed) == 1:
        return f"Opened 1 cell: {STATES[board.view.cells[changed[0]]][1].lower()}."
    return f"Opened {len(changed)} cells."
