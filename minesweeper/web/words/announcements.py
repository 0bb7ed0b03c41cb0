"""What a screen reader says after a move."""

from collections.abc import Sequence

from minesweeper.messages import Message, Plural
from minesweeper.play.batch import Action, Presence
from minesweeper.rules.events import Control, Event
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import FLAG, QUESTION, is_open
from minesweeper.web.present.game import ShownGame
from minesweeper.web.words.catalogue import say
from minesweeper.web.words.names import PAUSED, REASONS
from minesweeper.web.words.numbers import seconds

CONTROLS = {
    Control.RESUME: Message("Resumed."),
    Control.SHOW_ODDS: Message("Odds on. Each covered cell now names its risk."),
    Control.HIDE_ODDS: Message("Odds off."),
}
MARKED = {FLAG: Message("Flagged."), QUESTION: Message("Question mark.")}
# What a control that was pressed before the first reveal gets instead.
TOO_EARLY = {
    Control.PAUSE: Message("There is nothing to pause: the clock starts at the first reveal."),
    Control.SHOW_ODDS: Message("There are no odds yet. Ask for them after the first reveal."),
}


def announcement(
    game: ShownGame, applied: list[tuple[Event, list[Cell]]], asked: Sequence[Action]
) -> str:
    return " ".join(say(sentence) for sentence in _sentences(game, applied, asked) if sentence)


def too_early(status: str, asked: Sequence[Action]) -> Message | None:
    last = asked[-1].kind if asked and status == "ready" else None
    return TOO_EARLY.get(last) if isinstance(last, Control) else None


def _sentences(
    game: ShownGame, applied: list[tuple[Event, list[Cell]]], asked: Sequence[Action]
) -> list[Message | str]:
    if game.status == "won":
        return [
            Message("You won in %(seconds)s seconds.", seconds=seconds(game.milliseconds)),
            Message("A personal best!") if game.personal_best else "",
            REASONS[game.no_record] if game.no_record else "",
        ]
    if game.status == "lost":
        return [Message("Game Over. You hit a mine."), game.note.text, game.places]
    kinds = [action.kind for action in asked if not isinstance(action.kind, Presence)]
    if game.paused:
        return [PAUSED] if kinds else []
    # Asking once more repeats the hint, although it adds no event.
    if game.note.text and Control.HINT in kinds:
        return [game.note.text, game.places]
    if not applied:
        return []
    event, changed = applied[-1]
    if isinstance(event.kind, Control):
        return [CONTROLS.get(event.kind, "")]
    return _move(game, event, changed)


def _move(game: ShownGame, event: Event, changed: list[Cell]) -> list[Message | str]:
    state = game.view.cells[event.cell]
    if not changed:
        if event.kind is Move.CHORD and is_open(state):
            return [Message("Nothing opened.")]
        return [
            Message("Flagged, so not opened.") if state == FLAG else Message("Nothing changed.")
        ]
    if event.kind in (Move.FLAG, Move.MARK):
        left = Plural("%(num)s mine left.", "%(num)s mines left.", game.mines_left)
        return [MARKED.get(state) or Message("Mark removed."), left]
    if len(changed) > 1:
        return [Plural("Opened %(num)s cell.", "Opened %(num)s cells.", len(changed))]
    if number := game.view.cells[changed[0]]:
        return [Message("Opened 1 cell: %(number)s.", number=number)]
    return [Message("Opened 1 cell: empty.")]
