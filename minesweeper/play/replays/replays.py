"""Deciding who may see a replay, and making and storing its review."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from minesweeper.errors import NotFoundError, RefusedError, RetryLaterError
from minesweeper.messages import Message
from minesweeper.model.game import Game
from minesweeper.model.player import Player
from minesweeper.model.progress import Findings, Track
from minesweeper.model.puzzle import Puzzle
from minesweeper.play.daily import daily
from minesweeper.play.game import forfeits, secrecy
from minesweeper.play.replays import review
from minesweeper.play.replays.review import Review
from minesweeper.rules.minefield import Status
from minesweeper.runtime import clock, jobs
from minesweeper.runtime.jobs import Job, Solve
from minesweeper.runtime.pools import WorkerDiedError
from minesweeper.solver.clicks.clearing import Click
from minesweeper.store import Database, StoreError, Transaction, coaching, log, players, reviews
from minesweeper.store import daily as stored_daily
from minesweeper.store import games as stored_games

# The most unreviewed games that one request looks up.
MOST_COUNTED = 1000


def find(db: Database, viewer: Player | None, token: str) -> Game:
    """Return the game that a replay's token names, if this viewer may see it.

    Raises `NotFoundError` if there is none, and `RefusedError` if it would give away a board that
    is still being played in a room or as a daily.
    """
    with db.read() as tx:
        game = stored_games.find_by_replay(tx, token)
    if game is None:
        raise NotFoundError(Message("There is no such replay. Its player may have deleted it."))
    secrecy.check_round_is_over(db, game)
    if secrecy.is_secret_for_the_day(db, game):
        own = daily.own_entry(db, viewer, game) if viewer else None
        # A replay can give the layout away, so only winners see other players' replays.
        if not (own and own.over and (own.status == Status.WON or own.game_id == game.id)):
            raise RefusedError(
                Message(
                    "This is a replay of today’s daily board. It opens once you have won "
                    "that board yourself, or when the day is over."
                )
            )
    elif viewer and not game.seat_of(viewer.id):
        assert game.minefield.layout is not None
        since = clock.now() - forfeits.OVERTIME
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
    """Return a game's review for `Review.unpack`, making and storing it if there is none yet."""
    with db.read() as tx:
        packed = reviews.find(tx, game.id, review.FORMAT)
    return packed or _review_and_store(db, game, solve)


def solution(db: Database, game: Game, solve: Solve) -> list[Click]:
    """Return the fewest clicks found for a game's layout.

    Raises `RefusedError` if the game was not won, or is a daily whose day is not over.
    """
    if secrecy.is_secret_for_the_day(db, game):
        raise RefusedError(Message("A daily board’s solution opens once its day is over."))
    if game.status is not Status.WON:
        raise RefusedError(Message("Only a game that was won has a solution to watch."))
    return Review.unpack(game.size, packed_review(db, game, solve)).solution


def catch_up(
    db: Database, player_id: str, solve: Solve, seconds: float, track: Track | None = None
) -> None:
    """Make and store a player's missing reviews, newest first, for about `seconds`.

    With `track`, only those of one level and kind of board. It stops early if the workers are busy.
    """
    with db.read() as tx:
        waiting = reviews.unreviewed(tx, player_id, MOST_COUNTED, track)
    review_some(db, waiting, solve, seconds=seconds)


def review_some(db: Database, waiting: Sequence[str], solve: Solve, *, seconds: float) -> int:
    """Review the games with these ids in order, for about `seconds`, and return how many are left.

    Skips a game that cannot be reviewed, and stops early if the workers are busy.
    """
    deadline, left = time.monotonic() + seconds, len(waiting)
    with suppress(RetryLaterError):
        for game_id in waiting:
            with db.read() as tx:
                game = stored_games.find_any(tx, game_id)
            with suppress(RefusedError, WorkerDiedError):
                if game:
                    secrecy.check_round_is_over(db, game)
                    _review_and_store(db, game, solve)
            left -= 1
            if time.monotonic() > deadline:
                break
    return left


def _review_and_store(db: Database, game: Game, solve: Solve) -> bytes:
    """Review a game in a worker, store the review and each player's findings, and return it."""
    packed = solve(Job(jobs.REVIEW, game, None, partial(_prepare, db, game)))
    # Many requests may have shared that job, and only the first need hold up moves to store it.
    with db.read() as tx:
        if reviews.find(tx, game.id, review.FORMAT) and not reviews.awaited_by(tx, game.id):
            return packed
    made = Review.unpack(game.size, packed)
    # With a full disk, or a game that has been removed meanwhile, the page can still be shown.
    with suppress(StoreError), db.write(durable=False) as tx:
        # A player who is being merged or deleted cannot be locked, and is skipped. After a merge,
        # the game is reviewed again for the player who takes it over.
        waiting = [it for it in sorted(reviews.awaited_by(tx, game.id)) if players.lock(tx, it)]
        if locked := stored_games.find_any(tx, game.id, lock=True):
            for player_id in set(waiting).intersection(reviews.awaited_by(tx, game.id)):
                _store_findings(tx, locked, player_id, made)
            reviews.keep(tx, game.id, review.FORMAT, packed)
    return packed


def _store_findings(tx: Transaction, game: Game, player_id: str, made: Review) -> None:
    """Store one player's accuracy and patterns, and make puzzles of their own mistakes."""
    own = {seat.number for seat in game.seats if seat.player_id == player_id}
    findings = Findings.total([it for seat, it in made.findings.items() if seat in own])
    reviews.note_findings(tx, game.id, player_id, findings)
    day = game.day and stored_daily.find_day(tx, game.day)
    # A puzzle shows part of the layout, so a daily board's must wait until no try can count.
    due_at = (
        day.ends_at + forfeits.OVERTIME if day else game.result.finished_at if game.result else 0
    )
    for it in made.mistakes:
        if it.seat in own:
            puzzle = Puzzle(player_id, it.position, it.pattern, game.id, it.move, it.grade, due_at)
            coaching.add_puzzle(tx, puzzle)


def _prepare(db: Database, game: Game) -> Callable[[], bytes]:
    with db.read() as tx:
        moves = log.moves(tx, game.id)
    minefield = game.minefield.untouched()
    return partial(review.packed_review, minefield, game.start, moves, shared=bool(game.team))
