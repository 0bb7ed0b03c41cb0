"""Applying what a page sends: each thing once, in order, committed before it is answered."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import StrEnum
from random import SystemRandom
from typing import NamedTuple

from minesweeper import solver
from minesweeper.model.player import Player
from minesweeper.play.errors import NotFoundError, TooManyError
from minesweeper.play.turn import Turn
from minesweeper.rules.attempt import Control, Event
from minesweeper.rules.layout import Layout, random_layout
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import BoardError, Cell, Size
from minesweeper.store import Database, Transaction, games, log
from minesweeper.store.games import SavedGame

MOVES_PER_REQUEST = 500
PAGES_PER_GAME = 32
# A page that is further behind than this gets every cell.
LONGEST_CATCH_UP = 1000
NO_SUCH_GAME = "There is no such game of yours. It may have been deleted, or cleared as unplayed."

# Wraps slow solver work, and raises if the caller has had their share of it.
Meter = Callable[[], AbstractContextManager[None]]


class Presence(StrEnum):
    """Sent like a control, but never logged as such."""

    BACK = "back"  # The page is in view: lift a pause that was made by leaving.


class Action(NamedTuple):
    kind: Move | Control | Presence
    row: int = 0
    col: int = 0


@dataclass(frozen=True, slots=True)
class Batch:
    """What a page has sent and not yet had acknowledged. A plain form gives only `actions`."""

    actions: Sequence[Action]
    page: str | None = None
    first: int = 0  # The sequence number of the first action.
    version: int | None = None  # The version of the board on screen.


@dataclass(slots=True)
class Outcome:
    saved: SavedGame
    player: Player
    # The cells that the page must redraw, or None for all of them.
    redraw: set[Cell] | None = None
    # The events that this request added, each with the cells it changed.
    applied: list[tuple[Event, list[Cell]]] = field(default_factory=list)
    problem: str | None = None


class _NeedsMinesError(Exception):
    """Abandons the transaction, since laying mines can be too slow to do inside it."""

    def __init__(self, saved: SavedGame, start: Cell) -> None:
        self.saved, self.start = saved, start


def send(db: Database, player_id: str, game_id: str, batch: Batch, meter: Meter) -> Outcome:
    if len(batch.actions) > MOVES_PER_REQUEST:
        raise TooManyError(f"Send at most {MOVES_PER_REQUEST} moves in one request.")
    layouts: dict[Cell, Layout] | None = {}
    problem = None
    while True:
        try:
            with db.write() if batch.actions else db.read() as tx:
                found = games.lock_with_player(tx, player_id, game_id)
                if found is None:
                    raise NotFoundError(NO_SUCH_GAME)
                outcome = _apply(tx, *found, batch, layouts)
            outcome.problem = problem
            return outcome
        except _NeedsMinesError as need:
            try:
                layouts = {need.start: _lay_mines(need.saved, need.start, meter)}
            except solver.OutOfBudgetError as error:
                layouts, problem = None, str(error)


def _lay_mines(saved: SavedGame, start: Cell, meter: Meter) -> Layout:
    if not saved.no_guess:
        return random_layout(saved.size, start, SystemRandom())
    with meter():
        return solver.no_guess_layout(saved.size, start, SystemRandom())


def _apply(
    tx: Transaction,
    saved: SavedGame,
    player: Player,
    batch: Batch,
    layouts: dict[Cell, Layout] | None,
) -> Outcome:
    """`layouts` holds mines laid for a first reveal. None means that they could not be laid."""
    game, attempt = saved.game, saved.attempt
    redraw = _missed(tx, saved, batch.version)
    actions = _not_yet_applied(saved, batch)
    turn = Turn(saved)
    for action in actions:
        kind, cell = action.kind, _cell(saved.size, action)
        if kind is Control.AWAY and saved.active_page not in (None, batch.page):
            # Another page has taken over, and this one's farewell came late.
            continue
        saved.active_page = batch.page
        if attempt.pause is Control.AWAY and kind not in (Control.AWAY, Control.PAUSE):
            turn.add(Control.RESUME)
        if kind is Presence.BACK:
            continue
        if kind is Move.FLAG and player.settings.question_marks:
            kind = Move.MARK
        if game.layout is None and kind is Move.REVEAL and game.targets(kind, cell):
            if layouts is None:
                continue
            if cell not in layouts:
                raise _NeedsMinesError(saved, cell)
            game.layout, saved.start = layouts[cell], cell
        turn.add(kind, cell)
    if actions:
        turn.save(tx)
    for entry in turn.entries:
        redraw = None if redraw is None or entry.redrawn is None else redraw.union(entry.redrawn)
    return Outcome(saved, player, redraw, turn.applied)


def _cell(size: Size, action: Action) -> Cell:
    if not size.contains(action.row, action.col):
        raise BoardError(f"The cell {action.row},{action.col} is not on this board.")
    return size.cell(action.row, action.col)


def _missed(tx: Transaction, saved: SavedGame, shown: int | None) -> set[Cell] | None:
    """The cells that changed since the version that the page shows."""
    version = saved.attempt.version
    if shown is None or not 0 <= version - shown <= LONGEST_CATCH_UP:
        return None
    return log.redrawn_between(tx, saved.id, shown, version) if shown < version else set()


def _not_yet_applied(saved: SavedGame, batch: Batch) -> Sequence[Action]:
    """Drop what an earlier request of the same page delivered, and note the rest as done."""
    if batch.page is None or not batch.actions:
        return batch.actions
    done = saved.pages.pop(batch.page, 0)
    saved.pages[batch.page] = max(done, batch.first + len(batch.actions) - 1)
    if len(saved.pages) > PAGES_PER_GAME:
        del saved.pages[next(iter(saved.pages))]
    return batch.actions[max(done - batch.first + 1, 0) :]
