"""Starting games and coming back to them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from minesweeper import solver
from minesweeper.errors import NO_SUCH_GAME, NotFoundError
from minesweeper.formats import Board
from minesweeper.messages import Message
from minesweeper.model.game import Game, Seat
from minesweeper.model.player import Player
from minesweeper.play.game import game_clock, secrecy
from minesweeper.rules import modes
from minesweeper.rules.logic import Logic
from minesweeper.rules.minefield import Minefield, Status
from minesweeper.rules.modes import Mode
from minesweeper.rules.options import Options
from minesweeper.rules.size import BoardError, Cell, Size
from minesweeper.rules.stopwatch import Stopwatch
from minesweeper.rules.view import is_open
from minesweeper.runtime import clock
from minesweeper.runtime.tokens import new_token
from minesweeper.store import Database, Transaction, games, history, log, players

MOVED = Message("Your games have just been moved or deleted. Reload the page.")


def new_game(player: Player, mode: Mode, minefield: Minefield) -> Game:
    """Return a game for one player that is not stored yet."""
    seats, stopwatch = [Seat(0, player.id)], Stopwatch(latest=clock.steady())
    return Game(new_token(), clock.now(), mode, minefield, seats, stopwatch)


def lock_player(tx: Transaction, player: Player) -> None:
    """Lock a player against a merge or deletion. Raise `NotFoundError` if they have had either."""
    if not players.lock(tx, player.id):
        raise NotFoundError(MOVED)


def lock_current(tx: Transaction, player: Player) -> Player:
    """Lock the player, or the one they have just been merged into, and return them read afresh.

    Raises `NotFoundError` if they have been deleted.
    """
    while found := players.find(tx, player.id):
        if players.lock(tx, found.id):
            return players.find(tx, found.id) or found
    raise NotFoundError(MOVED)


def make_current(tx: Transaction, player: Player, game: Game) -> None:
    """Store a new game as the one that `/` shows its player.

    If the last one is unfinished, its clock stops and its pace so far counts in Progress.
    """
    lock_player(tx, player)
    if left := _lock_unfinished(tx, player):
        if game_clock.leave_silent_pages(left, seat_of(left, player)):
            games.save(tx, left, seat_of(left, player))
        history.note_pace(tx, left.id, left.pace)
    games.add(tx, game)
    players.change(tx, player.id, current_game=game.id)


def count_left_game(tx: Transaction, player: Player) -> None:
    """Count in Progress the pace of the game that a locked player leaves unfinished."""
    if left := _lock_unfinished(tx, player):
        history.note_pace(tx, left.id, left.pace)


def _lock_unfinished(tx: Transaction, player: Player) -> Game | None:
    """Lock and return the player's current game, if it is under way."""
    game = player.current_game and games.find(tx, player.id, player.current_game, lock=True)
    return game if game and game.status is Status.PLAYING else None


def deal(db: Database, player: Player, options: Options) -> Game:
    """Store and return a new current game, whose mines are laid at the first reveal.

    The options become the player's own. Raises `BoardError` if no-guess cannot be had at this size.
    """
    if options.no_guess:
        solver.check_no_guess(options.size, options.logic)
    game = new_game(player, modes.DEALT, Minefield.of(options.in_effect))
    with db.write() as tx:
        make_current(tx, player, game)
        if options != player.options:
            players.change(tx, player.id, options=options)
    return game


def choose_options(db: Database, player: Player, **chosen: Any) -> None:
    """Store some switches and choices for the player's next games, and leave the others alone.

    If no-guess is then on and their board size does not allow it, the size becomes the default.
    """
    with db.write() as tx:
        stored = lock_current(tx, player)
        options = replace(stored.options, **chosen)
        # A player who has no game is dealt one with these options, which must not be refused.
        if options.no_guess and no_guess_refusal(options.size, options.logic):
            options = replace(options, size=Options().size)
        players.change(tx, stored.id, options=options)


def no_guess_refusal(size: Size, logic: Logic) -> Message | str | None:
    """Return why no-guess boards of this size and grade cannot be made, or None if they can."""
    try:
        solver.check_no_guess(size, logic)
    except BoardError as error:
        return error.message
    return None


def start_given(db: Database, player: Player, board: Board, options: Options) -> Game:
    """Store and return a new current game on a board that the player has pasted or uploaded."""
    minefield = Minefield.of(options.for_given_board(board.layout.size), board.layout)
    game = new_game(player, modes.GIVEN, minefield)
    game.start = board.start
    with db.write() as tx:
        make_current(tx, player, game)
    return game


def find(db: Database, player: Player, game_id: str) -> Game:
    """Return one of the player's games, or raise `NotFoundError`."""
    with db.read() as tx:
        game = games.find(tx, player.id, game_id)
    if game is None:
        raise NotFoundError(NO_SUCH_GAME)
    return game


def seat_of(game: Game, player: Player) -> Seat:
    """Return the player's seat at a game, or raise `NotFoundError`."""
    seat = game.seat_of(player.id)
    if seat is None:
        raise NotFoundError(NO_SUCH_GAME)
    return seat


def visit(db: Database, player: Player, game_id: str) -> Game:
    """Return one of the player's games for a page to show, or raise `NotFoundError`.

    An unfinished game outside a room is stored as their current one, and its clock resumes if a
    program was playing it. A daily try's clock starts at its first visit, and a finished try is
    marked to hide its mines until its day is over.
    """
    game = find(db, player, game_id)
    returns = game_id != player.current_game and not (game.over or game.round_id)
    if returns or seat_of(game, player).unseen:
        with db.write() as tx:
            if returns:
                lock_player(tx, player)
                players.change(tx, player.id, current_game=game_id)
            if locked := games.find(tx, player.id, game_id, lock=True):
                game, seat = locked, seat_of(locked, player)
                game_clock.show_first(game, seat)
                game_clock.return_to_silent_pages(game, seat)
                games.save(tx, game, seat)
            if returns:
                count_left_game(tx, player)
    if game.day and game.over:
        game.minefield.keeps_secret = secrecy.is_secret_for_the_day(db, game)
    return game


def current(db: Database, player: Player) -> Game | None:
    """Return the player's current game, or None. An unseen daily try's clock starts now."""
    with suppress(NotFoundError):
        return visit(db, player, player.current_game) if player.current_game else None
    return None


def start_cell(db: Database, game: Game) -> Cell | None:
    """Return a game's marked start cell, or else its first safe reveal, or else None."""
    if game.start is not None:
        return game.start
    with db.read() as tx:
        reveals = log.reveals(tx, game.id)
    return next((cell for cell in reveals if is_open(game.minefield.cells[cell])), None)
