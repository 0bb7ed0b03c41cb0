"""What an answer must hold to bring a page up to date. Only this module decides that."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.model.game import Game, Seat
from minesweeper.play.game.batch import Batch, Presence
from minesweeper.rules.events import Control
from minesweeper.rules.minefield import Move
from minesweeper.rules.size import Cell
from minesweeper.rules.view import EXPLODED
from minesweeper.store import Transaction, log

# A page that is further behind than this gets every cell.
LONGEST_CATCH_UP = 1000


class Redraw(NamedTuple):
    """Which parts of a game's page an answer holds. The counter and the clock are always sent."""

    cells: set[Cell] | None  # None for all of them.
    result: bool  # The face and the banner.
    advice: bool  # Hint, odds or verdict, with the buttons.
    caption: bool = False  # It names the game, and tells of help taken and of lives left.


EVERYTHING = Redraw(None, result=True, advice=True, caption=True)
# These change the face and the caption only by hitting a mine or ending the game.
_PLAIN_MOVES = frozenset(Move) - {Move.AUTO_FLAG}


def for_event(kind: Move | Control, changed: list[Cell], *, had_help: bool) -> list[Cell] | None:
    """Return the cells that a page must redraw for one event, or None for all of them.

    `had_help` says that a hint or the odds were showing. The result is `changed` for a move or a
    hint without help, and for a move that changed nothing. Otherwise it is None.
    """
    if isinstance(kind, Move):
        # A move changes the odds everywhere, and takes a hint's marks away.
        return None if had_help and changed else changed
    # A hint's first marks come with the advice. Its steps, pauses and the odds may touch any cell.
    return changed if kind is Control.HINT and not had_help else None


def for_shared(moved_from: Cell, cell: Cell, changed: list[Cell]) -> list[Cell]:
    """Return the cells to redraw for a co-op move: its marker's old and new, then `changed`."""
    return [moved_from, cell, *changed]


def changed_by_shared(row: log.Row) -> Sequence[Cell]:
    """Return the cells that a logged co-op move changed, without those of its marker."""
    return (row.redrawn or ())[2:]


def for_page(
    tx: Transaction,
    game: Game,
    seat: Seat,
    batch: Batch,
    added: Sequence[log.Row],
) -> Redraw:
    """Return which cells a page must redraw, and whether its result and advice too.

    The cells are those changed since the batch's version, up to and with the `added` events, or all
    if an event needs that. It is everything if that version is unknown or far behind, or the page
    awaits advice that may mark cells.
    """
    # A racer awaits only the end of a countdown, and all the racers of a round ask at that moment.
    awaits_go = batch.awaits_advice and game.mode.wait_after_mine > 0 and not game.over
    before = game.version - len(added)
    shown = None if batch.awaits_advice and not awaits_go else batch.version
    if shown is None or not 0 <= before - shown <= LONGEST_CATCH_UP:
        return EVERYTHING
    missed = log.rows_after(tx, game.id, shown)[: before - shown] if shown < before else []
    rows, has_hit = [*missed, *added], EXPLODED in game.minefield.cells
    others = {row.event.kind for row in rows} - _PLAIN_MOVES
    caption = bool(others) or has_hit or game.over
    cells: set[Cell] = set()
    for row in rows:
        if row.redrawn is None:
            has_new_face = game.over or awaits_go or not others <= {Control.HINT}
            return Redraw(None, result=has_new_face, advice=True, caption=caption)
        cells.update(row.redrawn)
    if awaits_go:
        return EVERYTHING._replace(cells=cells)
    # A page that only reports its time must not cost a hint's work again.
    asked = not all(isinstance(action.kind, Presence) for action in batch.actions)
    news = asked or shown < game.version
    # After a mine in a round, the advice and the caption tell of the wait and the lives.
    has_advice = game.over or seat.odds or seat.hint_step != 0 or has_hit
    # Any flag may bring or remove the notice that flags no longer win.
    has_advice = has_advice or game.minefield.flag_win_has_lapsed
    return Redraw(cells, news and game.over, news and has_advice, news and caption)
