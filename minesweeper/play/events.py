"""What each event does to a game. Applying a game's log to a fresh copy gives the game again."""

from collections.abc import Iterable
from operator import attrgetter

from minesweeper.model.game import Game
from minesweeper.model.seat import HINT_STEPS, Seat
from minesweeper.rules.events import Control, Event
from minesweeper.rules.minefield import NEXT_MARK, Minefield, Move, Status
from minesweeper.rules.size import Cell

MOVES_PER_GAME = 50_000


def admits(game: Game, seat: Seat, kind: Move | Control) -> bool:
    """Whether an event belongs in the log now. Wasted moves do: they count as clicks."""
    if game.over:
        return False
    match kind:
        case Control.PAUSE:
            return game.mode.may_pause and game.status is Status.PLAYING and not seat.paused
        case Control.RESUME:
            return seat.paused
        case Control.HINT:
            return game.mode.may_get_help and seat.hint_step < HINT_STEPS
        case Control.SHOW_ODDS:
            return game.mode.may_get_help and game.status is Status.PLAYING and not seat.odds
        case Control.HIDE_ODDS:
            return seat.odds
    return True


def apply(game: Game, event: Event) -> list[Cell]:
    """Add an event that the game admits, and return the cells that it changed."""
    seat = game.seats[event.seat]
    game.version += 1
    game.clock = event.clock
    match event.kind:
        case Move():
            game.clicks += 1
            changed = game.minefield.play(event.kind, event.cell)
            for each in game.seats if changed else ():
                each.hint_step = 0
                each.paused = each.paused and not game.over
            return changed
        case Control.PAUSE | Control.RESUME:
            seat.paused = event.kind is Control.PAUSE
        case Control.HINT:
            seat.hint_step += 1
            # Before the first reveal a hint only says what the rules do.
            game.assisted |= game.status is Status.PLAYING
        case Control.SHOW_ODDS | Control.HIDE_ODDS:
            seat.odds = event.kind is Control.SHOW_ODDS
            game.assisted = True
        case Control.TAKE_BACK:
            game.assisted = True
    return []


def essential(minefield: Minefield, events: Iterable[Event]) -> list[Event]:
    """Only the moves that are needed to bring an untouched minefield to the same position."""
    kept: list[Event] = []
    # For each cell marked since the last reveal: its states so far, and the moves between them.
    marked: dict[Cell, tuple[list[int], list[Event]]] = {}

    def keep_marks() -> None:
        kept.extend(sorted((it for _, moves in marked.values() for it in moves), key=by_time))
        marked.clear()

    by_time = attrgetter("clock", "at")
    for event in events:
        before = minefield.cells[event.cell]
        if not (isinstance(event.kind, Move) and minefield.play(event.kind, event.cell)):
            continue
        if event.kind in NEXT_MARK:
            states, moves = marked.setdefault(event.cell, ([before], []))
            states.append(after := minefield.cells[event.cell])
            moves.append(event)
            since = states.index(after)
            del states[since + 1 :], moves[since:]
        else:
            keep_marks()
            kept.append(event)
    keep_marks()
    return kept
