"""Boards for tests, and looking behind the curtain."""

from random import Random

from minesweeper.formats import write_grid
from minesweeper.model.game import Seat, Team
from minesweeper.model.player import Player
from minesweeper.play.game import events
from minesweeper.play.game.games import new_game
from minesweeper.rules.layout import Layout
from minesweeper.rules.size import LEVELS
from minesweeper.solver import no_guess_layout
from minesweeper.store import games, log

# To be started at 4,4.
NO_GUESS = {
    level: write_grid(no_guess_layout(size, size.cell(4, 4), Random(3)))
    for level, size in LEVELS.items()
}
# Revealing 0,0 opens the cells shown as numbers:
#   0 0 0 0 0
#   1 1 0 1 1
#   * 1 0 1 *
#   . 2 1 2 .
#   . . * . .
SMALL = """
.....
.....
*...*
.....
..*..
""".strip()
# A reveal at the left opens the 80 cells before the mines.
WALL = "..........*.\n" * 8


def layout_of(text):
    rows = text.split()
    cells = "".join(rows)
    return Layout.of(len(rows[0]), len(rows), [n for n, char in enumerate(cells) if char == "*"])


def stored(db, game_id):
    with db.read() as tx:
        return games.find_any(tx, game_id)


def events_of(db, game_id):
    with db.read() as tx:
        return log.read(tx, game_id)


def assert_log_gives_snapshot(db, game_id):
    def state(game):
        seats = [(seat.paused, seat.hint_step, seat.odds) for seat in game.seats]
        time = game.clock if game.over else None
        return game.minefield, game.version, game.clicks, game.assisted, game.team, seats, time

    saved = stored(db, game_id)
    replayed = new_game(Player(saved.player_id), saved.mode, saved.minefield.untouched())
    replayed.seats = [Seat(it.number, it.player_id) for it in saved.seats]
    replayed.team = saved.team and Team()
    for event in events_of(db, game_id):
        events.apply(replayed, event)
    assert state(replayed) == state(saved)


def places(db, game_id, *, mined):
    """The covered cells that hold a mine, or that do not, as "ROW,COL"."""
    saved = stored(db, game_id)
    mines = set(saved.minefield.layout.mines)
    covered = [cell for cell, state in enumerate(saved.minefield.cells) if state > 8]
    return [
        "{},{}".format(*saved.size.locate(cell)) for cell in covered if (cell in mines) == mined
    ]
