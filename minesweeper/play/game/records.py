"""Results, best times, win rates and streaks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from minesweeper.model.game import Game, Result
from minesweeper.model.history import Bookmark, Filter, PastGame, Totals
from minesweeper.play.game import pauses
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Status
from minesweeper.rules.modes import Mode
from minesweeper.rules.size import LEVELS
from minesweeper.runtime import clock
from minesweeper.runtime.tokens import new_token
from minesweeper.store import Database, Transaction, history, log, merge_and_delete, totals


@dataclass(frozen=True)
class Stats:
    milliseconds: int
    three_bv: int
    solved: int
    clicks: int

    @classmethod
    def of(cls, game: Game) -> "Stats | None":
        result = game.result
        return cls(game.clock, result.three_bv, result.solved, game.clicks) if result else None

    @classmethod
    def of_past(cls, past: PastGame) -> "Stats | None":
        if past.three_bv is None or past.solved is None:
            return None
        return cls(past.clock, past.three_bv, past.solved, past.clicks)

    @property
    def rate(self) -> float | None:
        """3BV a second. A game that its first reveal ended took no time, and has no rate."""
        return self.solved * 1000 / self.milliseconds if self.milliseconds else None

    @property
    def estimate(self) -> int | None:
        """The milliseconds that the whole board would have taken at this rate."""
        return self.milliseconds * self.three_bv // self.solved if self.rate else None

    @property
    def efficiency(self) -> int:
        return round(100 * self.solved / self.clicks)


class NoRecord(Enum):
    """Why a win that counts in the totals cannot be a best time."""

    ASSISTED = auto()
    TESTED_FLAGS = auto()
    PAUSED = auto()
    FIRST_REVEAL = auto()  # Luck, and unbeatable.


def why_no_record(game: Game) -> NoRecord | None:
    if game.status is not Status.WON or not _counts(game.mode, game.size.level):
        return None
    if game.assisted:
        return NoRecord.ASSISTED
    if game.minefield.tested_flags:
        return NoRecord.TESTED_FLAGS
    if game.result and game.result.was_paused:
        return NoRecord.PAUSED
    return None if game.clock else NoRecord.FIRST_REVEAL


def previous_best(db: Database, game: Game) -> int | None:
    """The time that a personal best has beaten, if there was one before it."""
    if not (game.result and game.result.personal_best):
        return None
    with db.read() as tx:
        return _best_time(tx, game, beaten_by=game.result)


def note_start(tx: Transaction, game: Game) -> None:
    """Count a game in its player's totals, at its first reveal."""
    game.started_at = clock.now()
    if _counts(game.mode, game.size.level):
        counted = totals.lock(tx, game.player_id, game.size.level, game.no_guess)
        game.start_order = _next_order(counted)
        _count_start(counted, game.id, game.start_order)
        totals.save(tx, counted)


def note_result(tx: Transaction, game: Game) -> None:
    """Give a game that has just ended its `result`, and count that in its player's totals.

    Its whole log must be stored by now.
    """
    minefield, level, won = game.minefield, game.size.level, game.status is Status.WON
    assert minefield.layout is not None
    solved, total = three_bv(minefield.layout, minefield.cells)
    was_paused = None
    if won and game.mode.may_pause and not game.assisted:
        was_paused = pauses.was_paused(game, log.read(tx, game.id))
    game.result = Result(clock.now(), new_token(), total, solved, was_paused)
    if not _counts(game.mode, level):
        return
    counted = totals.lock(tx, game.player_id, level, game.no_guess)
    game.end_order = _next_order(counted)
    _count_result(counted, game.id, game.end_order, won=won, assisted=game.assisted)
    totals.save(tx, counted)
    if game.can_be_best:
        best = _best_time(tx, game)
        is_best = best is None or game.clock < best
        game.result = replace(game.result, record_time=game.clock, personal_best=is_best)


def all_games(db: Database, player_id: str, wanted: Filter) -> Iterator[PastGame]:
    """Every matching game, newest first, read in parts so that no transaction stays open."""
    before = None
    while True:
        with db.read() as tx:
            games = history.newest(tx, player_id, wanted, before, 250)
        if not games:
            return
        yield from games
        before = Bookmark.at(games[-1])


def recount(db: Database, player_id: str) -> list[Totals]:
    """A player's totals from all their games, in the order that those started and ended."""
    by_kind: dict[tuple[str, bool], Totals] = {}
    steps: list[tuple[int, int, str, tuple[bool, ...], Totals]] = []
    for game in all_games(db, player_id, Filter()):
        if game.start_order is not None:
            kind = game.level, game.no_guess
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


def with_longest_streak(counted: Totals, earlier: Iterable[Totals]) -> Totals:
    """Keep a longest streak that was once reached, though merged games may cut through it."""
    kind = counted.level, counted.no_guess
    reached = [it.best_streak for it in earlier if (it.level, it.no_guess) == kind]
    return replace(counted, best_streak=max([counted.best_streak, *reached]))


def _best_time(tx: Transaction, game: Game, beaten_by: Result | None = None) -> int | None:
    """The player's best at this game's level, with the games that a merge has yet to hand over."""
    assert game.track is not None
    # Games move towards the last of these, so none is missed by moving between two queries.
    player_ids = [*merge_and_delete.merging_into(tx, game.player_id), game.player_id]
    return history.best_time(tx, player_ids, game.track, beaten_by)


def _counts(mode: Mode, level: str) -> bool:
    return mode.counts_in_records and level in LEVELS


def _next_order(counted: Totals) -> int:
    """The time, so that merged histories interleave, but rising even if the clock is set back."""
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
