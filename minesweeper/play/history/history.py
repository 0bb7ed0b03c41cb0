"""A player's past games, as the history page and its download need them."""

from dataclasses import dataclass
from itertools import groupby

from minesweeper.model.history import Bookmark, Filter, Order, PastGame, Totals
from minesweeper.model.player import Player
from minesweeper.model.progress import IMPORTED, SOURCE_OF, Track
from minesweeper.model.puzzle import Puzzle
from minesweeper.rules.options import BoardKind
from minesweeper.rules.size import LEVELS
from minesweeper.store import Database, Transaction, archive, coaching, history, merge_and_delete

PAGE_SIZE = 25  # In lines. A run of quick resets is folded into one.
MOST_GAMES = 100  # On a page, counting each of the folded ones.
BEST_TIMES = 3


@dataclass(frozen=True)
class LevelRecord:
    """A player's totals at one level, and their fastest wins at it."""

    totals: Totals
    best: list[PastGame]


@dataclass(frozen=True)
class History:
    """All that one page of History shows."""

    kind: BoardKind | None  # Whose totals `levels` has. Imported games have none.
    levels: list[LevelRecord]
    lines: list[list[PastGame]]  # Each has one game, or a run of quick resets.
    older: Bookmark | None
    kinds: list[BoardKind]  # Those that the player has any game of.
    has_imports: bool
    merging: bool  # Games from another device are still arriving.


def read(
    db: Database,
    player: Player,
    wanted: Filter,
    order: Order,
    after: Bookmark | None,
    *,
    plain_only: bool,
) -> History:
    """Return a page of a player's games, with their totals and best times.

    The games pass the filter `wanted`, are sorted by `order`, and start after the bookmark `after`.
    The totals are of one kind of board: the filter's, or else the player's usual one.
    With `plain_only`, best times leave out wins made by flagging every mine.
    """
    with db.read() as tx:
        played = history.totals_of(tx, player.id)
        kind = None if wanted.mode == IMPORTED else wanted.kind or _usual_kind(player, played)
        played = [it for level in LEVELS for it in played if (it.level, it.kind) == (level, kind)]
        levels = [LevelRecord(it, _best_times(tx, it, plain_only=plain_only)) for it in played]
        games = history.in_order(tx, player.id, wanted, order, after, PAGE_SIZE + 1)
        if len(_folded(games, player)) < len(games) > PAGE_SIZE:
            games = history.in_order(tx, player.id, wanted, order, after, MOST_GAMES + 1)
        kinds = history.kinds_played(tx, player.id)
        has_imports = bool(history.imported_ids(tx, player.id, 1))
        merging = bool(merge_and_delete.merging_into(tx, player.id))
    lines = _folded(games[:MOST_GAMES], player)[:PAGE_SIZE]
    older = Bookmark.at(lines[-1][-1], order.by) if len(games) > sum(map(len, lines)) else None
    return History(kind, levels, lines, older, kinds, has_imports, merging)


def has_games(db: Database, player: Player, count: int) -> bool:
    """Return whether the player has started at least `count` games."""
    with db.read() as tx:
        return len(history.in_order(tx, player.id, Filter(), Order(), None, count)) == count


def has_imports(db: Database, player: Player) -> bool:
    """Return whether the player has imported any game from a replay file."""
    with db.read() as tx:
        return bool(history.imported_ids(tx, player.id, 1))


def learning(db: Database, player_id: str) -> tuple[list[str], list[Puzzle]]:
    """Return the names of the lessons that a player has finished, and all their puzzles."""
    with db.read() as tx:
        puzzles = [it for it, _ in archive.puzzles_after(tx, player_id, "", most=None)]
        return sorted(coaching.finished_lessons(tx, player_id)), puzzles


def _usual_kind(player: Player, played: list[Totals]) -> BoardKind:
    """Return the kind that the player has chosen or, if it has no totals, that of the largest."""
    if not played or any(it.kind is player.options.kind for it in played):
        return player.options.kind
    return max(played, key=lambda it: it.played).kind


def _best_times(tx: Transaction, of: Totals, *, plain_only: bool) -> list[PastGame]:
    track = Track(of.level, SOURCE_OF[of.kind])
    return history.best(tx, of.player_id, track, "time", BEST_TIMES, plain_only=plain_only)


def _folded(games: list[PastGame], player: Player) -> list[list[PastGame]]:
    """Group games into lines: one for each game, or for each run of quick resets."""
    in_play = [it for it in games if it.id == player.current_game and it.finished_at is None]
    lines = []
    for resets, group in groupby(games, lambda it: it.is_quick_reset and it not in in_play):
        run = list(group)
        lines += [run] if resets else [[game] for game in run]
    return lines
