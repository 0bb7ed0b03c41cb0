"""What each event does to a game. Applying a game's log to a fresh copy gives the game again."""

from minesweeper.model.game import ANSWER, MOST_HINT_STEPS, Game, Seat, Team
from minesweeper.rules.events import Control, Event
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.size import Cell
from minesweeper.rules.view import EXPLODED, FLAG, is_open


def admits(game: Game, seat: Seat, kind: Move | Control) -> bool:
    """Return whether a move or control is allowed now. None is once the game is over.

    Until then any move is, even one that changes nothing. A pause, hint or odds control must be
    allowed by the game's mode and have something to change for this seat.
    """
    if game.over:
        return False
    match kind:
        case Control.PAUSE:
            return game.mode.may_pause and game.status is Status.PLAYING and not seat.paused
        case Control.RESUME:
            return seat.paused
        case Control.HINT:
            return game.mode.may_get_help and seat.hint_step not in (ANSWER, MOST_HINT_STEPS)
        case Control.ANSWER:
            return game.mode.may_get_help and seat.hint_step != ANSWER
        case Control.STEP_BACK:
            return seat.hint_step not in (0, 1, -MOST_HINT_STEPS)
        case Control.SHOW_ODDS:
            return game.mode.may_get_help and game.status is Status.PLAYING and not seat.odds
        case Control.HIDE_ODDS:
            return seat.odds
    return True


def apply(game: Game, event: Event) -> list[Cell]:
    """Apply an event to a game in memory, unchecked, and return the cells that a move changed.

    The game's version rises, and its clock becomes the event's. A control returns no cells: it sets
    its player's pause, hint or odds, marks the game as assisted, or loses it when time is up.
    """
    seat = game.seats[event.seat]
    game.version += 1
    game.clock = event.clock
    match event.kind:
        case Move():
            game.clicks += event.kind is not Move.AUTO_FLAG
            game.assisted |= event.kind is Move.AUTO_FLAG
            changed = game.minefield.play(event.kind, event.cell)
            if changed:
                seat.hint_step, seat.paused = 0, seat.paused and not game.over
            # The first event opens the start, which is nobody's doing.
            if game.team and game.version > 1:
                _credit(game, game.team, event, changed)
            return changed
        case Control.PAUSE | Control.RESUME:
            seat.paused = event.kind is Control.PAUSE
        case Control.STEP_BACK:
            seat.hint_step -= 1
        case Control.HINT | Control.ANSWER:
            seat.hint_step = ANSWER if event.kind is Control.ANSWER else seat.hint_step + 1
            # Before the first reveal a hint only says what the rules do.
            game.assisted |= game.status is Status.PLAYING
        case Control.SHOW_ODDS | Control.HIDE_ODDS:
            seat.odds = event.kind is Control.SHOW_ODDS
            game.assisted = True
        case Control.TAKE_BACK:
            game.assisted = True
        case Control.TIME_UP:
            game.minefield.status = Status.LOST
    return []


def _credit(game: Game, team: Team, event: Event, changed: list[Cell]) -> None:
    """Note on a shared board who made a move, and who placed, opened or hit what it changed."""
    seat, cells = event.seat, game.minefield.cells
    team.last[seat] = event.cell
    if event.kind is Move.FLAG:
        if changed and cells[event.cell] == FLAG:
            team.flags[event.cell] = seat
        elif changed:
            del team.flags[event.cell]
        return
    team.opened[seat] = team.opened.get(seat, 0) + sum(is_open(cells[it]) for it in changed)
    team.hits += [(seat, game.version) for it in changed if cells[it] == EXPLODED]
