"""The shortest solution that can be found for a won game's layout."""

from functools import partial

from minesweeper.errors import RefusedError
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.play.game import secrecy
from minesweeper.rules.minefield import Status
from minesweeper.runtime import jobs
from minesweeper.runtime.jobs import Job, Solve
from minesweeper.solver.clicks.clearing import Click
from minesweeper.solver.fewest_clicks import fewest_clicks
from minesweeper.store import Database


def length(db: Database, game: Game, solve: Solve) -> int:
    """Return how many clicks a won game's solution takes. Its winner has seen every mine."""
    secrecy.check_round_is_over(db, game)
    return len(_find(game, solve))


def clicks(db: Database, game: Game, solve: Solve) -> list[Click]:
    """Return a won game's solution. Raise `RefusedError` while others may still play its board."""
    secrecy.check_round_is_over(db, game)
    if secrecy.is_secret_for_the_day(db, game):
        raise RefusedError(Message("A daily board’s solution opens once its day is over."))
    return _find(game, solve)


def _find(game: Game, solve: Solve) -> list[Click]:
    layout = game.minefield.layout
    if game.status is not Status.WON or layout is None:
        raise RefusedError(Message("Only a game that was won has a solution to watch."))
    return solve(Job(jobs.SOLUTION, game, None, lambda: partial(fewest_clicks, layout)))
