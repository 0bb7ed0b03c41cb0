"""Who may see a replay, and keeping its review."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.play import clock, daily, entries, games, jobs, review
from minesweeper.play.errors import NotFoundError, RefusedError
from minesweeper.play.jobs import Job, Solve
from minesweeper.rules.minefield import Move
from minesweeper.store import Database, StoreError, log, reviews
from minesweeper.store import daily as stored_daily
from minesweeper.store import games as stored_games


def find(db: Database, viewer: Player | None, token: str) -> Game:
    with db.read() as tx:
        game = stored_games.find_by_replay(tx, token)
    if game is None:
        raise NotFoundError(Message("There is no such replay. Its player may have deleted it."))
    games.check_round_is_over(db, game)
    if games.is_secret_for_the_day(db, game):
        own = daily.own_entry(db, viewer, game) if viewer else None
        if own is None or not own.over:
            raise RefusedError(
                Message(
                    "This is a replay of today’s daily board. It opens once you have finished "
                    "that board yourself, or when the day is over."
                )
            )
    elif viewer and viewer.id != game.player_id:
        assert game.minefield.layout is not None
        since = clock.now() - entries.OVERTIME
        with db.read() as tx:
            if stored_daily.is_trying(tx, viewer.id, game.minefield.layout, since):
                raise RefusedError(
                    Message(
                        "This replay shows a daily board that you are still playing. "
                        "It opens once you have finished your own try."
                    )
                )
    return game


def packed_review(db: Database, game: Game, solve: Solve) -> bytes:
    """The game's review, which is made at its first view."""
    with db.read() as tx:
        packed = reviews.find(tx, game.id, review.FORMAT)
    if packed is None:
        packed = solve(Job(jobs.REVIEW, game, None, partial(_prepare, db, game)))
        # With a full disk, it can still be shown.
        with suppress(StoreError), db.write() as tx:
            reviews.keep(tx, game.id, review.FORMAT, packed)
    return packed


def _prepare(db: Database, game: Game) -> Callable[[], bytes]:
    with db.read() as tx:
        events = log.read(tx, game.id)
    moves = [
        (it.kind.value, it.cell, it.seat, it.clock) for it in events if isinstance(it.kind, Move)
    ]
    return partial(review.packed_review, game.minefield.untouched(), game.start, moves)
