"""Suggesting a harder grade of no-guess board after a run of wins."""

from minesweeper.model.game import Game
from minesweeper.model.history import Filter, Order
from minesweeper.play.game import games
from minesweeper.rules import modes
from minesweeper.rules.logic import Logic
from minesweeper.rules.minefield import Status
from minesweeper.rules.options import BoardKind
from minesweeper.store import Database, history

WINS_IN_A_ROW = 3  # The result's sentence names this number.
# An ungraded board seldom needs as many pairs as a medium one.
NEXT = {Logic.ANY: Logic.MEDIUM, Logic.EASY: Logic.MEDIUM, Logic.MEDIUM: Logic.HARD}


def after(db: Database, game: Game) -> Logic | None:
    """Return the grade to suggest in a game's result, or None.

    There is one if this is the latest of the player's dealt no-guess games at its level, the last
    three were unassisted wins of its size and grade, and that size allows the next grade.
    """
    options, harder = game.options, NEXT.get(game.options.logic)
    if not (harder and options.no_guess and game.mode is modes.DEALT and game.status is Status.WON):
        return None
    alike = Filter(game.size.level, None, BoardKind.NO_GUESS, modes.DEALT.name)
    with db.read() as tx:
        latest = history.in_order(tx, game.player_id, alike, Order(), None, WINS_IN_A_ROW)
    wanted = Status.WON, False, options.size, options.logic
    run = [
        it for it in latest if (it.status, it.assisted, it.options.size, it.options.logic) == wanted
    ]
    if len(run) < WINS_IN_A_ROW or run[0].id != game.id:
        return None
    return None if games.no_guess_refusal(game.size, harder) else harder
