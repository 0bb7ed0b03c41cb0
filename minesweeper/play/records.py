"""Results, best times, win rates and streaks."""

from dataclasses import dataclass

from minesweeper.model.history import PastGame, Totals
from minesweeper.play.tokens import new_token
from minesweeper.rules.measures import three_bv
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import LEVELS
from minesweeper.store import Transaction, history, tallies
from minesweeper.store.games import Origin, Result, SavedGame


@dataclass(frozen=True)
class Stats:
    milliseconds: int
    three_bv: int
    solved: int
    clicks: int

    @classmethod
    def of(cls, saved: SavedGame) -> "Stats | None":
        result, attempt = saved.result, saved.attempt
        return (
            cls(attempt.clock, result.three_bv, result.solved, attempt.clicks) if result else None
        )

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
    def efficiency(self) -> int:
        return round(100 * self.solved / self.clicks)


def note_start(tx: Transaction, saved: SavedGame, now: int) -> None:
    saved.started_at = now
    if _is_tallied(saved.origin, saved.size.level):
        tally = tallies.lock(tx, saved.player_id, saved.size.level, saved.no_guess)
        _count_start(tally, saved.id)
        tallies.save(tx, tally)


def note_result(tx: Transaction, saved: SavedGame, now: int) -> None:
    game, attempt, level = saved.game, saved.attempt, saved.size.level
    assert game.layout is not None
    record_time, personal_best = None, False
    if _is_tallied(saved.origin, level):
        won = game.status is Status.WON
        tally = tallies.lock(tx, saved.player_id, level, saved.no_guess)
        _count_result(tally, saved.id, won=won, assisted=attempt.assisted)
        tallies.save(tx, tally)
        # No time on the clock is a win by the first reveal: luck, and unbeatable.
        if won and not attempt.assisted and not game.tested_flags and attempt.clock > 0:
            record_time = attempt.clock
            best = history.fastest(tx, saved.player_id, level, saved.no_guess, limit=1)
            personal_best = not best or record_time < best[0].clock
    solved, total = three_bv(game.layout, game.cells)
    saved.result = Result(now, new_token(), total, solved, record_time, personal_best)


def recount(tx: Transaction, player_id: str, past: list[PastGame]) -> None:
    """Rebuild a player's tallies from all their games, in the order that things happened."""
    past = [game for game in past if _is_tallied(game.origin, game.level)]
    starts = [(game.started_at, False, game) for game in past]
    ends = [(game.finished_at, True, game) for game in past if game.finished_at is not None]
    tallies.clear(tx, player_id)
    kinds = {(game.level, game.no_guess) for game in past}
    counted = {kind: tallies.lock(tx, player_id, *kind) for kind in kinds}
    for _, ended, game in sorted(starts + ends, key=lambda it: (it[0], it[2].started_at, it[1])):
        tally = counted[game.level, game.no_guess]
        if ended:
            _count_result(tally, game.id, won=game.status == Status.WON, assisted=game.assisted)
        else:
            _count_start(tally, game.id)
    for tally in counted.values():
        tallies.save(tx, tally)


def _is_tallied(origin: str, level: str) -> bool:
    return origin == Origin.DEALT and level in LEVELS


def _count_start(tally: Totals, game_id: str) -> None:
    # A game counts from its first reveal, so leaving it cannot hide it or keep a streak alive.
    tally.played += 1
    if tally.open_game:
        tally.streak = 0
    tally.open_game = game_id


def _count_result(tally: Totals, game_id: str, *, won: bool, assisted: bool) -> None:
    tally.won += won
    if tally.open_game == game_id:
        tally.open_game = None
        tally.streak = tally.streak + 1 if won and not assisted else 0
        tally.best_streak = max(tally.best_streak, tally.streak)
