"""Starting games and coming back to them."""

from dataclasses import replace

from minesweeper import solver
from minesweeper.formats import Board
from minesweeper.model.player import Options, Player
from minesweeper.play import clock, moves
from minesweeper.play.errors import NotFoundError, RefusedError
from minesweeper.play.tokens import new_token
from minesweeper.play.turn import play_one
from minesweeper.rules.attempt import Attempt, Control, Event
from minesweeper.rules.minefield import Minefield, Move, Status
from minesweeper.rules.size import LEVELS, Cell
from minesweeper.rules.view import is_open
from minesweeper.store import Database, Transaction, games, log, players
from minesweeper.store.games import Origin, SavedGame


def new_game(
    player: Player, origin: Origin, game: Minefield, *, no_guess: bool = False
) -> SavedGame:
    """A game that is not stored yet."""
    return SavedGame(new_token(), player.id, clock.now(), origin, Attempt(game), no_guess)


def make_current(tx: Transaction, player: Player, saved: SavedGame) -> None:
    """Store a new game as the one that `/` shows, and stop the clock of the one left for it."""
    if not players.lock(tx, player.id):
        raise NotFoundError("Your games have just been moved or deleted. Reload the page.")
    if player.current_game and (left := games.find(tx, player.id, player.current_game, lock=True)):
        play_one(tx, left, Control.AWAY)
    games.add(tx, saved)
    players.change(tx, player.id, current_game=saved.id)


def deal(db: Database, player: Player, options: Options) -> SavedGame:
    """Start a game whose mines are laid at the first reveal, and remember the options."""
    if options.no_guess:
        solver.check_no_guess(options.size)
    game = Minefield.new(options.size, flag_win=options.flag_win)
    saved = new_game(player, Origin.DEALT, game, no_guess=options.no_guess)
    with db.write() as tx:
        make_current(tx, player, saved)
        if options != player.options:
            players.change(tx, player.id, options=options)
    return saved


def start_given(db: Database, player: Player, board: Board, *, flag_win: bool) -> SavedGame:
    game = Minefield.new(board.layout.size, board.layout, flag_win=flag_win)
    saved = new_game(player, Origin.GIVEN, game)
    saved.start = board.start
    with db.write() as tx:
        make_current(tx, player, saved)
    return saved


def repeat(db: Database, player: Player, original: SavedGame) -> SavedGame:
    """Start on the layout of another game, with its start cell marked and its time to beat."""
    # A board that was given is no secret to its player, so it may be restarted at any time.
    if original.origin is not Origin.GIVEN:
        check_layout_is_public(original)
    saved = _on_same_layout(player, Origin.REPEAT, original)
    saved.start = start_cell(db, original)
    won = original.game.status is Status.WON
    saved.time_to_beat = original.attempt.clock if won else original.time_to_beat
    with db.write() as tx:
        make_current(tx, player, saved)
    return saved


def take_back(db: Database, player: Player, lost: SavedGame) -> SavedGame:
    """Copy a lost game up to its fatal move, as a practice game."""
    if lost.game.status is not Status.LOST:
        raise RefusedError("Only the move that lost a game can be taken back.")
    check_layout_is_public(lost)
    with db.read() as tx:
        *events, fatal = log.read(tx, lost.id)
    saved = _on_same_layout(player, Origin.TAKE_BACK, lost)
    # The copy is moved in time, so that its clock goes on from where the fatal move stopped it.
    shift = saved.created_at - fatal.at
    events = [event._replace(at=event.at + shift) for event in events]
    events.append(Event(saved.created_at, Control.TAKE_BACK))
    saved.attempt = Attempt.replayed(saved.game, events)
    if saved.game.status is Status.PLAYING:
        saved.started_at = saved.created_at
    with db.write() as tx:
        make_current(tx, player, saved)
        log.append(tx, saved.id, [log.Entry(n, event, None) for n, event in enumerate(events, 1)])
    return saved


def find(db: Database, player: Player, game_id: str) -> SavedGame:
    with db.read() as tx:
        saved = games.find(tx, player.id, game_id)
    if saved is None:
        raise NotFoundError(moves.NO_SUCH_GAME)
    return saved


def visit(db: Database, player: Player, game_id: str) -> SavedGame:
    """Open a game in a page. That lifts a pause made by leaving, and makes it the current one."""
    saved = find(db, player, game_id)
    away = saved.attempt.pause is Control.AWAY
    if away or (game_id != player.current_game and not saved.game.over):
        with db.write() as tx:
            players.change(tx, player.id, current_game=game_id)
            saved = games.find(tx, player.id, game_id, lock=True) or saved
            if saved.attempt.pause is Control.AWAY:
                play_one(tx, saved, Control.RESUME)
    return saved


def current(db: Database, player: Player) -> SavedGame | None:
    try:
        return visit(db, player, player.current_game) if player.current_game else None
    except NotFoundError:
        return None


def export(db: Database, saved: SavedGame) -> Board:
    check_layout_is_public(saved)
    assert saved.game.layout is not None
    return Board(saved.game.layout, start_cell(db, saved))


def start_cell(db: Database, saved: SavedGame) -> Cell | None:
    """Where to begin on this layout: its promised cell, or the first one revealed if safe."""
    if saved.start is not None:
        return saved.start
    with db.read() as tx:
        events = log.read(tx, saved.id)
    reveals = (event.cell for event in events if event.kind is Move.REVEAL)
    return next((cell for cell in reveals if is_open(saved.game.cells[cell])), None)


def again_options(saved: SavedGame, player: Player) -> Options | None:
    """The options for "Play again", or None if it means the same layout once more."""
    if saved.origin is Origin.GIVEN:
        return None
    if saved.origin in (Origin.DAILY, Origin.REPEAT) and saved.size.level in LEVELS:
        # Such a game's options may not have been this player's choice.
        return replace(player.options, size=saved.size)
    return Options(saved.size, saved.game.flag_win, saved.no_guess)


def is_todays_daily(saved: SavedGame) -> bool:
    return saved.day is not None and saved.day >= clock.today()


def check_layout_is_public(saved: SavedGame) -> None:
    """Refuse to export or copy a layout that must stay secret."""
    if is_todays_daily(saved):
        raise RefusedError("A daily board can be copied or exported once its day is over (UTC).")
    if not saved.game.over:
        raise RefusedError("The layout is shown once the game is over.")


def _on_same_layout(player: Player, origin: Origin, original: SavedGame) -> SavedGame:
    if original.origin is Origin.GIVEN:
        origin = Origin.GIVEN
    game = Minefield.new(original.size, original.game.layout, flag_win=original.game.flag_win)
    saved = new_game(player, origin, game, no_guess=original.no_guess)
    saved.start = original.start
    return saved
