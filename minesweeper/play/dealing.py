"""Starting a game on a fresh random board, and the options that a player last chose for one."""

from dataclasses import replace

from minesweeper import solver
from minesweeper.model.game import Game
from minesweeper.model.player import Options, Player
from minesweeper.play.games import make_current, new_game
from minesweeper.rules import modes
from minesweeper.rules.minefield import Minefield
from minesweeper.rules.modes import Again
from minesweeper.rules.size import LEVELS
from minesweeper.store import Database, players


def deal(db: Database, player: Player, options: Options) -> Game:
    """Start a game whose mines are laid at the first reveal, and remember the options."""
    if options.no_guess:
        solver.check_no_guess(options.size)
    minefield = Minefield.new(options.size, flag_win=options.flag_win)
    game = new_game(player, modes.DEALT, minefield, no_guess=options.no_guess)
    with db.write() as tx:
        make_current(tx, player, game)
        if options != player.options:
            players.change(tx, player.id, options=options)
    return game


def again_options(game: Game, player: Player) -> Options | None:
    """The options for "Play again", or None if it means the same layout once more."""
    if game.mode.again is Again.SAME_LAYOUT:
        return None
    if game.mode.again is Again.OWN_OPTIONS and game.size.level in LEVELS:
        return replace(player.options, size=game.size)
    return Options(game.size, game.minefield.flag_win, game.no_guess)
