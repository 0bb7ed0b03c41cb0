"""A finished game as a board or a replay file."""

from minesweeper.errors import RefusedError
from minesweeper.formats import Board, replays
from minesweeper.formats.replays import TimedMove
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.play.game import games, secrecy
from minesweeper.play.replays import cursor
from minesweeper.rules.minefield import Status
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


def replay_file(db: Database, game: Game, extension: str) -> bytes:
    """Return a game as an EVF file if `extension` is "evf", and otherwise as a RAWVF file.

    Raises `RefusedError` if its layout is secret, or if it took over 49 days, hit a mine with
    several lives, or was cut short by the end of its round.
    """
    secrecy.check_layout_is_public(db, game)
    if cause := obstacle(game):
        raise RefusedError(cause)
    with db.read() as tx:
        made = log.moves(tx, game.id)
    clocks = corrected([*(it.clock for it in made[:-1]), game.clock])
    moves = [TimedMove(at, it.move, it.cell) for at, it in zip(clocks, made, strict=True)]
    recording = replays.record(
        game.minefield,
        moves,
        cursor.path_of(db, game),
        no_guess=game.options.no_guess,
        assisted=game.assisted,
        for_evf=extension == "evf",
    )
    if extension == "evf":
        return replays.write_evf(recording, game.started_at or 0)
    started = clock.moment(game.started_at or 0).isoformat(timespec="milliseconds")
    return replays.write_rawvf(recording, started).encode()
