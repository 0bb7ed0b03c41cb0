"""Results and their details, best times, win rates and streaks."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from minesweeper.model.game import Game, NoRecord, Result
from minesweeper.model.history import Bookmark, Filter, Order, PastGame, Totals
from minesweeper.rules.events import Control, Event
from minesweeper.rules.measures import openings_and_islands, three_bv
from minesweeper.rules.minefield import Move, Status
from minesweeper.rules.options import BoardKind
from minesweeper.runtime import clock
from minesweeper.runtime.tokens import new_token
from minesweeper.store import Database, Transaction, history, log, merge_and_delete

# A reload stops the clock too, but for less than this many milliseconds.
SHORTEST_PAUSE = 1000
# The longest streak of wins, by level and kind of board.
Streaks = Mapping[tuple[str, BoardKind], int]


class Breakdown(NamedTuple):
    """How many clicks of each kind a game took, and how many regions its board had."""

    left: int
    right: int
    chords: int
    wasted: int  # Those of the three that changed nothing.
    openings: int
    islands: int


def breakdown(db: Database, game: Game) -> Breakdown:
    """Count a finished game's clicks by kind, the wasted ones, and its openings and islands."""
    assert game.minefield.layout is not None
    with db.read() as tx:
        moves = log.moves(tx, game.id)
    minefield, made = game.minefield.untouched(), Counter(it.move for it in moves)
    wasted = sum(not minefield.play(it.move, it.cell) for it in moves)
    # An imported game's log may also have moves for the flags that its openings took off.
    right = game.clicks - made[Move.REVEAL] - made[Move.CHORD]
    parts = openings_and_islands(game.minefield.layout)
    return Breakdown(made[Move.REVEAL], right, made[Move.CHORD], wasted, *parts)


def why_no_record(game: Game) -> NoRecord | None:
    """Return why a win that counts in the records sets no best time, or None in any other case."""
    if not (game.result and game.status is Status.WON and game.counts_in_records):
        return None
    return game.untimed_because or (NoRecord.PAUSED if game.result.was_paused else None)


def previous_best(db: Database, game: Game) -> int | None:
    """Return the milliseconds of the best time that this game beat to become a personal best.

    Returns None if it is no personal best, or was the player's first.
    """
    if not (game.result and game.result.personal_best):
        return None
    with db.read() as tx:
        return _best_time(tx, game, beaten_by=game)


def note_start(tx: Transaction, game: Game) -> None:
    """Set a game's start time to now and, if it counts in records, store it as one more played.

    That ends the player's win streak if their last game of its level and kind is unfinished.
    """
    game.started_at = clock.now()
    if game.counts_in_records:
        counted = history.lock_totals(tx, game.player_id, game.size.level, game.options.kind)
        game.start_order = _next_order(counted)
        _count_start(counted, game.id, game.start_order)
        history.save_totals(tx, counted)


def note_result(tx: Transaction, game: Game) -> None:
    """Give a game that has just ended its `result`: 3BV, replay token and whether it was paused.

    If it counts in records, also store the player's wins and streak, and mark any personal best.
    Its whole log must be stored by now.
    """
    minefield, level, won = game.minefield, game.size.level, game.status is Status.WON
    assert minefield.layout is not None
    solved, total = three_bv(minefield.layout, minefield.cells)
    was_paused = None
    if won and game.mode.may_pause and not game.assisted:
        was_paused = _was_paused(game, log.read(tx, game.id))
    game.result = Result(clock.now(), new_token(), total, solved, was_paused)
    if not game.counts_in_records:
        return
    counted = history.lock_totals(tx, game.player_id, level, game.options.kind)
    _count_result(counted, game.id, order := _next_order(counted), won=won, assisted=game.assisted)
    history.save_totals(tx, counted)
    is_best = game.can_be_best and game.clock < (_best_time(tx, game) or math.inf)
    game.result = replace(game.result, personal_best=is_best, end_order=order)


def all_games(db: Database, player_id: str, wanted: Filter) -> Iterator[PastGame]:
    """Yield each of a player's games that passes a filter, newest first, reading them in parts."""
    before = None
    while True:
        with db.read() as tx:
            games = history.in_order(tx, player_id, wanted, Order(), before, 250)
        if not games:
            return
        yield from games
        before = Bookmark.at(games[-1])


def recount(db: Database, player_id: str) -> list[Totals]:
    """Return a player's games played, wins and streaks, counted afresh from their games.

    There is one `Totals` for each level played and kind of board. Nothing is stored.
    """
    by_kind: dict[tuple[str, BoardKind], Totals] = {}
    steps: list[tuple[int, int, str, tuple[bool, ...], Totals]] = []
    for game in all_games(db, player_id, Filter()):
        if game.start_order is not None:
            kind = game.options.size.level, game.options.kind
            counted = by_kind.setdefault(kind, Totals(player_id, *kind))
            steps.append((game.start_order, game.start_order, game.id, (), counted))
            if game.end_order is not None:
                result = game.status == Status.WON, game.assisted
                steps.append((game.end_order, game.start_order, game.id, result, counted))
    for order, _, game_id, ending, counted in sorted(steps):
        if ending:
            _count_result(counted, game_id, order, won=ending[0], assisted=ending[1])
        else:
            _count_start(counted, game_id, order)
    return list(by_kind.values())


class Recount:
    """A player's totals, counted afresh from all their games while no lock is held."""

    def __init__(self, db: Database, player_id: str) -> None:
        self._player_id = player_id
        with db.read() as tx:
            self._before = history.totals_of(tx, player_id)
        self._counted = recount(db, player_id)

    def save(self, tx: Transaction, longest: Streaks | None) -> bool:
        """Store the new totals and return True, unless a game has started or ended since the count.

        The player must be locked. Each longest streak becomes the greatest of the stored one, the
        counted one and the one in `longest`. With None, the stored one is kept.
        """
        player_id = self._player_id
        stored = [history.lock_totals(tx, player_id, it.level, it.kind) for it in self._counted]
        if any(it not in (*self._before, Totals(player_id, it.level, it.kind)) for it in stored):
            return False
        for old, new in zip(stored, self._counted, strict=True):
            best = old.best_streak
            if longest is not None:
                given = min(longest.get((new.level, new.kind), 0), new.won)
                best = max(best, new.best_streak, given)
            history.save_totals(tx, replace(new, best_streak=best))
        return True


def _was_paused(game: Game, events: Sequence[Event]) -> bool:
    """Return whether the player pressed Pause, or the clock stood still as on a hidden page."""
    if any(event.kind is Control.PAUSE for event in events):
        return True
    first_reveal = next(event for event in reversed(events) if not event.clock)
    # The clock may have started later, once the answer to that reveal was in view.
    started_at = max(first_reveal.at, game.stopwatch.started_at or 0)
    return events[-1].at - started_at - game.clock >= SHORTEST_PAUSE


def _best_time(tx: Transaction, game: Game, beaten_by: Game | None = None) -> int | None:
    """The player's best at this game's level, with the games that a merge has yet to hand over."""
    assert game.track is not None
    # Games move towards the last of these, so none is missed by moving between two queries.
    player_ids = [*merge_and_delete.merging_into(tx, game.player_id), game.player_id]
    return history.best_time(tx, player_ids, game.track, beaten_by)


def _next_order(counted: Totals) -> int:
    """Return the next place in the order of a player's starts and ends.

    It is the time, so that merged histories interleave, but it rises even if the clock is set back.
    """
    return max(clock.now(), counted.last_order + 1)


def _count_start(counted: Totals, game_id: str, order: int) -> None:
    # A game counts from its first reveal, so leaving it cannot hide it or keep a streak alive.
    counted.played += 1
    if counted.open_game:
        counted.streak = 0
    counted.open_game, counted.last_order = game_id, order


def _count_result(counted: Totals, game_id: str, order: int, *, won: bool, assisted: bool) -> None:
    counted.won += won
    counted.streak = counted.streak + 1 if won and not assisted else 0
    counted.best_streak = max(counted.best_streak, counted.streak)
    counted.last_order = order
    if counted.open_game == game_id:
        counted.open_game = None
