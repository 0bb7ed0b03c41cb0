"""Starting a game on a fresh random board, and the options that a player last chose for one."""

from dataclasses import replace
from typing import Any

from minesweeper import solver
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.play.game.games import lock_current, make_current, new_game
from minesweeper.rules import modes
from minesweeper.rules.minefield import Minefield
from minesweeper.rules.options import Options
from minesweeper.rules.size import BoardError, Size
from minesweeper.store import Database, players


def deal(db: Database, player: Player, options: Options) -> Game:
    """Start a game whose mines are laid at the first reveal, and remember the options."""
    if options.no_guess:
        solver.check_no_guess(options.size)
    game = new_game(player, modes.DEALT, Minefield.of(options))
    with db.write() as tx:
        make_current(tx, player, game)
        if options != player.options:
            players.change(tx, player.id, options=options)
    return game


def choose(db: Database, player: Player, **switches: Any) -> None:
    """Store some switches for the player's next games, and leave the others as they are."""
    with db.write() as tx:
        stored = lock_current(tx, player)
        options = replace(stored.options, **switches)
        # A player who has no game is dealt one with these options, which must not be refused.
        if options.no_guess and no_guess_refusal(options.size):
            options = replace(options, size=Options().size)
        players.change(tx, stored.id, options=options)


def no_guess_refusal(size: Size) -> Message | str | None:
    """Return why no-guess boards of this size cannot be made, or None if they can."""
    try:
        solver.check_no_guess(size)
    except BoardError as error:
        return error.message
    return None


def again_size(game: Game) -> Size | None:
    """Return the size that "Play again" deals, or None if it starts on the same layout."""
    return None if game.mode.is_players_own else game.size
