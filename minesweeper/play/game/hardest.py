"""The hardest pattern that a finished game's board needed, for its result."""

from functools import partial
from typing import NamedTuple

from minesweeper import solver
from minesweeper.errors import RetryLaterError
from minesweeper.model.game import Game
from minesweeper.model.room import Round
from minesweeper.play.game import games, secrecy
from minesweeper.rules.minefield import Status
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job, Solve
from minesweeper.solver import Pattern
from minesweeper.store import Database
from minesweeper.store import games as stored_games

# About 2 ms, which is enough for most boards of the three levels.
_QUICK_STEPS = 2000


class Hardest(NamedTuple):
    """A board's hardest pattern, or when to ask for it again. With neither, none is to be shown."""

    pattern: Pattern | None = None
    ask_after: float | None = None  # Seconds.


def of_game(db: Database, game: Game, solve: Solve | None) -> Hardest:
    """Return the hardest pattern that the game's board needs from its start.

    There is none if the game is not over, its board is still secret from its player, or it needed
    no reasoning. Without `solve` only a quick attempt is made, so that a move need not wait.
    """
    layout = game.minefield.layout
    if not (layout and game.over) or _is_secret(db, game):
        return Hardest()
    if solve is None and jobs.has_large_review(game):
        return Hardest(ask_after=0)
    if (start := games.start_cell(db, game)) is None:
        return Hardest()
    find = partial(solver.hardest_pattern, layout, start)
    quickly = partial(find, _QUICK_STEPS)
    try:
        pattern = (
            solve(Job(jobs.PATTERN, game, None, lambda: find, quickly)) if solve else quickly()
        )
    except RetryLaterError as error:
        return Hardest(ask_after=error.retry_after)
    if pattern is None and solve is None:
        return Hardest(ask_after=0)
    return Hardest(None if pattern is Pattern.SATISFIED else pattern)


def of_round(db: Database, round_: Round, solve: Solve) -> Hardest:
    """Return the hardest pattern that the board of a room's round needed, once that is over."""
    # Every member asks about the same game, so that they all share one job.
    replay = next((line.replay for line in round_.results if line.replay), None)
    if replay is None:
        return Hardest()
    with db.read() as tx:
        game = stored_games.find_by_replay(tx, replay)
    return of_game(db, game, solve) if game else Hardest()


def _is_secret(db: Database, game: Game) -> bool:
    """Return whether others may still play the board, of which this player has not seen all."""
    if game.status is Status.WON:
        return False
    return secrecy.is_secret_for_the_day(db, game) or secrecy.room_playing(db, game) is not None
