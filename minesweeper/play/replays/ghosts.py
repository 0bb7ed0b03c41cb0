"""Racing against a replay."""

from minesweeper.model.game import Game
from minesweeper.model.ghost import Ghost
from minesweeper.model.player import Player
from minesweeper.play.game import practice, secrecy
from minesweeper.rules.measures import solving_times
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import Cell
from minesweeper.rules.stopwatch import corrected
from minesweeper.rules.view import is_open
from minesweeper.store import Database, log


def race(db: Database, player: Player, original: Game) -> Game:
    """Store and return a new current practice game on another's board, with that game's progress.

    Raises `RefusedError` while the layout is secret.
    """
    secrecy.check_layout_is_public(db, original)
    return practice.repeat(db, player, original, _ghost_of(db, original))


def _ghost_of(db: Database, game: Game) -> Ghost:
    with db.read() as tx:
        moves = log.moves(tx, game.id)
    minefield, opened_at = game.minefield.untouched(), dict[Cell, int]()
    readings = corrected([*(it.clock for it in moves), game.clock])
    for made, reading in zip(moves, readings, strict=False):
        for cell in minefield.play(made.move, made.cell):
            if is_open(minefield.cells[cell]):
                opened_at[cell] = reading
    assert minefield.layout is not None
    solved, total = solving_times(minefield.layout, opened_at)
    if game.status is Status.WON:
        # A win by flags leaves some of the 3BV unsolved.
        solved += [game.clock] * (total - len(solved))
    percents = range(1, 100 * len(solved) // total + 1)
    times = [solved[(percent * total - 1) // 100] for percent in percents]
    return Ghost(times, game.clock, game.bot)
