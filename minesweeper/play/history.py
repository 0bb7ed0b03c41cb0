"""A player's past games, as the history page and its download need them."""

from collections.abc import Iterator
from dataclasses import dataclass

from minesweeper.model.history import Bookmark, Filter, PastGame, Totals
from minesweeper.model.player import Player
from minesweeper.rules.minefield import Status
from minesweeper.rules.size import LEVELS
from minesweeper.store import Database, chores, history, totals

PAGE_SIZE = 25
BEST_TIMES = 3
CHART_WINS = 50


@dataclass(frozen=True)
class LevelRecord:
    totals: Totals
    best: list[PastGame]


@dataclass(frozen=True)
class History:
    levels: list[LevelRecord]
    games: list[PastGame]
    older: Bookmark | None
    charted: LevelRecord | None
    chart_wins: list[PastGame]  # Oldest first.
    merging: bool  # Games from another device are still arriving.


def read(db: Database, player: Player, wanted: Filter, before: Bookmark | None) -> History:
    with db.read() as tx:
        played = totals.of_player(tx, player.id)
        played.sort(key=lambda it: (it.no_guess, list(LEVELS).index(it.level)))
        levels = [
            LevelRecord(it, history.fastest(tx, player.id, it.level, it.no_guess, BEST_TIMES))
            for it in played
        ]
        games = history.newest(tx, player.id, wanted, before, PAGE_SIZE + 1)
        charted, wins = _level_to_chart(levels, wanted), []
        if charted:
            won = Filter(charted.totals.level, Status.WON.value, charted.totals.no_guess)
            wins = history.newest(tx, player.id, won, None, CHART_WINS)
        merging = chores.is_merging_into(tx, player.id)
    older = _bookmark(games[PAGE_SIZE - 1]) if len(games) > PAGE_SIZE else None
    ranked = [win for win in reversed(wins) if win.record_time is not None]
    return History(levels, games[:PAGE_SIZE], older, charted, ranked, merging)


def everything(db: Database, player_id: str, wanted: Filter) -> Iterator[PastGame]:
    """Every matching game, newest first, read in parts so that no transaction stays open."""
    before = None
    while True:
        with db.read() as tx:
            games = history.newest(tx, player_id, wanted, before, 250)
        if not games:
            return
        yield from games
        before = _bookmark(games[-1])


def _bookmark(game: PastGame) -> Bookmark:
    return Bookmark(game.started_at, game.id)


def _level_to_chart(levels: list[LevelRecord], wanted: Filter) -> LevelRecord | None:
    """Among the levels that the filter lets through, the one won most often."""
    candidates = [
        record
        for record in levels
        if record.best
        and wanted.level in (None, record.totals.level)
        and wanted.no_guess in (None, record.totals.no_guess)
    ]
    return max(candidates, key=lambda record: record.totals.won, default=None)
