"""A finished game as a board or a replay file."""

from minesweeper.errors import RefusedError
from minesweeper.formats import Board, replays
from minesweeper.formats.replays import Recording, TimedMove
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.play.game import games, secrecy
from minesweeper.play.replays import cursor
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.stopwatch import corrected
from minesweeper.runtime import clock
from minesweeper.store import Database, log


def obstacle(game: Game) -> Message | None:
    """Return why a finished game cannot be written as a replay file, or None if it can."""
    minefield = game.minefield
    if game.clock > replays.LONGEST_GAME:
        return Message("A replay file cannot hold a game that took more than 49 days.")
    if minefield.hits and minefield.options.lives > 1:
        return Message("A replay file cannot hold a game that goes on after a mine.")
    if game.status is Status.LOST and not minefield.hits:
        return Message("A replay file cannot hold a game that the end of its round cut short.")
    return None


def board(db: Database, game: Game) -> Board:
    """Return a game's layout and start cell. Raise `RefusedError` while the layout is secret."""
    secrecy.check_layout_is_public(db, game)
    assert game.minefield.layout is not None
    return Board(game.minefield.layout, games.start_cell(db, game))


def evf(db: Database, game: Game) -> bytes:
    """Return a game as an EVF file. Raise `RefusedError` if it is secret or has an `obstacle`."""
    return replays.write_evf(_recording(db, game, for_evf=True), game.started_at or 0)


def rawvf(db: Database, game: Game) -> bytes:
    """Return a game as a RAWVF file. Raise `RefusedError` if it is secret or has an `obstacle`."""
    recording = _recording(db, game, for_evf=False)
    started = clock.moment(game.started_at or 0).isoformat(timespec="milliseconds")
    return replays.write_rawvf(recording, started).encode()


def _recording(db: Database, game: Game, *, for_evf: bool) -> Recording:
    secrecy.check_layout_is_public(db, game)
    if cause := obstacle(game):
        raise RefusedError(cause)
    with db.read() as tx:
        events = log.read(tx, game.id)
    made = [(it.clock, it.kind, it.cell) for it in events if isinstance(it.kind, Move)]
    clocks = corrected([*(reading for reading, _, _ in made[:-1]), game.clock])
    moves = [TimedMove(at, move, cell) for at, (_, move, cell) in zip(clocks, made, strict=True)]
    return replays.record(
        game.minefield,
        moves,
        cursor.path_of(db, game),
        no_guess=game.options.no_guess,
        assisted=game.assisted,
        for_evf=for_evf,
    )
